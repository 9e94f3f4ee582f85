import { defineResource, defineSystem, resource } from '../../../src/ecs/index.js';
import { clamp } from '../../../src/math/vector.js';
import { ease, shownPose } from '../../render/pose.js';
import { Stage } from '../../render/stage.js';

/** Radians a second. Any faster and three blades seem to stand still at 30 frames a second. */
const FULL_SPIN = 22;
const IDLE_SPIN = 1.5;
/** Radians. */
const FULL_DEFLECTION = 0.6;

const Machinery = defineResource({ name: 'machinery', saved: false, create: () => ({ spin: 0, drillOut: 0 }) });

/** Puts the model where the submarine is, banks it into turns and works its moving parts. */
export const poseSubmarine = defineSystem({
  name: 'poseSubmarine',
  phase: 'view',
  run(world) {
    const { hull, propeller, rudder, fins, drill } = resource(world, Stage).submarine;
    const machinery = resource(world, Machinery);
    const { seconds, elapsed } = world.frame;
    const pose = shownPose(world);

    const bank = -pose.yawRate * (0.1 + 0.016 * pose.speed) + 0.025 * Math.sin(elapsed * 0.9);
    hull.position.set(...pose.position);
    hull.position.y += 0.04 * Math.sin(elapsed * 1.3);
    hull.rotation.set(pose.pitch, -pose.yaw, ease(hull.rotation.z, bank, 0.25, seconds));

    machinery.spin = ease(machinery.spin, IDLE_SPIN + pose.throttle * FULL_SPIN, 0.4, seconds);
    propeller.rotation.z += machinery.spin * seconds;
    rudder.rotation.y = ease(rudder.rotation.y, clamp(pose.yawRate, -1, 1) * FULL_DEFLECTION, 0.1, seconds);
    fins.rotation.x = ease(fins.rotation.x, -clamp(pose.pitchRate + pose.lift, -1, 1) * FULL_DEFLECTION, 0.1, seconds);

    machinery.drillOut = ease(machinery.drillOut, Number(pose.isDrilling), 0.12, seconds);
    drill.scaling.setAll(0.3 + 0.9 * machinery.drillOut);
    drill.position.z = -0.8 - 0.7 * machinery.drillOut;
    drill.rotation.z += machinery.drillOut * FULL_SPIN * seconds;
  },
});
