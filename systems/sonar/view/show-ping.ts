import { CreateTorus } from '@babylonjs/core/Meshes/Builders/torusBuilder.js';
import { playerOf } from '../../../components/player.js';
import { Sonar } from '../../../components/sonar.js';
import { defineResource, defineSystem, resource, store, type World } from '../../../src/ecs/index.js';
import { RAY_STEP } from '../../../src/sonar/sweep.js';
import { createPlainPaints } from '../../render/materials/plain.js';
import { Stage } from '../../render/stage.js';
import { PALETTE } from './palette.js';

/** The front of the ping that is spreading, if one is. `strength` falls from 1 to 0 as it goes. */
export function shownPing(world: World) {
  const ping = store(world, Sonar).ping[playerOf(world)];
  if (!ping) return undefined;
  const radius = (ping.steps + world.frame.alpha) * RAY_STEP;
  return radius < ping.range ? { origin: ping.origin, radius, strength: 1 - radius / ping.range } : undefined;
}

const PingRing = defineResource({
  name: 'pingRing',
  saved: false,
  create(world) {
    const { scene, water } = resource(world, Stage);
    const ring = CreateTorus('ping', { diameter: 2, thickness: 0.012, tessellation: 48 }, scene);
    ring.material = createPlainPaints(water)(PALETTE.ping, 0.6);
    return ring;
  },
});

/** Shows a ping in the 3D view, as a ring that widens and thins. */
export const showPing = defineSystem({
  name: 'showPing',
  phase: 'view',
  run(world) {
    const ring = resource(world, PingRing);
    const ping = shownPing(world);
    ring.isVisible = ping !== undefined;
    if (!ping) return;
    ring.position.set(...ping.origin);
    ring.scaling.set(ping.radius, ping.radius * ping.strength, ping.radius);
  },
});
