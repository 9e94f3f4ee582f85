import { computed } from '@preact/signals';
import { useLayoutEffect, useState } from 'preact/hooks';
import { createNoise3D } from 'simplex-noise';
import { seededRandom } from '../../../src/math/random.js';
import { perAxis, type Vec3 } from '../../../src/math/vector.js';
import { Button, Checkbox, Slider } from '../../../systems/ui/controls.js';
import { marchingCubes, marchingTetrahedra, type Mesh } from '../../kernels.js';
import { Choice, counted, Panel, Readout, Row } from '../layout.js';
import { createCubeFrame, createPoints, createSurface } from '../shapes.js';
import { orbit, Viewport, type View } from '../viewport.js';
import { openWork } from '../work.js';

const CELLS = 12;
const SIDE = CELLS + 1;
const STEP_MS = 60;
const MESHERS = { cubes: marchingCubes, tetrahedra: marchingTetrahedra };
const CELL_KINDS = ['cubes', 'tetrahedra'] as const;
const VERTICES = ['midpoint', 'interpolated'] as const;
const SHADINGS = ['faceted', 'smooth'] as const;

const placeOf = (n: number, side: number): Vec3 => [n % side, Math.floor(n / side) % side, Math.floor(n / side ** 2)];

/** Lumpy, and falling away from the middle so that the surface mostly closes. From -1 to 1. */
function sampleField(seed: number): Float32Array {
  const noise = createNoise3D(seededRandom(seed, 'lab field'));
  return Float32Array.from({ length: SIDE ** 3 }, (_, n) => {
    const [x, y, z] = placeOf(n, SIDE).map((part) => (2 * part) / CELLS - 1);
    return Math.tanh(0.7 * noise(0.8 * x + 5, 0.8 * y + 3, 0.8 * z) + 0.75 - 1.25 * (x * x + y * y + z * z));
  });
}

/** The cells that the surface crosses, from the bottom up, each with its triangles' indices. */
function stepsOf({ positions, indices }: Mesh): { cell: Vec3; indices: number[] }[] {
  const steps = new Map<number, { cell: Vec3; indices: number[] }>();
  for (let at = 0; at < indices.length; at += 3) {
    const triangle = [...indices.subarray(at, at + 3)];
    const cell = perAxis((axis) => Math.floor(triangle.reduce((sum, n) => sum + positions[3 * n + axis], 0) / 3));
    const order = cell[0] + CELLS * (cell[2] + CELLS * cell[1]);
    if (!steps.has(order)) steps.set(order, { cell, indices: [] });
    steps.get(order)!.indices.push(...triangle);
  }
  return [...steps].sort(([a], [b]) => a - b).map(([, step]) => step);
}

interface Settings {
  seed: number;
  iso: number;
  cells: (typeof CELL_KINDS)[number];
  vertices: (typeof VERTICES)[number];
  shading: (typeof SHADINGS)[number];
  showsEmptyPoints: boolean;
}

const work = await openWork<Settings>(
  'field',
  { seed: 1, iso: 0, cells: 'cubes', vertices: 'interpolated', shading: 'faceted', showsEmptyPoints: true },
  { hasHistory: false },
);
/** The share of the steps that is shown, which keeps its meaning when their number changes. */
const march = await openWork('field-march', { progress: 1 }, { hasHistory: false });

const meshed = computed(() => {
  const { seed, iso, cells, vertices, shading } = work.value;
  const field = sampleField(seed);
  const mesh = MESHERS[cells](field, [SIDE, SIDE, SIDE], { iso, vertices, shading });
  return { field, mesh, steps: stepsOf(mesh) };
});

const marched = computed(() => {
  const { steps } = meshed.value;
  const done = steps.slice(0, Math.round(march.value.progress * steps.length));
  return { done, indices: Uint32Array.from(done.flatMap((step) => step.indices)) };
});

/** Starts again from the first cell once all are done. Gives whether any are left. */
function marchOneCell(): boolean {
  const done = march.value.progress === 1 ? 0 : marched.value.done.length;
  march.set({ progress: Math.min(1, (done + 1) / meshed.value.steps.length) }, 'march');
  return march.value.progress < 1;
}

function setUp(view: View): void {
  orbit(view, [CELLS / 2, CELLS / 2 - 0.7, CELLS / 2], 3 * CELLS);
  createCubeFrame(view.scene, CELLS, '#2B5580');
  const cursor = createCubeFrame(view.scene, 1, '#FFFFFF');
  const surface = createSurface(view.scene, '#FFA347');
  const points = createPoints(view.scene, 3);
  view.watch(() => {
    const [{ field }, { iso, showsEmptyPoints }] = [meshed.value, work.value];
    const shown = [...field.keys()].filter((n) => showsEmptyPoints || field[n] >= iso);
    const greyOf = (n: number) => 0.62 + 0.38 * field[n];
    points.show(
      shown.flatMap((n) => placeOf(n, SIDE)),
      shown.flatMap((n) => [greyOf(n), greyOf(n), greyOf(n), 1]),
    );
  });
  view.watch(() => {
    const { done, indices } = marched.value;
    surface.show({ ...meshed.value.mesh, indices });
    cursor.isVisible = done.length > 0 && march.value.progress < 1;
    if (cursor.isVisible) cursor.position.set(...done.at(-1)!.cell);
  });
}

export default function Field() {
  const { seed, iso, cells, vertices, shading, showsEmptyPoints } = work.value;
  const { done, indices } = marched.value;
  const [isPlaying, setPlaying] = useState(false);
  useLayoutEffect(() => {
    if (!isPlaying) return;
    const timer = setInterval(() => marchOneCell() || setPlaying(false), STEP_MS);
    return () => clearInterval(timer);
  }, [isPlaying]);
  return (
    <Panel
      title="From a field to a surface"
      introduction="Each point is a sample: the lighter, the denser. The surface parts those at or above the level from the rest, one cell at a time. Drag to look around."
      picture={<Viewport label="A field of samples and its surface" setUp={setUp} />}
    >
      <Slider label="Surface level" min={-1} max={1} step={0.01} value={iso} onChange={(iso) => work.set({ iso })} />
      <Slider
        label="Meshed"
        min={0}
        max={100}
        step={1}
        value={Math.round(100 * march.value.progress)}
        format={(percent) => `${percent}%`}
        onChange={(percent) => march.set({ progress: percent / 100 })}
      />
      <Row>
        <Button look="primary" onPress={() => setPlaying(!isPlaying)}>
          {isPlaying ? 'Pause' : 'March'}
        </Button>
        <Button onPress={marchOneCell}>One cell</Button>
        <Button onPress={() => work.set({ seed: seed + 1 })}>New field</Button>
      </Row>
      <div aria-busy={isPlaying}>
        <Readout>
          {`${done.length} of ${counted(meshed.value.steps.length, 'crossed cell')}\n${counted(indices.length / 3, 'triangle')}`}
        </Readout>
      </div>
      <Choice label="Cells" options={CELL_KINDS} value={cells} onChange={(cells) => work.set({ cells })} />
      <Choice label="Vertices" options={VERTICES} value={vertices} onChange={(vertices) => work.set({ vertices })} />
      <Choice label="Shading" options={SHADINGS} value={shading} onChange={(shading) => work.set({ shading })} />
      <Checkbox
        label="Show points below the level"
        value={showsEmptyPoints}
        onChange={(showsEmptyPoints) => work.set({ showsEmptyPoints })}
      />
    </Panel>
  );
}
