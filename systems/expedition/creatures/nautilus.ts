import { positionOf, store, type World } from '../../public.js';
import { Creature } from './components.js';
import { blastHeardAt, drillHeardAt, lightSeenFrom, pingHeardAt } from './senses.js';
import { fleeFrom, followRoute, setMood, wander } from './swim.js';

/** The shy one. Light and the drill send it jetting off, and a ping shuts it for a moment. It is scanned only while calm. */
export function liveAsNautilus(world: World, entity: number): void {
  const { mood, moodTicks } = store(world, Creature);
  const position = positionOf(world, entity);
  const threat =
    lightSeenFrom(world, position, 24)?.position ??
    drillHeardAt(world, position, 36) ??
    blastHeardAt(world, position, 90);
  if (threat && mood[entity] !== 'fleeing') {
    fleeFrom(world, entity, threat, 12);
    setMood(world, entity, 'fleeing', 2);
  } else if (mood[entity] === 'calm' && pingHeardAt(world, position, 30)) setMood(world, entity, 'hiding', 1.5);
  else if (moodTicks[entity] === 0) setMood(world, entity, 'calm');

  if (mood[entity] === 'calm') wander(world, entity, 10, 0.8);
  else followRoute(world, entity, mood[entity] === 'fleeing' ? 7 : 0);
}
