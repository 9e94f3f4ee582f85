import { Lamps, Submarine } from '../../../components/submarine.js';
import { defineSystem, has, query, resource, store, type World } from '../../../src/ecs/index.js';
import { distance } from '../../../src/math/vector.js';
import { eyeOf } from '../../render/camera.js';
import { MAX_LIT_VEHICLES } from '../../render/materials/headlights.js';
import { directionOf, focusOf, shownPose } from '../../render/pose.js';
import { Stage } from '../../render/stage.js';

/** The lamps dip by this many radians, to light the seabed from level flight. */
const LAMP_DIP = 0.14;

/** How bright a submarine's lamps are; 1 is usual. */
export const lampsOf = (world: World, entity: number): number =>
  has(world, entity, Lamps) ? store(world, Lamps).brightness[entity] : 1;

/** Gives the shaders' lamps to the submarines nearest the focus. */
export const lightLamps = defineSystem({
  name: 'hadal:lightLamps',
  phase: 'view',
  run(world) {
    const focus = focusOf(world).position;
    const nearest = query(world, [store(world, Submarine)])
      .map((entity) => ({ entity, ...shownPose(world, entity) }))
      .sort((a, b) => distance(a.position, focus) - distance(b.position, focus))
      .slice(0, MAX_LIT_VEHICLES);
    const vehicles = nearest.map(({ entity, position, forward, yaw, pitch }) => ({
      position,
      forward,
      up: directionOf(yaw, pitch + Math.PI / 2),
      right: directionOf(yaw + Math.PI / 2, 0),
      beam: directionOf(yaw, pitch - LAMP_DIP),
      brightness: lampsOf(world, entity),
    }));
    resource(world, Stage).water.setLitVehicles(vehicles, eyeOf(world));
  },
});
