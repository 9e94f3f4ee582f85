import { Ground } from '../../../components/terrain.js';
import { resource, type World } from '../../../src/ecs/index.js';
import { forEachCell, grow, type Box } from '../../../src/math/box.js';
import { along, scale, type ReadonlyVec3, type Vec3 } from '../../../src/math/vector.js';
import { findEntry } from '../../../src/physics/raycast.js';
import { BRICK_BITS, BRICK_CELLS, brickGrid, type BrickReader } from '../../../src/terrain/bricks.js';

const keyOf = (x: number, y: number, z: number): string => `${x >> BRICK_BITS} ${y >> BRICK_BITS} ${z >> BRICK_BITS}`;

/**
 * The rock as it was before a stroke. A hard brush aims at this snapshot. If it aimed at the edited rock, a held fill
 * would grow toward the camera and a held carve would tunnel away from it.
 */
export function createRockMemory(world: World) {
  const ground = resource(world, Ground);
  const bricks = new Map<string, Int16Array>();
  const remembered: BrickReader = { samplesAt: (x, y, z) => bricks.get(keyOf(x, y, z)) ?? ground.samplesAt(x, y, z) };

  return {
    /** Call before anything in `box` is changed. */
    remember(box: Box): void {
      // An edit moves the surface up to a cell beyond its samples.
      forEachCell(grow(box, 1), BRICK_CELLS, (...at) => {
        const origin = scale(at, BRICK_CELLS);
        if (!bricks.has(keyOf(...origin))) bricks.set(keyOf(...origin), ground.read(brickGrid(...origin)));
      });
    },

    /** Where a ray first goes from water into rock. It may start in rock, since the camera can follow a carve in. */
    cast(from: ReadonlyVec3, direction: ReadonlyVec3, reach: number): Vec3 | undefined {
      const distance = findEntry(remembered, ...from, ...direction, reach);
      return distance < Infinity ? along(from, direction, distance) : undefined;
    },
  };
}
