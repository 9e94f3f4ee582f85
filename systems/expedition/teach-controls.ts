import { Controls, defineSystem, events, Pinged, playersOf, resource, store } from '../public.js';
import { Expedition, isExpedition, LESSONS, Training } from './components.js';
import { nextFind } from './finds/finds.js';

/** Long enough to see what a control does. */
const PRACTICE_TICKS = 20;
/** Metres from a find at which it is time to drill. */
const ARRIVED = 20;

/** Moves on to the next prompt once any player has done what this one asks, or has got ahead of it. */
export const teachControls = defineSystem({
  name: 'teachControls',
  run(world) {
    const training = resource(world, Training);
    const lesson = LESSONS.at(training.step);
    const players = playersOf(world);
    if (!lesson || players.length === 0 || !isExpedition(world)) return;
    const goTo = (step: number) => void Object.assign(training, { step, practice: 0 });

    if (resource(world, Expedition).logbook.length > 0) return goTo(LESSONS.length);
    const hasArrived = (player: number) => (nextFind(world, player)?.range ?? Infinity) < ARRIVED;
    if (players.some(hasArrived)) return goTo(LESSONS.indexOf('drill'));
    if (lesson === 'ping' && events(world, Pinged).length > 0) return goTo(training.step + 1);
    if (lesson !== 'lift' && lesson !== 'yaw' && lesson !== 'pitch') return;
    const isHeld = players.some((player) => store(world, Controls)[lesson][player] !== 0);
    if (isHeld && ++training.practice >= PRACTICE_TICKS) goTo(training.step + 1);
  },
});
