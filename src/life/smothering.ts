// Plants need the sea, or water. They do not stand in brine, lava or air.
import { metresOf } from '../liquid/column.js';
import type { LiquidField } from '../liquid/field.js';
import type { Tile } from '../liquid/tile.js';
import { indexInTile } from '../liquid/working-tile.js';
import { length } from '../math/vector.js';
import type { Plant } from './scatter.js';

/** Metres of a stem that may be covered, so that a film of brine runs past without clearing the slope. */
const TOLERATED = 0.25;
/** A plant's own column, and those that its leaves reach. On a wall, its own may be rock. */
const AROUND = [
  [0, 0],
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/** By column: the bottoms and tops, in metres, of its layers. */
type Stacks = (number[] | undefined)[];
const known = new WeakMap<Tile, { revision: number; stacks: Stacks }>();

function stacksOf(field: LiquidField, tile: Tile): Stacks {
  const cached = known.get(tile);
  if (cached?.revision === tile.revision) return cached.stacks;
  const stacks: Stacks = [];
  tile.forEachLayer(({ x, z, kind, bottom, top, drift }) => {
    // Bubbles and streams pass too soon to matter.
    if (drift === 0 && kind !== field.water.index)
      (stacks[indexInTile(x, z)] ??= []).push(metresOf(bottom), metresOf(top));
  });
  known.set(tile, { revision: tile.revision, stacks });
  return stacks;
}

/** Whether some of a plant's stem lies in a liquid at rest, other than water. */
export function isSmothered(field: LiquidField, { root, up, size }: Plant): boolean {
  const tip = root[1] + (size * up[1]) / length(up);
  const [low, high] = [Math.min(root[1], tip), Math.max(root[1], tip)];
  return AROUND.some(([east, south]) => {
    const [x, z] = [Math.round(root[0]) + east, Math.round(root[2]) + south];
    const tile = field.tileAt(x, z);
    const stack = (tile && stacksOf(field, tile)[indexInTile(x, z)]) ?? [];
    for (let at = 0; at < stack.length; at += 2)
      if (Math.min(high, stack[at + 1]) - Math.max(low, stack[at]) > Math.min(TOLERATED, (high - low) / 2)) return true;
    return false;
  });
}
