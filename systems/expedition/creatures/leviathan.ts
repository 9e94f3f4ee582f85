import {
  densityAt,
  emit,
  headingOf,
  positionOf,
  raycast,
  store,
  TICKS_PER_SECOND,
  vec,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../public.js';
import { between, eitherWay } from '../chance.js';
import { Blasted } from '../components.js';
import { Seal, SEAL_REACH } from '../finds/components.js';
import { carve } from '../earthworks.js';
import { nearest, playersNear } from '../places.js';
import { strikeHull } from '../strain-hull.js';
import { Creature } from './components.js';
import { blastHeardAt, drillHeardAt, pingHeardAt } from './senses.js';
import { followRoute, setMood } from './swim.js';

/** It keeps to the open middle of the trench, and minds nothing above or below these heights. */
const RANGE = { halfLength: 150, highest: -380, lowest: -780 };
/** Metres: how far it hears, the radius of its head, and how far past a noise it charges. */
const HEARING = { ping: 200, drill: 90 };
export const HEAD_RADIUS = 7;
const OVERSHOOT = 18;
/** Metres a second. */
const SPEED = { cruising: 7, charging: 19 };
const STRAIN = 0.45;
/** Seconds between the end of one charge and the next. */
const REST = 22;
/** Seconds for which it lies still after it has rammed rock, or a blast has caught its head. */
const STUNNED = 9;

const middleNear = ({ 2: z }: ReadonlyVec3, [x, y]: ReadonlyVec3): Vec3 => [
  vec.clamp(x, -RANGE.halfLength, RANGE.halfLength),
  vec.clamp(y, RANGE.lowest, RANGE.highest - 40),
  z,
];

function endCharge(world: World, entity: number, mood: 'stunned' | 'returning'): void {
  const { route, home, cooldown } = store(world, Creature);
  route[entity] = [middleNear(home[entity]!, positionOf(world, entity))];
  cooldown[entity] = REST * TICKS_PER_SECOND;
  setMood(world, entity, mood, STUNNED);
}

function charge(world: World, entity: number): void {
  const [position, heading] = [positionOf(world, entity), headingOf(world, entity)];
  const isGoing = followRoute(world, entity, SPEED.charging, 1.5) && store(world, Creature).moodTicks[entity] > 0;
  // A geode stands out from the wall, so a near miss strikes it.
  const [geode] = nearest(world, Seal, position, HEAD_RADIUS + SEAL_REACH);
  const hit =
    geode?.position ?? (densityAt(world, ...position) < 0 && raycast(world, position, heading, HEAD_RADIUS)?.point);
  const struck = playersNear(world, position, HEAD_RADIUS + 1);
  for (const { entity: player } of struck) strikeHull(world, player, STRAIN, heading);
  if (hit) carve(world, HEAD_RADIUS, hit);
  if (hit) emit(world, Blasted, { position: hit, radius: HEAD_RADIUS });
  if (hit || struck.length > 0 || !isGoing) endCharge(world, entity, hit ? 'stunned' : 'returning');
}

/** The huge one. It cruises the trench, and charges the place of a ping or a drill, through whatever is there. */
export function liveAsLeviathan(world: World, entity: number): void {
  const { mood, moodTicks, route, home, cooldown } = store(world, Creature);
  const position = positionOf(world, entity);
  if (blastHeardAt(world, position, 2 * HEAD_RADIUS)) endCharge(world, entity, 'stunned');
  if (mood[entity] === 'hunting') return charge(world, entity);
  if (mood[entity] === 'stunned' && moodTicks[entity] > 0) return void followRoute(world, entity, 0);
  const noise =
    cooldown[entity] > 0
      ? undefined
      : (pingHeardAt(world, position, HEARING.ping) ?? drillHeardAt(world, position, HEARING.drill));
  if (noise && noise[1] < RANGE.highest && noise[1] > RANGE.lowest && vec.distance(noise, position) > HEAD_RADIUS) {
    route[entity] = [vec.along(noise, vec.normalize(vec.subtract(noise, position)), OVERSHOOT)];
    return setMood(world, entity, 'hunting', 16);
  }
  setMood(world, entity, 'calm');
  if (followRoute(world, entity, SPEED.cruising, 0.6) && vec.distance(route[entity]![0], position) > 12) return;
  // It keeps near whoever is in its trench.
  const [visitor] = playersNear(world, position);
  const near = vec.add(visitor?.position ?? position, [eitherWay(world, 50, 110), between(world, -40, 40), 0]);
  route[entity] = [middleNear(home[entity]!, near)];
}
