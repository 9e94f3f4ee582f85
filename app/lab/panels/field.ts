import { createNoise3D } from 'simplex-noise';
import { seededRandom } from '../../../src/math/random.js';
import { perAxis, type Vec3 } from '../../../src/math/vector.js';
import { marchingCubes, marchingTetrahedra, type Mesh } from '../../kernels.js';
import { button, choice, counted, layOut, readout, row, slider, toggle } from '../controls.js';
import { createCubeFrame, createPoints, createSurface } from '../shapes.js';
import { createViewport, orbit } from '../viewport.js';

const CELLS = 12;
const SIDE = CELLS + 1;
const STEP_MS = 60;
const MESHERS = { cubes: marchingCubes, tetrahedra: marchingTetrahedra };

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

export function mount(panel: HTMLElement): () => void {
  const { stage, side } = layOut(
    panel,
    'From a field to a surface',
    'Each point is a sample: the lighter, the denser. The surface parts those at or above the level from the rest, one cell at a time. Drag to look around.',
  );
  const view = createViewport(stage, 'A field of samples and its surface');
  orbit(view, [CELLS / 2, CELLS / 2 - 0.7, CELLS / 2], 3 * CELLS);
  createCubeFrame(view.scene, CELLS, '#2B5580');
  const cursor = createCubeFrame(view.scene, 1, '#FFFFFF');
  const surface = createSurface(view.scene, '#FFA347');
  const points = createPoints(view.scene, 3);

  const settings = {
    seed: 1,
    iso: 0,
    cells: 'cubes' as keyof typeof MESHERS,
    vertices: 'interpolated' as 'interpolated' | 'midpoint',
    shading: 'faceted' as 'faceted' | 'smooth',
    showsEmptyPoints: true,
  };
  let mesh: Mesh;
  let steps: ReturnType<typeof stepsOf> = [];
  /** The share of the steps that is shown, which keeps its meaning when their number changes. */
  let progress = 1;
  let timer: number | undefined;

  function change(changes: Partial<typeof settings>): void {
    const { seed, iso, cells, vertices, shading, showsEmptyPoints } = Object.assign(settings, changes);
    const field = sampleField(seed);
    mesh = MESHERS[cells](field, [SIDE, SIDE, SIDE], { iso, vertices, shading });
    steps = stepsOf(mesh);
    const shown = [...field.keys()].filter((n) => showsEmptyPoints || field[n] >= iso);
    const greyOf = (n: number) => 0.62 + 0.38 * field[n];
    points.show(
      shown.flatMap((n) => placeOf(n, SIDE)),
      shown.flatMap((n) => [greyOf(n), greyOf(n), greyOf(n), 1]),
    );
    showProgress(progress);
  }

  function showProgress(share: number): void {
    progress = share;
    const done = steps.slice(0, Math.round(share * steps.length));
    const indices = Uint32Array.from(done.flatMap((step) => step.indices));
    surface.show({ ...mesh, indices });
    cursor.isVisible = done.length > 0 && share < 1;
    if (cursor.isVisible) cursor.position.set(...done.at(-1)!.cell);
    progressSlider.set(Math.round(100 * share));
    status.textContent = `${done.length} of ${counted(steps.length, 'crossed cell')}\n${counted(indices.length / 3, 'triangle')}`;
    if (share === 1) setPlaying(false);
    view.redraw();
  }

  /** Starts again from the first cell once all are done. */
  function step(): void {
    const done = progress === 1 ? 0 : Math.round(progress * steps.length);
    showProgress(Math.min(1, (done + 1) / steps.length));
  }

  function setPlaying(isPlaying: boolean): void {
    clearInterval(timer);
    timer = isPlaying ? window.setInterval(step, STEP_MS) : undefined;
    playButton.textContent = isPlaying ? 'Pause' : 'March';
    status.ariaBusy = String(isPlaying);
  }

  const status = readout();
  const playButton = button('March', () => setPlaying(timer === undefined), 'primary');
  const progressSlider = slider('Meshed, per cent', { min: 0, max: 100, step: 1, value: 100 }, (percent) =>
    showProgress(percent / 100),
  );
  side.append(
    slider('Surface level', { min: -1, max: 1, step: 0.01, value: 0 }, (iso) => change({ iso })),
    progressSlider,
    row(
      playButton,
      button('One cell', step),
      button('New field', () => change({ seed: settings.seed + 1 })),
    ),
    status,
    choice('Cells', ['cubes', 'tetrahedra'], settings.cells, (cells) => change({ cells })),
    choice('Vertices', ['midpoint', 'interpolated'], settings.vertices, (vertices) => change({ vertices })),
    choice('Shading', ['faceted', 'smooth'], settings.shading, (shading) => change({ shading })),
    toggle('Show points below the level', true, (showsEmptyPoints) => change({ showsEmptyPoints })),
  );
  change({});

  return () => {
    setPlaying(false);
    view.dispose();
  };
}
