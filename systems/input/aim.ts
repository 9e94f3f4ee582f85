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
  if (!pointer) return undefined;
  const [from, direction] = [eyeOf(world), gazeOf(world, pointer.right, pointer.up)];
  const reach = Math.min(resource(world, Stage).camera.maxZ * REACH_SHARE, 128);
  return { from, direction, reach, hit: rockAlong(world, from, direction, reach) };
}
