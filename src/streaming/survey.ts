// Measures how much of what edits have made in one 32 m cube is too thin for each level of detail. It compares the
// cube's 1 m samples before and after the edits, so it knows nothing of tools or shapes.
//
// Along each line of samples, a run is a stretch of rock or of open space between two surfaces. It is built if edits
// made either surface. Each line stands for 1 m² seen along it.
import { VoxelEditor } from '../edits/brush.js';
import { unpackEdit, type PackedEdits } from '../edits/edit.js';
import { withBrushKernels } from '../edits/shape.js';
import { perAxis, type ReadonlyVec3 } from '../math/vector.js';
import type { Terrain } from '../terrain/compile.js';
import { CHUNK_CELLS, type Grid } from '../terrain/grid.js';
import { sampleAndKeep } from '../terrain/recent-grids.js';
import type { Samples } from '../terrain/sampling.js';
import { ROOT_LEVEL } from './octree.js';

/** Samples beyond the cube. A run of up to twice this that crosses a face is whole in one of the two cubes. */
export const SURVEY_MARGIN = 4;
// Local copies: V8 inlines a module's own constants, but looks up shared ones on every use.
const MARGIN = SURVEY_MARGIN;
const CELLS = CHUNK_CELLS;
const SIDE = CELLS + 1 + 2 * MARGIN;
const AREA = SIDE * SIDE;
const COUNT = SIDE * AREA;
const STEPS = [1, SIDE, AREA];
const LINES = (CELLS + 1) * (CELLS + 1);
const LEVELS = ROOT_LEVEL;

/** The cosine between normals below which two surfaces are back to back. A box's edge has 0, and a plate -1. */
const OPPOSED = -0.4;
/** Normals at a plate's rim lean a little, which must not make it seem thinner. */
const LEAN_ALLOWANCE = 1.15;
/** A cube that has been dug out by more than this share is a pit or a hall, with room to see across. */
const ROOMY_SHARE = 0.2;

export interface Survey {
  /** For each level, the square metres that it would lose, seen along the axis that shows most. It never falls. */
  readonly lost: readonly number[];
  /** The 1 m edges that built surfaces cross: about their area, and their vertices at full detail. */
  readonly surface: number;
  /** Whether the edits meet natural open space, or leave a wide one. A tunnel deep in rock does neither. */
  readonly isExposed: boolean;
}

interface SurveyJob {
  readonly grid: Grid;
  /** Every edit that touches the grid. */
  readonly edits: PackedEdits;
  /** The unedited samples, if workers cannot make them. */
  readonly natural?: Samples;
}

/** `at` counts cubes from the world's origin. */
export const surveyGrid = (at: ReadonlyVec3): Grid => ({
  origin: perAxis((axis) => at[axis] * CELLS - MARGIN),
  size: [SIDE, SIDE, SIDE],
  stride: 1,
});

/** The grid's samples without and with the edits. Rock is zero or more, so a sign bit says open space. */
interface Compared {
  readonly natural: Int16Array;
  readonly samples: Int16Array;
}

const isInCube = (place: number): boolean => place >= 0 && place <= CELLS;

/**
 * `changed` lists the samples that edits have filled or opened. It also gives the coarsest level that has one of those
 * on its lattice, or -1 if the cube has none.
 */
function sumUpChanges(
  { natural, samples }: Compared,
  changed: Int32Array,
): { isExposed: boolean; coarsestHit: number } {
  let [dug, meetsOpen, coarsestHit] = [0, false, -1];
  const wasAlwaysOpen = (at: number) => (natural[at] & samples[at]) < 0;
  for (let n = 0; n < changed.length; n++) {
    const at = changed[n];
    const x = (at % SIDE) - MARGIN;
    const y = (((at / SIDE) | 0) % SIDE) - MARGIN;
    const z = ((at / AREA) | 0) - MARGIN;
    if (!isInCube(x) || !isInCube(y) || !isInCube(z)) continue;
    if (samples[at] < 0) dug++;
    const bits = x | y | z | CELLS;
    coarsestHit = Math.max(coarsestHit, 31 - Math.clz32(bits & -bits));
    for (let axis = 0; axis < 3 && !meetsOpen; axis++)
      meetsOpen = wasAlwaysOpen(at - STEPS[axis]) || wasAlwaysOpen(at + STEPS[axis]);
  }
  return { isExposed: meetsOpen || dug > ROOMY_SHARE * CELLS * CELLS * CELLS, coarsestHit };
}

/**
 * The thickness of the run from `first` to `last`, square to its surfaces; Infinity if it only grazes something thick.
 * Slopes across the line are read outside the run, since inside a thin one the field has a ridge.
 */
function thicknessOf(samples: Int16Array, first: number, last: number, step: number, stepU: number, stepV: number) {
  const [before, after] = [first - step, last + step];
  const w0 = 2 * (samples[first] - samples[before]);
  const u0 = samples[before + stepU] - samples[before - stepU];
  const v0 = samples[before + stepV] - samples[before - stepV];
  const w1 = 2 * (samples[after] - samples[last]);
  const u1 = samples[after + stepU] - samples[after - stepU];
  const v1 = samples[after + stepV] - samples[after - stepV];
  const length0 = Math.sqrt(w0 * w0 + u0 * u0 + v0 * v0);
  const length1 = Math.sqrt(w1 * w1 + u1 * u1 + v1 * v1);
  if (w0 * w1 + u0 * u1 + v0 * v1 > OPPOSED * length0 * length1) return Infinity;
  const squareness = Math.max(Math.abs(w0) / length0, Math.abs(w1) / length1);
  return ((last - first) / step + 1) * Math.min(1, LEAN_ALLOWANCE * squareness);
}

/**
 * For each level, counts the lines along an axis of which it loses a built run. A level loses a run thinner than
 * its stride. One that samples no change at all also loses each run that lies between its samples, as in a low mound.
 * `surfaces` lists, in order, the samples whose next along the axis is of the other sign.
 */
function scanLines({ natural, samples }: Compared, surfaces: Int32Array, axis: number, coarsestHit: number) {
  let crossings = 0;
  const [step, stepU, stepV] = [STEPS[axis], STEPS[axis === 0 ? 1 : 0], STEPS[axis === 2 ? 1 : 2]];
  // By line. The run so far begins at its start, which is off the grid until a surface has been met.
  const starts = new Int8Array(LINES).fill(-SIDE);
  const beginsBuilt = new Uint8Array(LINES);
  const lostFrom = new Uint8Array(LINES).fill(LEVELS);
  for (let n = 0; n < surfaces.length; n++) {
    const last = surfaces[n];
    const x = (last % SIDE) - MARGIN;
    const y = (((last / SIDE) | 0) % SIDE) - MARGIN;
    const z = ((last / AREA) | 0) - MARGIN;
    const u = axis === 0 ? y : x;
    const v = axis === 2 ? y : z;
    const w = 1 + (axis === 0 ? x : axis === 1 ? y : z);
    if (!isInCube(u) || !isInCube(v) || w > CELLS + MARGIN) continue;
    const line = u + (CELLS + 1) * v;
    const start = starts[line];
    const endsBuilt = ((natural[last] ^ samples[last]) | (natural[last + step] ^ samples[last + step])) >>> 31;
    if (beginsBuilt[line] | endsBuilt && start > -SIDE && start <= CELLS && w > 0) {
      const thickness = thicknessOf(samples, last - (w - 1 - start) * step, last, step, stepU, stepV);
      const tooThinFor = thickness === Infinity ? LEVELS : 32 - Math.clz32(Math.max(1, thickness));
      // The highest bit that differs between the run's last sample and the one before its first.
      const fallsBetween = 32 - Math.clz32((start - 1 + 2 * CELLS) ^ (w - 1 + 2 * CELLS));
      lostFrom[line] = Math.min(lostFrom[line], tooThinFor, Math.max(fallsBetween, coarsestHit + 1));
    }
    if (w > 0 && w <= CELLS) crossings += endsBuilt;
    starts[line] = w;
    beginsBuilt[line] = endsBuilt;
  }
  const areas = new Int32Array(LEVELS + 1);
  for (let line = 0; line < LINES; line++) areas[lostFrom[line]]++;
  for (let level = 1; level < LEVELS; level++) areas[level] += areas[level - 1];
  return { areas, crossings };
}

function scanCube({ grid, edits, natural }: SurveyJob, { sampler, stepsPerMetre }: Terrain) {
  const unedited = { grid, samples: natural ?? sampleAndKeep(sampler, grid) };
  return withBrushKernels((heap) => {
    const [naturalAt, listAt] = [heap.allocate(2 * COUNT), heap.allocate(4 * COUNT)];
    const editor = new VoxelEditor(heap, unedited, stepsPerMetre);
    const { samples, samplesAt } = editor.loaded;
    const compared = { natural: heap.view(Int16Array, naturalAt, COUNT), samples };
    compared.natural.set(samples);
    for (let n = 0; n < edits.indices.length; n++) editor.apply(unpackEdit(edits, n));
    const differingFrom = (others: number, count: number) =>
      heap.view(Int32Array, listAt, heap.kernels.listSignChanges(samplesAt, others, count, listAt));
    const { isExposed, coarsestHit } = sumUpChanges(compared, differingFrom(naturalAt, COUNT));
    const scan = (step: number, axis: number) =>
      scanLines(compared, differingFrom(samplesAt + 2 * step, COUNT - step), axis, coarsestHit);
    return { isExposed, scans: coarsestHit < 0 ? [] : STEPS.map(scan) };
  });
}

function surveyCube(job: SurveyJob, terrain: Terrain): Survey {
  const { isExposed, scans } = scanCube(job, terrain);
  const lost = new Array<number>(LEVELS).fill(0);
  if (scans.length === 0) return { lost, surface: 0, isExposed };

  const surface = scans.reduce((sum, { crossings }) => sum + crossings, 0);
  const areasAt = (level: number) => scans.map(({ areas }) => areas[level]).sort((a, b) => b - a);
  for (let level = 1; level < LEVELS; level++) {
    // One sample across keeps a plate. A pole or a block, thin along two axes, needs two to keep its outline.
    lost[level] = Math.max(lost[level - 1], areasAt(level)[0], areasAt(Math.min(level + 1, LEVELS - 1))[1]);
    // Runs as long as these strides may cross the cube's faces unmeasured, so all that was built counts.
    if (1 << level > 2 * MARGIN) lost[level] = Math.max(lost[level], surface / 6);
  }
  return { lost, surface, isExposed };
}

export const SurveyCube = { name: 'surveyCube', run: surveyCube };
