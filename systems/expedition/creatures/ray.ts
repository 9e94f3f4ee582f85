import { cos, positionOf, sin, store, TICK_SECONDS, vec, type World } from '../../public.js';
import { equipmentOf } from '../base/upgrades.js';
import { Kit } from '../components.js';
import { Creature } from './components.js';
import { blastHeardAt, drillHeardAt, lightSeenFrom } from './senses.js';
import { fleeFrom, followRoute, setMood, swimToward, wander } from './swim.js';

/** Metres: how far off it sees a lamp, how far from home it will follow one, and how near it must be to charge. */
const SIGHT = 45;
const LEASH = 170;
export const CHARGING_REACH = 14;
/** Seconds of full throttle that it gives each second. */
const CHARGING_RATE = 3;

/** The useful one. It circles a lit submarine and charges its battery, until the drill scares it off. */
export function liveAsRay(world: World, entity: number): void {
  const { mood, moodTicks, home } = store(world, Creature);
  const position = positionOf(world, entity);
  const noise = drillHeardAt(world, position, 30) ?? blastHeardAt(world, position, 90);
  if (noise && mood[entity] !== 'fleeing') {
    fleeFrom(world, entity, noise, 30);
    setMood(world, entity, 'fleeing', 4);
  }
  if (mood[entity] === 'fleeing' && moodTicks[entity] > 0) return void followRoute(world, entity, 9);

  const light = lightSeenFrom(world, position, SIGHT);
  const isFollowing = light && vec.distance(light.position, home[entity]!) < LEASH;
  setMood(world, entity, isFollowing ? 'following' : 'calm');
  if (!isFollowing) return wander(world, entity, 22, 3);
  const angle = 0.6 * world.tick * TICK_SECONDS;
  swimToward(world, entity, vec.add(light.position, [8 * cos(angle), 2, 8 * sin(angle)]), 15, 2);
  if (light.range > CHARGING_REACH) return;
  const { battery } = store(world, Kit);
  battery[light.entity] = Math.min(
    1,
    battery[light.entity] + (CHARGING_RATE * TICK_SECONDS) / equipmentOf(world).battery,
  );
}
