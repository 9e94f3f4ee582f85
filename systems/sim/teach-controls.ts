import { Expedition, LESSONS, Training } from '../../components/expedition.js';
import { Pinged } from '../../components/sonar.js';
import { Controls, playerOf } from '../../components/submarine.js';
import { defineSystem, events, resource, store } from '../../src/ecs/index.js';
import { isExpedition, nextFind } from '../actions/finds.js';

/** Long enough to see what a control does. */
const PRACTICE_TICKS = 20;
/** Metres from a find at which it is time to drill. */
const ARRIVED = 20;

/** Moves on to the next prompt once the player has done what this one asks, or has got ahead of it. */
export const teachControls = defineSystem({
  name: 'teachControls',
  run(world) {
    const training = resource(world, Training);
    const lesson = LESSONS.at(training.step);
    if (!lesson || !isExpedition(world)) return;
    const goTo = (step: number) => void Object.assign(training, { step, practice: 0 });

    if (resource(world, Expedition).logbook.length > 0) return goTo(LESSONS.length);
    if ((nextFind(world)?.range ?? Infinity) < ARRIVED) return goTo(LESSONS.indexOf('drill'));
    if (lesson === 'ping' && events(world, Pinged).length > 0) return goTo(training.step + 1);
    if (lesson !== 'lift' && lesson !== 'yaw' && lesson !== 'pitch') return;
    const isHeld = store(world, Controls)[lesson][playerOf(world)] !== 0;
    if (isHeld && ++training.practice >= PRACTICE_TICKS) goTo(training.step + 1);
  },
});
