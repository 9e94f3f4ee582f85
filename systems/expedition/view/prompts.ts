// What the guide says now: a lesson, or else the way to the next find.
import { deviceInUse } from '../../public-view.js';
import { liquidAt, positionOf, raycast, resource, vec, type World } from '../../public.js';
import { ECHO, Expedition, LESSONS, Training, type Lesson } from '../components.js';
import { FINDS } from '../find-plans.js';
import { findsLeft, nextFind, type FindState } from '../finds.js';
import { turnsToward } from './aim.js';
import { keysFor } from './keys.js';
import { ADVICE, describeBearing, WHERE } from './wording.js';

/** Text, with the names of keys in lists. */
export type Prompt = readonly (string | string[])[];

/** Metres within which the guide says how to free a find, and the marker gives its range without a ping. */
export const NEAR = 36;

type Keys = (...actions: string[]) => string[];

const LESSON_PROMPTS: Record<Lesson, (keys: Keys, hasMouse: boolean) => Prompt> = {
  ping: (keys) => ['Something is ringing in the deep. Press ', keys('Ping'), ' to ping for it.'],
  lift: (keys) => ['An echo! First, try the boat: hold ', keys('Rise', 'Sink'), ' to rise or sink.'],
  yaw: (keys, hasMouse) => [
    'Use ',
    keys('Turn left', 'Turn right'),
    ` to turn${hasMouse ? ', or click and move the mouse' : ''}.`,
  ],
  pitch: (keys) => ['Use ', keys('Nose up', 'Nose down'), ' to point the nose up or down.'],
  approach: (keys) => ['Keep the white ring on the gold marker, and hold ', keys('Ahead'), ' to go to it.'],
  drill: (keys) => ['It is inside the rock. Hold ', keys('Drill'), ' and ', keys('Ahead'), ' to drill to the marker.'],
};

/** Without this, a player who does as the lesson says with the nose down drills under the find and on into the dark. */
function correctionFor(world: World, { position }: FindState, keys: Keys): Prompt | undefined {
  const { right, up } = turnsToward(world, position);
  if (right)
    return [
      'Use ',
      keys(right > 0 ? 'Turn right' : 'Turn left'),
      ` to turn ${right > 0 ? 'right' : 'left'}, toward the gold marker.`,
    ];
  if (up)
    return [
      'Use ',
      keys(up > 0 ? 'Nose up' : 'Nose down'),
      ` to ${up > 0 ? 'raise' : 'lower'} the nose toward the gold marker.`,
    ];
  return undefined;
}

function obstacleTo(world: World, { position, range }: FindState): string {
  const submarine = positionOf(world);
  const isHidden = () => range > 1 && raycast(world, submarine, vec.subtract(position, submarine), range);
  return liquidAt(world, ...position)?.liquid ?? (isHidden() ? 'rock' : 'open');
}

export function promptFor(world: World): Prompt {
  const keys = (...actions: string[]) => keysFor(world, ...actions);
  const lesson = LESSONS.at(resource(world, Training).step);
  const find = nextFind(world);
  const obstacle = find && find.range < NEAR ? obstacleTo(world, find) : undefined;
  // A player who wanders off to another find needs its advice, not the lesson's.
  if (lesson && (!obstacle || obstacle === 'rock' || obstacle === 'open')) {
    const correction =
      find && (lesson === 'approach' || lesson === 'drill') ? correctionFor(world, find, keys) : undefined;
    return correction ?? LESSON_PROMPTS[lesson](keys, deviceInUse(world) === 'keyboard');
  }
  if (obstacle) return [ADVICE[obstacle] ?? `The find lies in ${obstacle}. Let that out.`];
  if (!find) {
    const isOver = findsLeft(world).length === 0 && resource(world, Expedition).logbook.length > 0;
    return isOver ? [] : ['Press ', keys('Ping'), ' to ping for finds.'];
  }
  const { zone, kind } = FINDS[find.name];
  const bearing = describeBearing(vec.subtract(find.position, positionOf(world)));
  return find.echo === ECHO.located
    ? [`Next find: ${WHERE[kind].toLowerCase()}, ${bearing}.`]
    : [`A faint echo ${bearing} (${zone.toLowerCase()}). Get closer and ping with `, keys('Ping')];
}
