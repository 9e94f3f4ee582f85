import { defineParticles, emitParticles } from '../../../public-view.js';
import { vec, type ReadonlyVec3, type World } from '../../../public.js';

export const sparks = defineParticles({
  name: 'sparks',
  look: 'spark',
  glow: 0.4,
  radius: [0.06, 0.2],
  seconds: [0.4, 1.1],
  most: 300,
});
export const plume = defineParticles({
  name: 'plume',
  glow: 0.1,
  radius: [1.7, 3],
  seconds: [4, 7],
  spread: 1,
  rise: 2.2,
  most: 128,
});
export const shards = defineParticles({
  name: 'shards',
  look: 'chip',
  glow: 0.3,
  radius: [0.15, 0.7],
  seconds: [2, 3.5],
  spread: 9,
  rise: -2.5,
  most: 160,
});
/** As from the air tank: larger and quicker than a wake's. */
export const air = defineParticles({
  name: 'air',
  look: 'bubble',
  colour: '#E6FAFF',
  glow: 0.3,
  radius: [0.08, 0.4],
  seconds: [1, 2.4],
  spread: 1,
  rise: 3.5,
  most: 400,
});
/** They last as long as their throw does, and so seem to be drawn in. */
const motes = defineParticles({
  name: 'motes',
  look: 'spark',
  glow: 1,
  radius: [0.08, 0.2],
  seconds: [0.6, 0.8],
  spread: 0.2,
  most: 200,
});

/** Motes that fly to a point from all over a ball. A `count` need not be whole. */
export function drawIn(
  world: World,
  from: ReadonlyVec3,
  radius: number,
  to: ReadonlyVec3,
  count: number,
  colour: string,
  drift?: ReadonlyVec3,
): void {
  for (let left = Math.min(count, 40) - Math.random(); left > 0; left--) {
    const at = vec.perAxis((axis) => from[axis] + radius * (2 * Math.random() - 1));
    emitParticles(world, motes, { at, push: vec.subtract(to, at), colour, drift });
  }
}
