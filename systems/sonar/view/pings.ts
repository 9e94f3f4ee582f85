import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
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

const RING_SEGMENTS = 64;
const RING_HALF_WIDTH = 0.006;
/** The corners of its section, outward and upward. */
const RING_SECTION = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** Of radius 1. Babylon's torus has as many sides around the tube as along it, which a thread this thin has no use for. */
function createRing(scene: Scene): Mesh {
  const [positions, normals, indices]: number[][] = [[], [], []];
  const sides = RING_SECTION.length;
  for (let segment = 0; segment < RING_SEGMENTS; segment++) {
    const angle = (2 * Math.PI * segment) / RING_SEGMENTS;
    const [here, ahead] = [sides * segment, sides * ((segment + 1) % RING_SEGMENTS)];
    RING_SECTION.forEach(([out, up], side) => {
      const [reach, next] = [1 + RING_HALF_WIDTH * out, (side + 1) % sides];
      positions.push(reach * Math.cos(angle), RING_HALF_WIDTH * up, reach * Math.sin(angle));
      normals.push(out * Math.cos(angle), up, out * Math.sin(angle));
      indices.push(here + side, ahead + side, here + next, here + next, ahead + side, ahead + next);
    });
  }
  const ring = new Mesh('ping', scene);
  ring.setVerticesData('position', positions);
  ring.setVerticesData('normal', normals);
  ring.setIndices(indices);
  return ring;
}

/** A ping in the 3D view is a level ring that widens and thins. */
export const pingVisual: Visual = defineVisual({
  component: Sonar,
  create({ world, entity, scene, paint }) {
    const ring = createRing(scene);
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
