import { Controls, defineSystem, events, Pinged, playersOf, resource, stableId, store, type World } from '../public.js';
import { Expedition, isExpedition, LESSONS, Training, type Lesson } from './components.js';
import { FindTaken } from './finds/components.js';
import { nextFind } from './finds/finds.js';
import { OreTaken } from './mining/components.js';

/** Long enough to see what a control does. */
const PRACTICE_TICKS = 20;
/** Metres from a find at which it is time to drill. */
const ARRIVED = 20;

const hasFirstFind = (world: World): boolean => resource(world, Expedition).logbook.length > 0;

/** The last two lead to the first find. Once anyone has taken that, only the controls are left to teach. */
export const lessonsIn = (world: World): readonly Lesson[] =>
  hasFirstFind(world) ? LESSONS.slice(0, LESSONS.indexOf('approach')) : LESSONS;

function teach(world: World, player: number): void {
  const { step, practice } = store(world, Training);
  const lesson = lessonsIn(world).at(step[player]);
  const goTo = (next: number) => void ([step[player], practice[player]] = [next, 0]);
  const isOwn = ({ entity }: { entity: number }) => entity === stableId(world, player);

  const isAtWork = events(world, FindTaken).some(isOwn) || (hasFirstFind(world) && events(world, OreTaken).some(isOwn));
  if (!lesson || isAtWork) return goTo(LESSONS.length);
  if (!hasFirstFind(world) && (nextFind(world, player)?.range ?? Infinity) < ARRIVED)
    return goTo(LESSONS.indexOf('drill'));
  if (lesson === 'ping' && events(world, Pinged).some(isOwn)) return goTo(step[player] + 1);
  if (lesson !== 'lift' && lesson !== 'yaw' && lesson !== 'pitch') return;
  if (store(world, Controls)[lesson][player] !== 0 && ++practice[player] >= PRACTICE_TICKS) goTo(step[player] + 1);
}

/** Moves each player on to their next prompt once they have done what this one asks, or have got ahead of it. */
export const teachControls = defineSystem({
  name: 'teachControls',
  run(world) {
    if (!isExpedition(world)) return;
    for (const player of playersOf(world))
      if (store(world, Training).step[player] < LESSONS.length) teach(world, player);
  },
});
