import { FLOOR, PIT } from '../../../src/tiles/building.js';
import { FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL } from '../../../src/tiles/grid.js';
import { Button, Checkbox, FileButton, Select, Slider, TextField } from '../../../systems/ui/controls.js';
import { useDrops } from '../drops.js';
import { Choice, Fault, Note, Panel, Readout, Row } from '../layout.js';
import { attempt } from '../notices.js';
import { Viewport } from '../viewport.js';
import { WorkRow } from '../work.js';
import { mapOf } from './tiles/drawing.js';
import { EXPORTS, MAP_ENDINGS, openFiles, TEXTURE_ENDINGS } from './tiles/files.js';
import { drawingFault } from './tiles/flat-layer.js';
import { mostZoom, reframe, setUpFlatView } from './tiles/flat-view.js';
import { BRUSHES, colourOf } from './tiles/palette.js';
import { setUpSolidView } from './tiles/solid-view.js';
import { building, framing, look, mazeOf, replaceMap, shownMap, TOOLS, VIEWS, work } from './tiles/state.js';
import './tiles.css';

const EXPLANATIONS = {
  plain: 'Each number is one picture.',
  'dual-grid': 'Shifted half a tile, 16 pieces outline all that is above 0.',
  layered: 'Each number has its own 16 pieces, higher over lower.',
  '3D': 'As the game builds it. Drag beside it to turn it.',
};
const FLIPS = { across: FLIP_HORIZONTAL, down: FLIP_VERTICAL, diagonal: FLIP_DIAGONAL };

function Brushes() {
  const { tool, brush, flips, view } = look.value;
  return (
    <>
      <Choice label="Dragging will" options={TOOLS} value={tool} onChange={(tool) => look.set({ tool })} />
      <div class="hadal-lab-brushes" role="group" aria-label="Tile">
        {BRUSHES.map((tile) => (
          <Button isPressed={tile === brush} onPress={() => look.set({ brush: tile, tool: 'paint' })}>
            <span class="hadal-lab-swatch" style={{ background: colourOf(tile) }} />
            {`${tile} ${tile === FLOOR ? 'floor' : tile === PIT ? 'pit' : 'wall'}`}
          </Button>
        ))}
      </div>
      {view === 'plain' && (
        <Row>
          {Object.entries(FLIPS).map(([name, bit]) => (
            <Button isPressed={(flips & bit) > 0} onPress={() => look.set({ flips: flips ^ bit })}>
              {`Flip ${name}`}
            </Button>
          ))}
        </Row>
      )}
    </>
  );
}

function LayerChoice() {
  const map = shownMap.value;
  return (
    map.layers.length > 1 && (
      <Select
        label="Layer to build"
        options={[...map.layers.keys()]}
        format={(index) => map.layers[index].name || `Layer ${index + 1}`}
        value={map.planLayer}
        onChange={(planLayer) => work.set({ map: { ...map, planLayer } })}
      />
    )
  );
}

function NewMap() {
  const { rooms, seed } = look.value;
  const side = 2 * rooms + 1;
  function newMaze(): void {
    replaceMap(mazeOf(rooms, seed + 1));
    look.set({ seed: seed + 1 });
  }
  return (
    <>
      <h3>A new map</h3>
      <Slider label="Rooms across" min={2} max={31} step={1} value={rooms} onChange={(rooms) => look.set({ rooms })} />
      <Row>
        <Button onPress={newMaze}>New maze</Button>
        <Button onPress={() => replaceMap(mapOf({ width: side, height: side, tiles: new Uint8Array(side * side) }))}>
          New empty map
        </Button>
      </Row>
    </>
  );
}

function FlatSettings() {
  const { view, shadows, magentaKey, rawWidth, rawHeight } = look.value;
  return (
    <>
      <h3>The picture</h3>
      <Slider
        label="Zoom"
        min={0}
        max={Math.ceil(Math.log2(mostZoom()))}
        step={0.25}
        value={Math.log2(framing.value.zoom)}
        format={(doublings) => `${(2 ** doublings).toFixed(1)}×`}
        onChange={(doublings) => reframe(2 ** doublings)}
      />
      {view !== 'plain' && (
        <Checkbox label="Stippled shadows" value={shadows} onChange={(shadows) => look.set({ shadows })} />
      )}
      <Row>
        <FileButton
          accept={TEXTURE_ENDINGS.join()}
          onFiles={(files) => files.length > 0 && void attempt(() => openFiles(files))}
        >
          Import texture
        </FileButton>
      </Row>
      <Note>For the chosen tile: one picture in the plain view; in the others a 4x4 atlas, or six pieces.</Note>
      <Checkbox label="Magenta is clear" value={magentaKey} onChange={(magentaKey) => look.set({ magentaKey })} />
      <TextField label="Width of a .raw file" value={rawWidth} onChange={(rawWidth) => look.set({ rawWidth })} />
      <TextField label="Height of a .raw file" value={rawHeight} onChange={(rawHeight) => look.set({ rawHeight })} />
    </>
  );
}

export default function Tiles() {
  useDrops('tiles', openFiles);
  const { view } = look.value;
  const { width, height } = shownMap.value;
  const { located, refusal } = building.value;
  const isSolid = view === '3D';
  const refused = refusal && `The game cannot build this: ${refusal}.`;
  const built = located && `It builds ${located.plan.width} x ${located.plan.height}.`;
  return (
    <Panel
      title="Tile editor"
      introduction="Drag to paint, right-drag to erase, scroll to zoom. Drop an export on the game to build it there."
      picture={
        <Viewport
          label={
            isSolid ? 'The tile map as a building' : 'The tile map. Arrow keys move, Space paints and Delete erases.'
          }
          setUp={isSolid ? setUpSolidView : setUpFlatView}
        />
      }
      overlay={<Fault>{(isSolid ? refused : drawingFault.value) || null}</Fault>}
    >
      <Choice label="View" options={VIEWS} value={view} onChange={(view) => look.set({ view })} />
      <Brushes />
      <LayerChoice />
      <WorkRow work={work} onImport={openFiles} accept={MAP_ENDINGS.join()} exports={EXPORTS} />
      <Readout>{`${width} x ${height} tiles. ${built ?? refused}\n${EXPLANATIONS[view]}`}</Readout>
      <NewMap />
      {!isSolid && <FlatSettings />}
    </Panel>
  );
}
