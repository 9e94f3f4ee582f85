import { CreateTorus } from '@babylonjs/core/Meshes/Builders/torusBuilder.js';
import { findPlayer } from '../../../components/player.js';
import { Pinged, Sonar } from '../../../components/sonar.js';
import { defineSystem, events, send, store, type World } from '../../../src/ecs/index.js';
import { RAY_STEP } from '../../../src/sonar/sweep.js';
import { audibleSoundscape } from '../../audio/speaker.js';
import { isLocalPlayer } from '../../render/pose.js';
import { defineVisual, type Visual } from '../../render/visual.js';
import { Ping } from '../commands.js';
import { PALETTE } from './palette.js';

/** The front of an entity's ping, if one is spreading. `strength` falls from 1 to 0 as it goes. */
export function shownPing(world: World, entity: number) {
  const ping = store(world, Sonar).ping[entity];
  if (!ping) return undefined;
  const radius = (ping.steps + world.frame.alpha) * RAY_STEP;
  return radius < ping.range ? { origin: ping.origin, radius, strength: 1 - radius / ping.range } : undefined;
}

/** A ping in the 3D view is a level ring that widens and thins. */
export const pingVisual: Visual = defineVisual({
  component: Sonar,
  create({ world, entity, scene, paint }) {
    const ring = CreateTorus('ping', { diameter: 2, thickness: 0.012, tessellation: 48 }, scene);
    ring.material = paint(PALETTE.ping, 0.6);
    return {
      node: ring,
      update() {
        const ping = shownPing(world, entity);
        ring.isVisible = ping !== undefined;
        if (!ping) return;
        ring.position.set(...ping.origin);
        ring.rotation.setAll(0);
        ring.scaling.set(ping.radius, ping.radius * ping.strength, ping.radius);
      },
    };
  },
});

/** Only the local player's pings are heard. */
export const soundPings = defineSystem({
  name: 'hadal:soundPings',
  phase: 'view',
  run(world) {
    if (events(world, Pinged).some(({ entity }) => isLocalPlayer(world, entity))) audibleSoundscape(world)?.ping();
  },
});

/** Does nothing once the local player has left. */
export function sendPing(world: World): void {
  if (findPlayer(world) !== undefined) send(world, Ping, {});
}
