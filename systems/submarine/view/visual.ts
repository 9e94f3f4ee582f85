import { currentIn } from '../../../components/liquid.js';
import { Controls, HULL_RADIUS, Submarine } from '../../../components/submarine.js';
import { defineResource, resource, store, type World } from '../../../src/ecs/index.js';
import { along, clamp, distance, scale } from '../../../src/math/vector.js';
import { ease, shownPose, type Pose } from '../../render/pose.js';
import { Sight } from '../../render/sight.js';
import { Stage } from '../../render/stage.js';
import { defineVisual } from '../../render/visual.js';
import { createBubbles } from './bubbles.js';
import { createSubmarineModels } from './model.js';

/** Radians a second. Any faster and three blades seem to stand still at 30 frames a second. */
const FULL_SPIN = 22;
const IDLE_SPIN = 1.5;
/** Radians. */
const FULL_DEFLECTION = 0.6;
/** A hull whose middle is nearer to the eye than this, in metres, would fill the picture. */
const HIDING_DISTANCE = 2.4;

/** Bubbles a second. */
const IDLE_RATE = 3;
const WAKE_RATE = 50;
const DRILL_RATE = 60;
/** Metres from the eye beyond which a bubble is smaller than a pixel. */
const BUBBLE_DISTANCE = 80;

const Models = defineResource({
  name: 'submarineModels',
  saved: false,
  create(world) {
    const { scene, water } = resource(world, Stage);
    return createSubmarineModels(scene, water);
  },
});

/** Trails bubbles from the propeller, and from the drill while it runs. There are none in air. */
function blowBubbles(world: World, entity: number, bubbles: ReturnType<typeof createBubbles>, pose: Pose): void {
  const { seconds, elapsed } = world.frame;
  const { position, forward } = pose;
  const { throttle, drill } = store(world, Controls);
  const isInWater = store(world, Submarine).immersion[entity] > 0.25;
  const current = currentIn(world, position);

  function blow(rate: number, ahead: number, push: number): void {
    // Rounding at random keeps the rate true when a frame is worth less than one bubble.
    for (let left = Math.floor(rate * seconds + Math.random()); isInWater && left > 0; left--) {
      bubbles.blow(along(position, forward, ahead), scale(forward, push), current, elapsed - Math.random() * seconds);
    }
  }

  blow(IDLE_RATE + WAKE_RATE * Math.abs(throttle[entity]), -HULL_RADIUS - 0.2, -0.3 - throttle[entity]);
  if (drill[entity]) blow(DRILL_RATE, HULL_RADIUS + 0.6, 1);
  bubbles.update(position, elapsed);
}

/** The model, which banks into turns and works its moving parts, and its bubbles. */
export const submarineVisual = defineVisual({
  component: Submarine,
  create({ world, entity, scene }) {
    const { hull, propeller, rudder, fins, drill, setDetail } = resource(world, Models)();
    const bubbles = createBubbles(scene, resource(world, Stage).water);
    const controls = store(world, Controls);
    let [spin, drillOut] = [0, 0];

    return {
      node: hull,
      update({ yawRate, pitchRate }) {
        const { seconds, elapsed } = world.frame;
        const pose = shownPose(world, entity);
        const { eye, sharpness } = new Sight(world);
        const range = distance(pose.position, eye);
        setDetail(sharpness / range);
        hull.setEnabled(range > HIDING_DISTANCE);
        bubbles.mesh.isVisible = range < BUBBLE_DISTANCE;
        if (bubbles.mesh.isVisible) blowBubbles(world, entity, bubbles, pose);

        const bank = -yawRate * (0.1 + 0.016 * pose.speed) + 0.025 * Math.sin(elapsed * 0.9 + entity);
        hull.position.y += 0.04 * Math.sin(elapsed * 1.3 + entity);
        hull.rotation.z = ease(hull.rotation.z, bank, 0.25, seconds);

        spin = ease(spin, IDLE_SPIN + controls.throttle[entity] * FULL_SPIN, 0.4, seconds);
        propeller.rotation.z += spin * seconds;
        const climb = clamp(pitchRate + controls.lift[entity], -1, 1);
        rudder.rotation.y = ease(rudder.rotation.y, clamp(yawRate, -1, 1) * FULL_DEFLECTION, 0.1, seconds);
        fins.rotation.x = ease(fins.rotation.x, -climb * FULL_DEFLECTION, 0.1, seconds);

        drillOut = ease(drillOut, controls.drill[entity], 0.12, seconds);
        drill.scaling.setAll(0.3 + 0.9 * drillOut);
        drill.position.z = -0.8 - 0.7 * drillOut;
        drill.rotation.z += drillOut * FULL_SPIN * seconds;
      },
      dispose() {
        bubbles.mesh.material?.dispose();
        bubbles.mesh.dispose();
      },
    };
  },
});
