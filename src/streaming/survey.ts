// Measures how much of what edits have made in one 32 m cube is too thin for each level of detail. It compares the
// cube's 1 m samples before and after the edits, so it knows nothing of tools or shapes.
//
// Along each line of samples, a run is a stretch of rock or of open space between two surfaces. It is built if edits
// made either surface. Each line stands for 1 m² seen along it.
import { bareBlock, runUpdate } from '../edits/block.js';
import type { PackedEdits } from '../edits/edit.js';
import { perAxis, type ReadonlyVec3 } from '../math/vector.js';
import type { Terrain } from '../terrain/compile.js';
import { CHUNK_CELLS, type Grid } from '../terrain/grid.js';
import type { Samples } from '../terrain/sampling.js';
import { ROOT_LEVEL } from './octree.js';

/** Samples beyond the cube. A run of up to twice this that crosses a face is whole in one of the two cubes. */
export const SURVEY_MARGIN = 4;
// Local copies: V8 inlines a module's own constants, but looks up shared ones on every use.
const MARGIN = SURVEY_MARGIN;
const CELLS = CHUNK_CELLS;
const SIDE = CELLS + 1 + 2 * MARGIN;
const STEPS = [1, SIDE, SIDE * SIDE];
const FIRST = MARGIN * (1 + SIDE + SIDE * SIDE);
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

export interface SurveyJob {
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

/** Bits of a sample's kind. */
const ROCK = 1;
const CHANGED = 2;
/** The other two kinds are natural open space, 0, and rock that was added. */
const DUG = CHANGED;

function classify(natural: Int16Array, edited: Int16Array): Uint8Array {
  const kinds = new Uint8Array(edited.length);
  for (let at = 0; at < kinds.length; at++)
    kinds[at] = (~edited[at] >>> 31) | (((edited[at] ^ natural[at]) >>> 31) << 1);
  return kinds;
}

/** Also gives the coarsest level that has a changed sample on its lattice, or -1 if none has changed. */
function findChanges(kinds: Uint8Array): { isExposed: boolean; coarsestHit: number } {
  let [dug, meetsOpen, coarsestHit] = [0, false, -1];
  for (let z = 0; z <= CELLS; z++) {
    for (let y = 0; y <= CELLS; y++) {
      for (let x = 0, at = FIRST + SIDE * (y + SIDE * z); x <= CELLS; x++, at++) {
        if (kinds[at] < CHANGED) continue;
        if (kinds[at] === DUG) dug++;
        const bits = x | y | z | CELLS;
        coarsestHit = Math.max(coarsestHit, 31 - Math.clz32(bits & -bits));
        for (let axis = 0; axis < 3 && !meetsOpen; axis++)
          meetsOpen = kinds[at - STEPS[axis]] === 0 || kinds[at + STEPS[axis]] === 0;
      }
    }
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
 */
function scanLines(samples: Int16Array, kinds: Uint8Array, axis: number, coarsestHit: number) {
  let crossings = 0;
  const areas = new Int32Array(LEVELS + 1);
  const [step, stepU, stepV] = [STEPS[axis], STEPS[axis === 0 ? 1 : 0], STEPS[axis === 2 ? 1 : 2]];
  for (let v = 0; v <= CELLS; v++) {
    for (let u = 0; u <= CELLS; u++) {
      const line = FIRST + u * stepU + v * stepV;
      // The run so far begins at `start`, which is off the grid until a surface has been met.
      let start = -SIDE;
      let beginsBuilt = false;
      let lostFrom = LEVELS;
      for (let w = 1 - MARGIN, at = line + w * step; w <= CELLS + MARGIN; w++, at += step) {
        if (((kinds[at] ^ kinds[at - step]) & ROCK) === 0) continue;
        const endsBuilt = (kinds[at] | kinds[at - step]) >= CHANGED;
        if ((beginsBuilt || endsBuilt) && start > -SIDE && start <= CELLS && w > 0) {
          const thickness = thicknessOf(samples, line + start * step, at - step, step, stepU, stepV);
          const tooThinFor = thickness === Infinity ? LEVELS : 32 - Math.clz32(Math.max(1, thickness));
          // The highest bit that differs between the run's last sample and the one before its first.
          const fallsBetween = 32 - Math.clz32((start - 1 + 2 * CELLS) ^ (w - 1 + 2 * CELLS));
          lostFrom = Math.min(lostFrom, tooThinFor, Math.max(fallsBetween, coarsestHit + 1));
        }
        if (endsBuilt && w > 0 && w <= CELLS) crossings++;
        start = w;
        beginsBuilt = endsBuilt;
      }
      areas[lostFrom]++;
    }
  }
  for (let level = 1; level < LEVELS; level++) areas[level] += areas[level - 1];
  return { areas, crossings };
}

const spread = (samples: Samples): Int16Array =>
  typeof samples === 'number' ? new Int16Array(SIDE * SIDE * SIDE).fill(samples) : samples;

export function surveyCube({ grid, edits, natural: given }: SurveyJob, terrain: Terrain): Survey {
  const base = bareBlock(grid, given ?? terrain.sampler.sampleGrid(grid));
  const samples = spread(
    runUpdate({ grid, base, pending: edits, position: { edits: 0, rewinds: 0 } }, terrain).block.samples,
  );
  const kinds = classify(spread(base.samples), samples);
  const { isExposed, coarsestHit } = findChanges(kinds);
  const lost = new Array<number>(LEVELS).fill(0);
  if (coarsestHit < 0) return { lost, surface: 0, isExposed };

  const scans = [0, 1, 2].map((axis) => scanLines(samples, kinds, axis, coarsestHit));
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
