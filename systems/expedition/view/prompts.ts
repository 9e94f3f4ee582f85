// What the guide says now: a lesson, or else the way to the next find.
import { deviceInUse } from '../../public-view.js';
import { liquidAt, positionOf, raycast, resource, vec, type World } from '../../public.js';
import { Expedition, LESSONS, Training, type Lesson } from '../components.js';
import { ECHO } from '../finds/components.js';
import { FINDS } from '../finds/plans.js';
import { findsLeft, nextFind, type FindState } from '../finds/finds.js';
import { turnsToward } from './aim.js';
import { keysFor } from './keys.js';
import { ADVICE, describeBearing, WHERE } from './wording.js';

/** Text, with the names of keys in lists. */
export type Prompt = readonly (string | string[])[];

/** Metres within which the guide says how to free a find, and the marker gives its range without a ping. */
export const NEAR = 36;

/** What is so, then what to do about it. In that, lists name actions, which stand for their controls. */
type Advice = readonly [state: string, ...instruction: Prompt];

/** How each device is spoken of. A touch stick has a label, and a gamepad's is called "Left stick" already. */
function phrasesFor(device: ReturnType<typeof deviceInUse>) {
  const stick = (...actions: string[]): Prompt =>
    device === 'keyboard' ? [actions] : ['the ', actions, ...(device === 'touch' ? [' stick'] : [])];
  return {
    stick,
    ping: device === 'touch' ? ['Tap ', ['Ping'], ' to listen'] : ['Press ', ['Ping'], ' to ping'],
    ahead: device === 'keyboard' ? ['hold ', ['Ahead']] : ['push ', ...stick('Ahead'), ' up'],
    orMouse: device === 'keyboard' ? ', or click and move the mouse' : '',
  };
}

type Phrases = ReturnType<typeof phrasesFor>;

const LESSON_ADVICE: Record<Lesson, (phrases: Phrases) => Advice> = {
  ping: ({ ping }) => ['Something is ringing in the deep. ', ...ping, ' for it.'],
  lift: () => ['An echo! ', 'First, try the boat: hold ', ['Rise', 'Sink'], ' to rise or sink.'],
  yaw: ({ stick, orMouse }) => ['', 'Use ', ...stick('Turn left', 'Turn right'), ` to turn${orMouse}.`],
  pitch: ({ stick }) => ['', 'Use ', ...stick('Nose up', 'Nose down'), ' to point the nose up or down.'],
  approach: ({ ahead }) => ['', 'Keep the white ring on the gold marker, and ', ...ahead, ' to go to it.'],
  drill: ({ ahead }) => ['It is inside the rock. ', 'Hold ', ['Drill'], ' and ', ...ahead, ' to drill to the marker.'],
};

/** Without this, a player who does as the lesson says with the nose down drills under the find and on into the dark. */
function correctionFor(world: World, { position }: FindState, { stick }: Phrases): Advice | undefined {
  const { right, up } = turnsToward(world, position);
  const side = right > 0 ? 'right' : 'left';
  if (right) return ['', 'Use ', ...stick(`Turn ${side}`), ` to turn ${side}, toward the gold marker.`];
  const [action, verb] = up > 0 ? ['Nose up', 'raise'] : ['Nose down', 'lower'];
  return up ? ['', 'Use ', ...stick(action), ` to ${verb} the nose toward the gold marker.`] : undefined;
}

function obstacleTo(world: World, { position, range }: FindState): string {
  const submarine = positionOf(world);
  const isHidden = () => range > 1 && raycast(world, submarine, vec.subtract(position, submarine), range);
  return liquidAt(world, ...position)?.liquid ?? (isHidden() ? 'rock' : 'open');
}

function adviceFor(world: World): Advice | undefined {
  const phrases = phrasesFor(deviceInUse(world));
  const lesson = LESSONS.at(resource(world, Training).step);
  const find = nextFind(world);
  const obstacle = find && find.range < NEAR ? obstacleTo(world, find) : undefined;
  // A player who wanders off to another find needs its advice, not the lesson's.
  if (lesson && (!obstacle || obstacle === 'rock' || obstacle === 'open')) {
    const correction =
      find && (lesson === 'approach' || lesson === 'drill') ? correctionFor(world, find, phrases) : undefined;
    return correction ?? LESSON_ADVICE[lesson](phrases);
  }
  if (obstacle) return [ADVICE[obstacle] ?? `The find lies in ${obstacle}. Let that out.`];
  if (!find) {
    const isOver = findsLeft(world).length === 0 && resource(world, Expedition).logbook.length > 0;
    return isOver ? undefined : ['', ...phrases.ping, ' for finds.'];
  }
  const [{ zone }, { kind }] = [FINDS[find.name], find];
  const bearing = describeBearing(vec.subtract(find.position, positionOf(world)));
  return find.echo === ECHO.located
    ? [`Next find: ${WHERE[kind]?.toLowerCase()}, ${bearing}.`]
    : [`A faint echo ${bearing} (${zone.toLowerCase()}). Get closer. `, ...phrases.ping, ' again.'];
}

/** An instruction that needs an action with no key gives way to how to bind one. */
export function promptFor(world: World): Prompt {
  const advice = adviceFor(world);
  if (!advice) return [];
  const actions = advice.flatMap((part) => (typeof part === 'string' ? [] : part));
  const unbound = actions.find((action) => keysFor(world, action).length === 0);
  if (unbound) return [advice[0], `“${unbound}” has no key. Give it one in Settings.`];
  return advice.map((part) => (typeof part === 'string' ? part : keysFor(world, ...part)));
}
