// Finds where an edit may part the rock, from the samples within its bounds alone. Samples hold together along the
// grid's edges and not across diagonals, just as the surface is drawn.
import { editVoxels } from '../edits/brush.js';
import { cellsAround, editBounds, type Edit } from '../edits/edit.js';
import type { EditedTerrain } from '../edits/edited-terrain.js';
import { canReach } from '../edits/measure.js';
import type { ReadonlyVec3 } from '../math/vector.js';
import { indexOfPoint, pointOfIndex, sampleCount, splitIntoGrids, type Grid } from '../terrain/grid.js';
import type { Samples } from '../terrain/sampling.js';

/** Rock that was one piece, and that an edit takes from. */
export interface Split {
  /** A sample of each part that is left. Parts that meet beyond a grid's faces each have one. */
  readonly seeds: ReadonlyVec3[];
  /** The watched samples that the edit takes from it. */
  readonly taken: ReadonlyVec3[];
}

/** A grid of up to this many samples is read from bricks, which a drill has made already. */
const FEW_SAMPLES = 24 * 24 * 24;

export const mayRemoveRock = ({ tool, stamp }: Edit): boolean =>
  stamp ? stamp.mode !== 'add' : tool !== 'fill' && tool !== 'paint' && tool !== 'raise';

/** Labels all the rock that holds together with one sample, a row at a time. */
function labelFrom(start: number, samples: Int16Array, size: ReadonlyVec3, labels: Uint16Array, label: number): void {
  const [width, height, depth] = [size[0] | 0, size[1] | 0, size[2] | 0];
  const stack = [start];
  function pushRuns(first: number, last: number): void {
    for (let at = first, isInRun = false; at <= last; at++) {
      const isNew = samples[at] >= 0 && labels[at] === 0;
      if (isNew && !isInRun) stack.push(at);
      isInRun = isNew;
    }
  }
  while (stack.length > 0) {
    let first = stack.pop()!;
    if (labels[first] !== 0) continue;
    let last = first;
    const row = (first / width) | 0;
    while (first > row * width && samples[first - 1] >= 0) first--;
    while (last < row * width + width - 1 && samples[last + 1] >= 0) last++;
    for (let at = first; at <= last; at++) labels[at] = label;
    if (row % height > 0) pushRuns(first - width, last - width);
    if (row % height < height - 1) pushRuns(first + width, last + width);
    if (row >= height) pushRuns(first - width * height, last - width * height);
    if (row < height * (depth - 1)) pushRuns(first + width * height, last + width * height);
  }
}

const spread = (samples: Samples, grid: Grid): Int16Array =>
  typeof samples === 'number' ? new Int16Array(sampleCount(grid)).fill(samples) : samples;

/** Visits a sample or more of each patch of taken rock on a grid's faces: the same ones as its neighbour does. */
function forEachPatchOnFaces({ size }: Grid, isTaken: (at: number) => boolean, visit: (at: number) => void): void {
  const steps = [1, size[0], size[0] * size[1]];
  for (let axis = 0; axis < 3; axis++) {
    const [across, up] = [(axis + 1) % 3, (axis + 2) % 3];
    for (const face of [0, (size[axis] - 1) * steps[axis]]) {
      for (let v = 0; v < size[up]; v++) {
        for (let u = 0, at = face + v * steps[up]; u < size[across]; u++, at += steps[across])
          if (isTaken(at) && !(u > 0 && isTaken(at - steps[across])) && !(v > 0 && isTaken(at - steps[up]))) visit(at);
      }
    }
  }
}

interface GridSplit extends Split {
  /** A split of another grid that it is one with. */
  joined?: GridSplit;
}

function rootOf(split: GridSplit): GridSplit {
  while (split.joined) split = split.joined = split.joined.joined ?? split.joined;
  return split;
}

/** Call it before the edit joins the log. `watched` are whole-metre points. */
export function findSplits(ground: EditedTerrain, edit: Edit, watched: readonly ReadonlyVec3[]): Split[] {
  const splits: GridSplit[] = [];
  const onFaces = new Map<string, GridSplit>();
  const grids = [...splitIntoGrids(cellsAround(editBounds(edit)))];
  for (const grid of grids) {
    if (!canReach(edit, grid)) continue;
    const count = sampleCount(grid);
    const samples = grids.length === 1 && count <= FEW_SAMPLES ? ground.read(grid) : ground.readVoxels(grid).samples;
    if (typeof samples === 'number' && samples < 0) continue;
    const before = spread(samples, grid);
    const after = editVoxels({ grid, samples }, ground.terrain.stepsPerMetre, (editor) => {
      editor.apply(edit);
      return editor.loaded.samples.slice();
    });

    const [wholes, parts] = [new Uint16Array(count), new Uint16Array(count)];
    const offset = splits.length - 1;
    for (let at = 0; at < count; at++) {
      if (before[at] >= 0 && after[at] < 0 && wholes[at] === 0)
        labelFrom(at, before, grid.size, wholes, splits.push({ seeds: [], taken: [] }) - 1 - offset);
    }
    if (splits.length - 1 === offset) continue;
    for (let at = 0; at < count; at++) {
      if (wholes[at] === 0 || after[at] < 0 || parts[at] !== 0) continue;
      labelFrom(at, after, grid.size, parts, 1);
      splits[offset + wholes[at]].seeds.push(pointOfIndex(grid, at));
    }

    const isTaken = (at: number) => before[at] >= 0 && after[at] < 0;
    for (const point of watched) {
      const at = indexOfPoint(grid, point);
      if (at >= 0 && isTaken(at)) splits[offset + wholes[at]].taken.push(point);
    }
    if (grids.length === 1) break;
    forEachPatchOnFaces(grid, isTaken, (at) => {
      const [key, own] = [pointOfIndex(grid, at).join(), rootOf(splits[offset + wholes[at]])];
      const other = rootOf(onFaces.get(key) ?? own);
      onFaces.set(key, other);
      if (other !== own) own.joined = other;
    });
  }
  for (const split of splits.filter(({ joined }) => joined)) {
    rootOf(split).seeds.push(...split.seeds);
    rootOf(split).taken.push(...split.taken);
  }
  return splits.filter(({ joined }) => !joined);
}
