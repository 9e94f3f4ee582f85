import * as z from 'zod/mini';
import { overlaps, type Box } from '../../math/box.js';
import { scrambleCell } from '../../math/random.js';
import { add, distance, perAxis, type ReadonlyVec3 } from '../../math/vector.js';
import { Building, MAX_BUILDING_TILES, MAX_TILE_SIZE, MAX_WALL_HEIGHT, MIN_TILE_SIZE } from '../../tiles/building.js';
import { generateMaze } from '../../tiles/maze.js';
import { numberIn, wholeNumberIn, withDefault } from '../../validation/fields.js';
import { placement, sitesNear } from '../features.js';
import type { Field, Patch } from '../field.js';
import { pointReader } from '../sampling.js';
import { wgslOf } from '../shader.js';
import { defineFieldNode } from './define-node.js';

/** Metres under a site that are searched for ground. */
const SEARCH_DEPTH = 96;
const MAX_REMEMBERED = 256;

interface Ruin {
  readonly at: ReadonlyVec3;
  readonly box: Box;
  readonly building: Building;
}

/** A building only raises or lowers the ground to values of its own, so the ground's windows hold as they are. */
function withRuins(ground: Patch, ruins: readonly Ruin[]): Patch {
  const holds = ({ min, max }: Box, x: number, y: number, z: number) =>
    x >= min[0] && x <= max[0] && z >= min[2] && z <= max[2] && y >= min[1] && y <= max[1];
  const reach = MAX_WALL_HEIGHT + MAX_TILE_SIZE;
  return {
    min: Math.min(ground.min, -reach),
    max: Math.max(ground.max, reach),
    sample(batch, wanted, out) {
      const { count, points } = wanted;
      const { x, y, z } = batch;
      ground.sample(batch, wanted, out);
      for (const { at, box, building } of ruins) {
        for (let n = 0; n < count; n++) {
          const i = points[n];
          if (holds(box, x[i], y[i], z[i])) out[i] = building.standOn(out[i], x[i] - at[0], y[i] - at[1], z[i] - at[2]);
        }
      }
    },
  };
}

/** Stands a seeded maze on the first ground under each site. */
export const ruins = defineFieldNode({
  name: 'ruins',
  parameters: (node) => ({
    on: node,
    ...placement,
    spacing: z.optional(numberIn(256, 1e6)),
    /** Along each side. */
    rooms: withDefault(wholeNumberIn(1, (MAX_BUILDING_TILES >> 1) - 1), 4),
    tileSize: withDefault(numberIn(MIN_TILE_SIZE, MAX_TILE_SIZE), 6),
    wallHeight: withDefault(numberIn(1, MAX_WALL_HEIGHT), 8),
  }),
  compile({ on, rooms, tileSize, wallHeight, ...sites }, { compile, random }): Field {
    const ground = compile(on);
    const densityAt = pointReader(ground);
    const salt = Math.floor(random()() * 0x7fffffff);
    const remembered = new Map<string, Ruin | undefined>();
    const reach = (2 * rooms + 1) * tileSize + SEARCH_DEPTH + 2 * MAX_WALL_HEIGHT;

    function raise([x, top, z]: ReadonlyVec3): Ruin | undefined {
      let y = top;
      while (y > top - SEARCH_DEPTH && !(densityAt(x, y, z) < 0 && densityAt(x, y - 2, z) >= 0)) y -= 2;
      if (y <= top - SEARCH_DEPTH) return undefined;
      const maze = generateMaze({ columns: rooms, rows: rooms, seed: scrambleCell(x, salt, z), ruin: 0.2 });
      const building = new Building({ ...maze, tileSize, wallHeight });
      // Half a metre up, so that flat faces lie between samples.
      const at: ReadonlyVec3 = [x + 0.5, y + 0.5, z + 0.5];
      return { at, box: { min: add(at, building.bounds.min), max: add(at, building.bounds.max) }, building };
    }

    function ruinAt(site: ReadonlyVec3): Ruin | undefined {
      if (remembered.size > MAX_REMEMBERED) remembered.clear();
      const key = site.join();
      if (!remembered.has(key)) remembered.set(key, raise(site));
      return remembered.get(key);
    }

    function standingIn(box: Box): Ruin[] {
      const middle = perAxis((axis) => (box.min[axis] + box.max[axis]) / 2);
      const near = sitesNear(sites, salt, middle, distance(middle, box.max) + reach).flatMap(
        (site) => ruinAt(site) ?? [],
      );
      return near.filter((ruin) => overlaps(ruin.box, box));
    }

    return {
      cost: ground.cost,
      // The GPU does the ground, and leaves the chunks that hold a ruin to the workers.
      wgsl: wgslOf([ground], ([value], shader) => {
        shader.exclusions.push((box) => standingIn(box).length > 0);
        return value;
      }),
      over(region) {
        const standing = standingIn(region.box);
        // Only now: finding a ruin's ground gives that field another region.
        const patch = ground.over(region);
        return standing.length === 0 ? patch : withRuins(patch, standing);
      },
    };
  },
});
