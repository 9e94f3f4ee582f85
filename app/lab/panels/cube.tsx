import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { computed, signal } from '@preact/signals';
import { CUBE_CORNERS } from '../../../src/meshing/case-tables-cube.js';
import { Button, Slider } from '../../../systems/ui/controls.js';
import { marchingCubes } from '../../kernels.js';
import { counted, Note, Panel, Readout, Row } from '../layout.js';
import { createCubeFrame, createSurface } from '../shapes.js';
import { orbit, Viewport, type View } from '../viewport.js';
import { openWork } from '../work.js';
import './cube.css';

/** The mask has a bit for each corner that is rock. */
const work = await openWork('cube', { mask: 162 }, { hasHistory: false });
const showCase = (mask: number) => work.set({ mask: mask & 255 });

const rockCorners = computed(() => [...CUBE_CORNERS.keys()].filter((corner) => (work.value.mask >> corner) & 1));
const mesh = computed(() => {
  const samples = new Float32Array(8).fill(-1);
  for (const [x, y, z] of rockCorners.value.map((corner) => CUBE_CORNERS[corner])) samples[x + 2 * y + 4 * z] = 1;
  return marchingCubes(samples, [2, 2, 2], { shading: 'faceted' });
});

/** Where each corner was last drawn. */
const cornerPlaces = signal<{ left: string; top: string }[]>([]);

function setUp(view: View): void {
  // From here, none of the first case's triangles is seen edge-on.
  const camera = orbit(view, [0.5, 0.45, 0.5], 3.6, [2, 1.1]);
  createCubeFrame(view.scene, 1, '#6FA5CF');
  const surface = createSurface(view.scene, '#FFA347');
  const wires = createSurface(view.scene, '#FFFFFF');
  Object.assign(wires.mesh.material!, { wireframe: true, disableLighting: true, emissiveColor: Color3.White() });
  // Pushed back a little, so that the triangles' outlines lie on top.
  surface.mesh.material!.zOffset = 2;
  view.watch(() => {
    surface.show(mesh.value);
    wires.show(mesh.value);
  });
  view.scene.onAfterRenderObservable.add(() => {
    const toScreen = camera.getViewMatrix().multiply(camera.getProjectionMatrix());
    cornerPlaces.value = CUBE_CORNERS.map((corner) => {
      const { x, y } = Vector3.TransformCoordinates(new Vector3(...corner), toScreen);
      return { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` };
    });
  });
}

/** Real buttons, kept over their corners, so that the keyboard reaches them too. */
const Corners = () => (
  <div class="hadal-lab-corners">
    {cornerPlaces.value.map((place, corner) => (
      <span style={place}>
        <Button
          label={`Corner ${corner}`}
          isPressed={rockCorners.value.includes(corner)}
          onPress={() => showCase(work.value.mask ^ (1 << corner))}
        >
          {corner}
        </Button>
      </span>
    ))}
  </div>
);

export default function Cube() {
  const { mask } = work.value;
  const terms = rockCorners.value.map((corner) => 1 << corner).join(' + ') || 'No rock';
  return (
    <Panel
      title="One cube, 256 cases"
      introduction="Click a corner to make it rock or water. Corner n is worth 2 to the power n, and the sum of the rock corners picks the triangles. Drag to look around."
      picture={
        <>
          <Viewport label="A cube and the triangles of its case" setUp={setUp} />
          <Corners />
        </>
      }
    >
      <Readout>{`Case ${mask}: ${counted(mesh.value.indices.length / 3, 'triangle')}\n${terms}`}</Readout>
      <Slider label="Case" min={0} max={255} step={1} value={mask} onChange={showCase} />
      <Row>
        <Button onPress={() => showCase(mask - 1)}>Previous</Button>
        <Button onPress={() => showCase(mask + 1)}>Next</Button>
        <Button onPress={() => showCase(~mask)}>Invert</Button>
        <Button onPress={() => showCase(0)}>Clear</Button>
      </Row>
      <Note>
        Rock corners that lie diagonally across a face stay apart. So a case and its inverse may differ in shape, and
        two cubes always agree about the face between them.
      </Note>
    </Panel>
  );
}
