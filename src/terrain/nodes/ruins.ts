import * as z from 'zod/mini';
import { middleOf, overlaps, type Box } from '../../math/box.js';
import { scrambleCell } from '../../math/random.js';
import { add, distance, type ReadonlyVec3 } from '../../math/vector.js';
import { Building, MAX_BUILDING_TILES, MAX_TILE_SIZE, MAX_WALL_HEIGHT, MIN_TILE_SIZE } from '../../tiles/building.js';
import { generateMaze } from '../../tiles/maze.js';
import { numberIn, wholeNumberIn, withDefault } from '../../validation/fields.js';
import { apply, type PointFunction } from '../expression.js';
import { placement, sitesNear } from '../features.js';
import { Sampler } from '../sampling.js';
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
function standOnGround(ruins: readonly Ruin[]): PointFunction {
  const holds = ({ min, max }: Box, x: number, y: number, z: number) =>
    x >= min[0] && x <= max[0] && z >= min[2] && z <= max[2] && y >= min[1] && y <= max[1];
  const reach = MAX_WALL_HEIGHT + MAX_TILE_SIZE;
  return {
    min: -reach,
    max: reach,
    boxes: ruins.map(({ box }) => box),
    at(x, y, z, ground) {
      for (const { at, box, building } of ruins) {
        if (holds(box, x, y, z)) ground = building.standOn(ground, x - at[0], y - at[1], z - at[2]);
      }
      return ground;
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
  compile({ on, rooms, tileSize, wallHeight, ...sites }, { compile, random, keepOffGpu }) {
    const ground = compile(on);
    let sampler: Sampler | undefined;
    const salt = Math.floor(random()() * 0x7fffffff);
    const remembered = new Map<string, Ruin | undefined>();
    const reach = (2 * rooms + 1) * tileSize + SEARCH_DEPTH + 2 * MAX_WALL_HEIGHT;

    function raise([x, top, z]: ReadonlyVec3): Ruin | undefined {
      const probes = Array.from({ length: SEARCH_DEPTH / 2 + 1 }, (_, n) => [x, top - 2 * n, z]);
      const densities = (sampler ??= new Sampler(ground.value)).valuesAt(probes.flat());
      const above = densities.findIndex((density, n) => density < 0 && densities[n + 1] >= 0);
      if (above < 0) return undefined;
      const y = top - 2 * above;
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
      const middle = middleOf(box);
      const near = sitesNear(sites, salt, middle, distance(middle, box.max) + reach).flatMap(
        (site) => ruinAt(site) ?? [],
      );
      return near.filter((ruin) => overlaps(ruin.box, box));
    }

    function within(box: Box): PointFunction | undefined {
      const standing = standingIn(box);
      return standing.length > 0 ? standOnGround(standing) : undefined;
    }

    keepOffGpu((box) => standingIn(box).length > 0);
    return { value: apply('external', [ground.value], { within }), cost: ground.cost };
  },
});
