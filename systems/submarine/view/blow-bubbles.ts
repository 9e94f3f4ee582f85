import { HULL_RADIUS } from '../../../components/submarine.js';
import { defineSystem, resource } from '../../../src/ecs/index.js';
import { along, scale } from '../../../src/math/vector.js';
import { shownPose } from '../../render/pose.js';
import { Stage } from '../../render/stage.js';

/** Bubbles a second. */
const IDLE_RATE = 3;
const WAKE_RATE = 50;
const DRILL_RATE = 60;

/** Trails bubbles from the propeller, and from the drill while it runs. */
export const blowBubbles = defineSystem({
  name: 'blowBubbles',
  phase: 'view',
  run(world) {
    const { bubbles } = resource(world, Stage);
    const { seconds, elapsed } = world.frame;
    const { position, forward, throttle, isDrilling } = shownPose(world);

    function blow(rate: number, ahead: number, push: number): void {
      // Rounding at random keeps the rate true when a frame is worth less than one bubble.
      for (let left = Math.floor(rate * seconds + Math.random()); left > 0; left--) {
        bubbles.blow(along(position, forward, ahead), scale(forward, push), elapsed - Math.random() * seconds);
      }
    }

    blow(IDLE_RATE + WAKE_RATE * Math.abs(throttle), -HULL_RADIUS - 0.2, -0.3 - throttle);
    if (isDrilling) blow(DRILL_RATE, HULL_RADIUS + 0.6, 1);
    bubbles.update(position, elapsed);
  },
});
