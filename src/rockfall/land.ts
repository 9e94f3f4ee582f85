// Makes a piece into terrain where it lies. Sampling a turned shape afresh wears its edges and can part thin places, and
// a piece that rests on a point may share no edge with the ground. So it is grown to its old volume, and welded.
import { editVoxels } from '../edits/brush.js';
import { cellsAround, editBounds, type Edit } from '../edits/edit.js';
import type { EditedTerrain } from '../edits/edited-terrain.js';
import { rockIn } from '../edits/tally.js';
import type { Material } from '../materials/material.js';
import { borderDistance, LABEL_MASK } from '../materials/stored.js';
import { along, subtract, type ReadonlyVec3 } from '../math/vector.js';
import { gridWithin } from '../terrain/grid.js';
import { OPEN, quantise } from '../terrain/sampling.js';
import { BORDER_STEPS, DISTANCE_BAND, type Volume } from '../volumes/volume.js';

/** A weld is up to this many samples long, each within so many metres of the piece; and it is this deep. */
const WELD = { samples: 16, reach: 1.5, depth: 0.2 };
/** Metres. A narrower gap between the piece and the ground is filled, so that a dam holds. */
const CRACK = 0.6;
/** Metres by which the surface may be moved, in or out; the tries at that; and the share of the volume that is near enough. */
const GROWTH = { most: 0.6, tries: 8, tolerance: 0.005 };

/** Joins each part of the piece that is near the ground, or near a part that has been joined. True if there is one. */
function weld(depths: Float32Array, near: readonly number[], old: Int16Array, size: ReadonlyVec3): boolean {
  const steps = [-size[0], size[0], -1, 1, -size[0] * size[1], size[0] * size[1]];
  /** For open samples: how many lie between here and joined rock, counting this one; and the one before it. */
  const [gaps, previous] = [new Uint8Array(old.length).fill(WELD.samples + 1), new Int32Array(old.length)];
  const queue = near.flatMap((at) => {
    const ground = old[at] >= 0 ? 0 : steps.find((step) => old[at + step] >= 0);
    return ground === undefined ? [] : [at + ground];
  });
  // Those nearest to the piece first, so that a weld lies where the two touch.
  queue.sort((a, b) => depths[b] - depths[a] || a - b);
  for (const at of queue) gaps[at] = 0;
  let isJoined = queue.some((at) => depths[at] >= 0);

  function join(start: number, from: number): void {
    isJoined = true;
    for (let at = from; gaps[at] > 0; at = previous[at]) [depths[at], gaps[at]] = [WELD.depth, 0];
    gaps[start] = 0;
    for (let n = queue.push(start) - 1; n < queue.length; n++) {
      for (const step of steps) {
        const at = queue[n] + step;
        if (depths[at] >= 0 && gaps[at] > 0) gaps[queue[queue.push(at) - 1]] = 0;
      }
    }
  }

  // What touches the ground already needs no weld.
  for (const at of near) {
    const ground = depths[at] >= 0 && gaps[at] > 0 ? steps.find((step) => gaps[at + step] === 0) : undefined;
    if (ground !== undefined) join(at, at + ground);
  }
  for (const from of queue) {
    for (const step of steps) {
      const at = from + step;
      if (depths[at] >= 0 && gaps[at] > 0) join(at, from);
      else if (depths[at] > -WELD.reach && old[at] < 0 && gaps[at] > gaps[from] + 1) {
        [gaps[at], previous[at]] = [gaps[from] + 1, from];
        queue.push(at);
      }
    }
  }
  return isJoined;
}

function materialsOf(stored: Uint16Array, table: readonly Material[]) {
  const numbers = stored.map((each) => Math.max(0, (each & LABEL_MASK) - 1));
  const used = [...new Set(numbers)];
  const places = new Uint16Array(table.length);
  used.forEach((number, place) => (places[number] = place));
  return {
    palette: used.map((number) => table[number].name),
    materials: numbers.map((number) => places[number]),
    borders: new Uint8Array(stored.map((each) => borderDistance(each) * BORDER_STEPS)),
  };
}

export interface Landed {
  /** On the world's samples, for a stamp at `center` that is not turned. */
  readonly volume: Volume;
  readonly center: ReadonlyVec3;
  /** Whether it touches any rock. */
  readonly isJoined: boolean;
}

/** `stamp` is a resolved edit that would put the piece where it lies. */
export function landPiece(ground: EditedTerrain, table: readonly Material[], stamp: Edit, cubicMetres: number): Landed {
  const { stepsPerMetre } = ground.terrain;
  const grid = gridWithin(cellsAround(editBounds(stamp)));
  const { origin, size } = grid;
  const alone = editVoxels({ grid, samples: OPEN }, stepsPerMetre, (editor) => {
    editor.apply(stamp);
    return editor.copy();
  });
  const samples = alone.samples as Int16Array;
  const near: number[] = [];
  for (let at = 0; at < samples.length; at++) if (samples[at] > OPEN) near.push(at);
  const old = ground.read(grid);
  const wanted = rockIn(old, size) + cubicMetres;

  function grownBy(metres: number) {
    const [depths, merged] = [new Float32Array(old.length).fill(-DISTANCE_BAND), old.slice()];
    for (const at of near) {
      const depth = samples[at] / stepsPerMetre + metres;
      const filling = (CRACK + depth + old[at] / stepsPerMetre) / 2;
      depths[at] = old[at] < 0 && filling > 0 ? Math.max(depth, filling) : depth;
    }
    const isJoined = weld(
      depths,
      near.filter((at) => depths[at] > -WELD.reach),
      old,
      size,
    );
    for (const at of near) merged[at] = Math.max(old[at], quantise(depths[at] * stepsPerMetre));
    return { depths, isJoined, excess: rockIn(merged, size) - wanted };
  }

  let [best, low, high] = [grownBy(0), -GROWTH.most, GROWTH.most];
  for (let tries = 1, metres = 0, latest = best; tries < GROWTH.tries; tries++) {
    if (Math.abs(best.excess) <= GROWTH.tolerance * cubicMetres) break;
    if (latest.excess > 0) high = metres;
    else low = metres;
    latest = grownBy((metres = (low + high) / 2));
    if (Math.abs(latest.excess) < Math.abs(best.excess) && (latest.isJoined || !best.isJoined)) best = latest;
  }
  const extent = subtract(size, [1, 1, 1]);
  return {
    volume: {
      size,
      spacing: 1,
      bounds: { min: [0, 0, 0], max: extent },
      distances: best.depths.map((depth) => -depth),
      ...materialsOf(alone.materials!, table),
    },
    center: along(origin, extent, 0.5),
    isJoined: best.isJoined,
  };
}
