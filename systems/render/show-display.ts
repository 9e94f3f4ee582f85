import { BaseTerrain } from '../../components/terrain.js';
import { defineResource, defineSystem, resource, type World } from '../../src/ecs/index.js';
import { shownPose } from './pose.js';

/** What the instruments show of the local player. */
export interface Readings {
  /** Metres below sea level, or below full daylight where all is sea. Negative above it. */
  depth: number;
  /** Metres a second. */
  speed: number;
  /** Degrees clockwise from north, which is -z: 0 up to 360. */
  heading: number;
}

/** Functions that update the page from the world, once a frame. */
export const Displays = defineResource({
  name: 'displays',
  saved: false,
  create: (): ((readings: Readings) => void)[] => [],
});

/** As of this frame, between the last two ticks. */
export function readingsOf(world: World): Readings {
  const { seaLevel, look } = resource(world, BaseTerrain);
  const { position, speed, yaw } = shownPose(world);
  const turns = yaw / (2 * Math.PI);
  return { depth: (seaLevel ?? look.daylightHeight) - position[1], speed, heading: (turns - Math.floor(turns)) * 360 };
}

/** Hands this frame's instrument readings to every panel. */
export const showDisplay = defineSystem({
  name: 'showDisplay',
  phase: 'view',
  run(world) {
    const readings = readingsOf(world);
    for (const show of resource(world, Displays)) show(readings);
  },
});
