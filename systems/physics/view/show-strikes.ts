import { Body, BodyStruck, type Contact } from '../../../components/body.js';
import { defineResource, defineSystem, entityOf, events, has, resource, store } from '../../../src/ecs/index.js';
import type { World } from '../../../src/ecs/index.js';
import { clamp, distance } from '../../../src/math/vector.js';
import { playSound } from '../../audio/speaker.js';
import { tone } from '../../audio/tone.js';
import { eyeOf } from '../../render/camera.js';
import { raiseSilt } from '../../render/particles/raise-silt.js';

/** Ticks between sounds, so that a heap that collapses is not a drum roll. One twice as loud may cut in. */
const SOUND_INTERVAL = 6;
const MOST_CLOUDS_PER_FRAME = 3;
/** On a scale where 1 is the loudest. A fainter strike is neither heard nor seen. */
const FAINTEST = 0.01;

const LastHeard = defineResource({
  name: 'hadal:lastStrikeHeard',
  saved: false,
  create: () => ({ tick: -Infinity, loudness: 0 }),
});

/** Large things sound low, and dense ones ring. */
function knock(size: number, density: number, loudness: number) {
  const pitch = clamp(170 / Math.sqrt(size), 45, 600) * (0.92 + 0.16 * Math.random());
  return tone(
    { pitch, endPitch: pitch / 2, seconds: Math.min(1.5, 0.2 + 0.1 * size), level: 0.5 * loudness },
    { pitch: 2.76 * pitch, seconds: clamp(density / 10_000, 0.08, 0.8), level: 0.12 * loudness, shape: 'triangle' },
  );
}

function measure(world: World, contact: Contact) {
  const [entity, { width, height, depth, density }] = [entityOf(world, contact.entity), store(world, Body)];
  if (entity === undefined || !has(world, entity, Body)) return [];
  const size = Math.cbrt(width[entity] * height[entity] * depth[entity]);
  const loudness = Math.min(1, (2 * contact.speed * Math.sqrt(size)) / (8 + distance(contact.point, eyeOf(world))));
  return loudness < FAINTEST ? [] : { ...contact, size, density: density[entity], loudness };
}

/** Sounds the loudest strikes, and raises silt from those on the rock. */
export const showStrikes = defineSystem({
  name: 'hadal:showStrikes',
  phase: 'view',
  run(world) {
    const heard = resource(world, LastHeard);
    const strikes = events(world, BodyStruck).flatMap((contact) => measure(world, contact));
    const [loudest] = strikes.sort((a, b) => b.loudness - a.loudness);
    if (loudest && (world.tick >= heard.tick + SOUND_INTERVAL || loudest.loudness > 2 * heard.loudness)) {
      Object.assign(heard, { tick: world.tick, loudness: loudest.loudness });
      playSound(world, knock(loudest.size, loudest.density, loudest.loudness));
    }
    const onRock = strikes.filter(({ other }) => other === undefined);
    for (const { point, normal, size, speed } of onRock.slice(0, MOST_CLOUDS_PER_FRAME))
      raiseSilt(world, point, normal, Math.min(10, size * clamp(0.6 + speed / 4, 0.7, 1.8)));
  },
});
