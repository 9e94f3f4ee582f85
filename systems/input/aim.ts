import { resource, type World } from '../../src/ecs/index.js';
import { eyeOf, gazeOf, rockAlong } from '../render/camera.js';
import { Stage } from '../render/stage.js';
import { Devices } from './devices.js';
import type { Aim } from './view-plugin.js';

/** The share of the view in which tools work. Rock beyond it is nearly lost in fog. */
const REACH_SHARE = 0.7;

/** What the pointer is over, as the camera last stood. Undefined while it is off the picture. */
export function aimOf(world: World): Aim | undefined {
  const { pointer } = resource(world, Devices);
  return pointer && aimThrough(world, pointer.right, pointer.up);
}

/** At a point of the picture, given from its middle in halves of its height. */
export function aimThrough(world: World, right: number, up: number): Aim {
  const [from, direction] = [eyeOf(world), gazeOf(world, right, up)];
  const reach = Math.min(resource(world, Stage).camera.maxZ * REACH_SHARE, 128);
  return { from, direction, reach, hit: rockAlong(world, from, direction, reach) };
}
