import {
  defineComponent,
  findPath,
  oceanPlaces,
  positionOf,
  resource,
  spawn,
  store,
  TICKS_PER_SECOND,
  Transform,
  valueOf,
  vec,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from '../../public.js';
import { equipmentOf } from '../base/upgrades.js';
import { between, levelHeading } from '../chance.js';
import { Expedition } from '../components.js';
import { carve, fill } from '../earthworks.js';
import { isInSight, playersNear, placedAt } from '../places.js';
import { strikeHull } from '../strain-hull.js';
import { Creature, EEL_TERRITORY } from './components.js';
import { blastHeardAt, drillHeardAt, isAhead, lightSeenFrom } from './senses.js';
import { followRoute, setMood } from './swim.js';

/** Its `Transform` is at the mouth, and `chamber` is where the eel lies. */
export const Den = defineComponent({ name: 'hadal:den', fields: { chamber: valueOf<Vec3>() }, requires: [Transform] });

/** A chamber in a shell of its own, whatever tunnels the seed has there, with one narrow mouth on the great hall. Gives the chamber. */
export function digDen(world: World): Vec3 {
  const outward = levelHeading(between(world, 1.3, 2.1));
  const [mouth, chamber] = [19, 33].map((metres) => vec.along(oceanPlaces.caves, outward, metres));
  carve(world, 6, oceanPlaces.caves, mouth);
  fill(world, 'shale', 8, vec.along(mouth, outward, 7.5), chamber);
  carve(world, 4.5, chamber);
  carve(world, 2.1, chamber, vec.along(mouth, outward, -2));
  spawn(world, [Den, { chamber }], placedAt(mouth));
  return chamber;
}

/** Metres: how far it hears a blast, how near it bites, and how near floodlamps stop it. */
const BLAST_HEARING = 110;
const BITE_REACH = 4.5;
const DAZZLED = 12;
/** Metres a second: slower than a submarine that runs. */
const SPEED = { hunting: 10, returning: 5 };
const BITE = { strain: 0.26, ticks: 1.25 * TICKS_PER_SECOND };
const PATH = { radius: 0.9, budget: 1200 };

/** Metres from its home within which it hunts, once it has no hoard to guard. */
const DOORSTEP = 18;

const territoryIn = (world: World) => (resource(world, Expedition).troves.includes('hoard') ? DOORSTEP : EEL_TERRITORY);

/** The way that it would swim to a place, or as far as it can tell. There is none out of a den that is walled up. */
export function eelsWayTo(world: World, entity: number, place: ReadonlyVec3): Vec3[] | undefined {
  const position = positionOf(world, entity);
  if (isInSight(world, position, place)) return [[...place]];
  const found = findPath(world, position, place, PATH);
  return found && (Array.isArray(found) ? found : found.partial).slice(1).map((point): Vec3 => [...point]);
}

function bite(world: World, entity: number, position: ReadonlyVec3): void {
  const [prey] = playersNear(world, position, BITE_REACH);
  const { cooldown } = store(world, Creature);
  if (!prey || cooldown[entity] > 0 || !isInSight(world, position, prey.position)) return;
  cooldown[entity] = BITE.ticks;
  strikeHull(world, prey.entity, BITE.strain, vec.scale(vec.subtract(prey.position, position), 1 / (prey.range || 1)));
}

/** The hunter. It goes for the last noise that it heard, bites what it finds there, and goes home when all is quiet. */
export function liveAsEel(world: World, entity: number): void {
  const { mood, moodTicks, route, home } = store(world, Creature);
  const position = positionOf(world, entity);
  const isThinking = world.tick % TICKS_PER_SECOND === 0;
  const blast = blastHeardAt(world, position, BLAST_HEARING);
  // A blast holds it for longer than a drill can call it away.
  const isDeaf = moodTicks[entity] > 5 * TICKS_PER_SECOND;
  const noise = blast ?? (isThinking && !isDeaf ? drillHeardAt(world, home[entity]!, territoryIn(world)) : undefined);
  const way = noise && eelsWayTo(world, entity, noise);
  if (way) {
    route[entity] = way;
    setMood(world, entity, 'hunting', blast ? 25 : 5);
  } else if (isThinking && moodTicks[entity] === 0 && (mood[entity] === 'hunting' || route[entity]!.length === 0)) {
    const isHome = vec.distance(position, home[entity]!) < 2;
    route[entity] = isHome ? [] : (eelsWayTo(world, entity, home[entity]!) ?? []);
    setMood(world, entity, isHome ? 'calm' : 'returning', isHome ? 0 : 4);
  }
  const isHunting = mood[entity] === 'hunting';
  const light = isHunting && equipmentOf(world).lamps > 1 ? lightSeenFrom(world, position, DAZZLED) : undefined;
  const isDazzled = light && isAhead(world, light, position);
  followRoute(world, entity, isDazzled ? 0 : isHunting ? SPEED.hunting : SPEED.returning, 8);
  if (isHunting && !isDazzled) bite(world, entity, position);
}
