import { resource, type World } from '../../src/ecs/index.js';
import { along, cross, normalize } from '../../src/math/vector.js';
import { directionOf } from '../render/pose.js';
import { Stage } from '../render/stage.js';
import { raycast } from '../terrain/queries.js';
import { Devices } from './devices.js';
import type { Aim } from './view-plugin.js';

/** The share of the view in which tools work. Rock beyond it is nearly lost in fog. */
const REACH_SHARE = 0.7;

/** What the pointer is over, as the camera last stood. Undefined while it is off the picture. */
export function aimOf(world: World): Aim | undefined {
  const { pointer } = resource(world, Devices);
  if (!pointer) return undefined;
  const { camera } = resource(world, Stage);
  const [yaw, pitch] = [-camera.rotation.y, camera.rotation.x];
  const [forward, right] = [directionOf(yaw, pitch), directionOf(yaw + Math.PI / 2, 0)];
  const spread = Math.tan(camera.fov / 2);
  const across = along(forward, right, pointer.right * spread);
  const direction = normalize(along(across, cross(right, forward), pointer.up * spread));
  const from = camera.position.asArray();
  const reach = Math.min(camera.maxZ * REACH_SHARE, 128);
  return { from, direction, reach, hit: raycast(world, from, direction, reach) };
}
