import { currentIn } from '../../../components/liquid.js';
import { Controls, HULL_RADIUS, Submarine } from '../../../components/submarine.js';
import { defineResource, resource, store, type World } from '../../../src/ecs/index.js';
import { along, clamp, distance, scale } from '../../../src/math/vector.js';
import { followedPlayer, Framing } from '../../render/camera.js';
import { bubbles } from '../../render/particles/kind.js';
import { emitParticles } from '../../render/particles/show-particles.js';
import { ease, shownPose, type Pose } from '../../render/pose.js';
import { Sight } from '../../render/sight.js';
import { Stage } from '../../render/stage.js';
import { defineVisual } from '../../render/visual.js';
import { lampsOf } from './light-lamps.js';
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
function blowBubbles(world: World, entity: number, { position, forward }: Pose): void {
  if (store(world, Submarine).immersion[entity] <= 0.25) return;
  const { throttle, drill } = store(world, Controls);
  const drift = currentIn(world, position);
  const blow = (rate: number, ahead: number, push: number) =>
    emitParticles(world, bubbles, { at: along(position, forward, ahead), rate, push: scale(forward, push), drift });
  blow(IDLE_RATE + WAKE_RATE * Math.abs(throttle[entity]), -HULL_RADIUS - 0.2, -0.3 - throttle[entity]);
  if (drill[entity]) blow(DRILL_RATE, HULL_RADIUS + 0.6, 1);
}

/** The model, which banks into turns and works its moving parts, and its bubbles. */
export const submarineVisual = defineVisual({
  component: Submarine,
  create({ world, entity }) {
    const { hull, propeller, rudder, fins, drill, setDetail, setClearness, setLamps } = resource(world, Models)();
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
        setClearness(entity === followedPlayer(world) ? resource(world, Framing).hidesAim : 0);
        setLamps(lampsOf(world, entity));
        hull.setEnabled(range > HIDING_DISTANCE);
        if (range < BUBBLE_DISTANCE) blowBubbles(world, entity, pose);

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
    };
  },
});
