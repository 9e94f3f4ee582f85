// On foot, with no submarine in the world: a character, and crates to push about and climb on.
import {
  attach,
  Character,
  characters,
  cos,
  positionOf,
  raycast,
  seaLevelOf,
  setPosition,
  sin,
  spawnBody,
  vec,
} from 'hadal';
import type { Plugin, SimulationOptions, Vec3, World } from 'hadal';

/** Metres east and south of where a player starts. */
const CRATES = [-3, -1.5, 0, 1.5, 3].map((east) => [east, -6]);
/** Radians. These hills are steep, so the walker manages 60 degrees. */
const MAX_SLOPE = 1.05;

const groundAt = (world: World, x: number, z: number) => raycast(world, [x, 128, z], [0, -1, 0]);
const overGround = (world: World, x: number, z: number): Vec3 =>
  vec.add(groundAt(world, x, z)?.point ?? [x, 0, z], [0, 1, 0]);

/** Dry, level ground with more of it ahead, along a spiral out from a place. */
function findMeadow(world: World, [startX, , startZ]: Vec3): Vec3 {
  for (let n = 0; n < 1000; n++) {
    const [x, z] = [startX + 6 * Math.sqrt(n) * cos(2.4 * n), startZ + 6 * Math.sqrt(n) * sin(2.4 * n)];
    const isLevel = ([east, south]: number[]) => {
      const hit = groundAt(world, x + east, z + south);
      return hit && hit.normal[1] > 0.93 && hit.point[1] > (seaLevelOf(world) ?? -Infinity);
    };
    if ([[0, 0], ...CRATES].every(isLevel)) return overGround(world, x, z);
  }
  return overGround(world, startX, startZ);
}

export const walker: Plugin = {
  name: 'walker',
  needs: ['characters', 'physics'],
  setup(world) {
    const [x, , z] = findMeadow(world, positionOf(world));
    for (const [east, south] of CRATES)
      spawnBody(world, { shape: 'box', size: [1, 1, 1], density: 120, at: overGround(world, x + east, z + south) });
  },
  setupPlayer(world, entity) {
    attach(world, entity, Character, { maxSlope: MAX_SLOPE });
    setPosition(world, findMeadow(world, positionOf(world, entity)), entity);
  },
};

/** The sea fills only the valleys. */
export const onFoot = {
  terrain: 'hills',
  seaLevel: -10,
  spawn: [0, 0, 0],
  without: ['submarine', 'sonar'],
  plugins: [characters, walker],
} satisfies SimulationOptions;
