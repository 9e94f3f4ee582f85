import { readTexture } from '../../../src/tiles/files/read-texture.js';
import { readTileMap } from '../../../src/tiles/files/read-tile-map.js';
import { checkFileSize } from '../../../src/tiles/files/tile-map.js';
import { FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL } from '../../../src/tiles/grid.js';
import { generateMaze } from '../../../src/tiles/maze.js';
import { InputError, messageOf } from '../../../src/validation/parse.js';
import { element } from '../../../systems/render/element.js';
import { downloadAs } from '../../page/files.js';
import { button, choice, errorLine, layOut, note, readout, row, slider, toggle } from '../controls.js';
import { Drawing, mapOf } from './tiles/drawing.js';
import { createFlatView, type Look, type View } from './tiles/flat-view.js';
import { fileButton, numberField } from './tiles/inputs.js';
import { BRUSHES, colourOf, Palette } from './tiles/palette.js';
import { createSolidView } from './tiles/solid-view.js';

const EXPLANATIONS: Record<Look['view'], string> = {
  plain: 'Each number is one picture.',
  'dual-grid': 'Shifted half a tile, 16 pieces outline all that is above 0.',
  layered: 'Each number has its own 16 pieces, higher over lower.',
  '3D': 'As the game builds it: 0 is floor, 2 a pit and the rest walls.',
};
const VIEWS = Object.keys(EXPLANATIONS) as Look['view'][];
const FLIPS = { across: FLIP_HORIZONTAL, down: FLIP_VERTICAL, diagonal: FLIP_DIAGONAL };

const maze = { rooms: 7, seed: 1 };
const makeMaze = () => mapOf(generateMaze({ columns: maze.rooms, rows: maze.rooms, seed: maze.seed++, ruin: 0.15 }));

// These outlive the panel, so that a look at another tab loses no work.
const drawing = new Drawing(makeMaze());
const palette = new Palette();

/** Runs a change, redraws, and shows what went wrong, if anything. */
type Change = (work: () => unknown) => void;

function brushControls(look: Look): HTMLElement[] {
  const brushes = choice('Tile', BRUSHES.map(String), String(look.brush), (tile) => (look.brush = Number(tile)));
  brushes
    .querySelectorAll('label')
    .forEach((label, tile) => (label.style.borderBottom = `5px solid ${colourOf(tile)}`));
  const flips = Object.entries(FLIPS).map(([name, bit]) => toggle(name, false, () => (look.flips ^= bit)));
  return [brushes, row('Flip', ...flips)];
}

function mazeControls(change: Change): HTMLElement[] {
  const clear = () => drawing.replace(mapOf({ width: 2 * maze.rooms + 1, height: 2 * maze.rooms + 1 }));
  return [
    slider('Rooms across a new map', { min: 2, max: 31, step: 1, value: maze.rooms }, (rooms) => (maze.rooms = rooms)),
    row(
      button('New maze', () => change(() => drawing.replace(makeMaze())), 'primary'),
      button('Clear', () => change(clear)),
      button('Undo', () => change(() => drawing.undo())),
      button('Redo', () => change(() => drawing.redo())),
    ),
  ];
}

async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.name, file.size);
  return new Uint8Array(await file.arrayBuffer());
}

function fileControls(look: Look, change: Change): HTMLElement[] {
  const [rawWidth, rawHeight] = [numberField('.raw width', 64), numberField('height', 64)];
  let magentaKey = true;

  async function importMap(file: File): Promise<void> {
    const map = await readTileMap(await bytesOf(file), file.name);
    if (!map.layers[0]?.tiles.length) throw new InputError(`${file.name}: there are no tile layers; expected one`);
    drawing.replace(map);
  }
  async function importTexture(file: File): Promise<void> {
    const size: [number, number] = [rawWidth.read(), rawHeight.read()];
    const image = await readTexture(await bytesOf(file), file.name, { size, magentaKey });
    palette.set(look.view === 'dual-grid' ? 1 : look.brush, look.view !== 'plain', image);
  }
  const save = (name: string, text: string) => downloadAs(name, new TextEncoder().encode(`${text}\n`));
  return [
    row(
      fileButton('Import map…', '.csv,.tsv,.txt,.json,.tmx,.tmj,.xml', (file) => change(() => importMap(file))),
      button('Export CSV', () => save('map.csv', drawing.rows().join('\n'))),
      button('Export JSON', () => save('map.json', `[\n  [${drawing.rows().join('],\n  [')}]\n]`)),
    ),
    note('An export holds the numbers of this layer, without flips. Drop it on the game to build it there.'),
    row(
      fileButton('Import texture…', '.png,.raw', (file) => change(() => importTexture(file))),
      toggle('Magenta is clear', magentaKey, (isOn) => (magentaKey = isOn)),
    ),
    row(rawWidth, rawHeight),
    note('For the chosen tile: one picture in the plain view; in the others a 4x4 atlas, or six pieces.'),
  ];
}

function layerChoice(change: Change): HTMLElement[] {
  const { layers } = drawing.map;
  const select = element('select', '', ...layers.map(({ name }) => new Option(name)));
  select.selectedIndex = drawing.layerIndex;
  select.onchange = () => change(() => (drawing.layerIndex = select.selectedIndex));
  return layers.length > 1 ? [element('label', 'toggle', 'Layer', select)] : [];
}

export function mount(panel: HTMLElement): () => void {
  const { stage, side } = layOut(panel, 'Tile editor', 'Drag to paint, right-drag to erase, scroll to zoom.');
  const look: Look = { view: 'layered', shadows: true, brush: 1, flips: 0 };
  const [status, fault, layers] = [readout(), errorLine(), row()];
  let shown: { view: View; isSolid: boolean } | undefined;
  let listedMap: unknown;

  function refresh(): void {
    const isSolid = look.view === '3D';
    if (shown?.isSolid !== isSolid) {
      shown?.view.dispose();
      shown = {
        isSolid,
        view: isSolid ? createSolidView(stage, drawing) : createFlatView(stage, drawing, palette, look),
      };
    }
    if (listedMap !== drawing.map) layers.replaceChildren(...layerChoice(change));
    listedMap = drawing.map;
    layers.hidden = !layers.firstChild;
    status.textContent = `${drawing.map.width} x ${drawing.map.height} tiles. ${EXPLANATIONS[look.view]}`;
    shown.view.refresh();
  }

  async function attempt(work: () => unknown): Promise<void> {
    try {
      await work();
      fault.textContent = '';
      // The tab may have been left while a file was read.
      if (panel.isConnected) refresh();
    } catch (error) {
      fault.textContent = messageOf(error);
    }
  }
  const change: Change = (work) => void attempt(work);

  function onKey({ key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent): void {
    if (!(ctrlKey || metaKey) || (target as Element).matches('[type=number]')) return;
    if (key.toLowerCase() === 'z') change(() => (shiftKey ? drawing.redo() : drawing.undo()));
    if (key === 'y') change(() => drawing.redo());
  }

  side.append(
    choice('View', VIEWS, look.view, (view) => change(() => (look.view = view))),
    status,
    fault,
    layers,
    toggle('Stippled shadows', look.shadows, (isOn) => change(() => (look.shadows = isOn))),
    ...brushControls(look),
    ...mazeControls(change),
    ...fileControls(look, change),
  );
  addEventListener('keydown', onKey);
  change(() => {});
  return () => {
    removeEventListener('keydown', onKey);
    shown?.view.dispose();
  };
}
