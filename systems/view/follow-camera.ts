import { defineResource, defineSystem, resource, type World } from '../../src/ecs/index.js';
import { along, length, normalize, scale, type Vec3 } from '../../src/math/vector.js';
import { raycast } from '../actions/raycast.js';
import { Devices } from './input/devices.js';
import { directionOf, ease, shownPose, turnBetween } from './pose.js';
import { preferencesOf } from './preferences.js';
import { Stage } from './stage.js';

/** Metres from the submarine to the camera, in open water. */
export const BOOM_LENGTH = 9;
/** Radians by which the boom is raised above the submarine's wake: in the open, and in a tunnel. */
const HIGH_BOOM = 0.3;
const LOW_BOOM = 0.17;
/** Metres kept between the camera and rock. The near plane's corners lie about 0.35 m from the eye. */
const CLEARANCE = 0.6;
/** With a boom shorter than this, in metres, the hull would fill the picture. */
const HULL_HIDING_LENGTH = 2.4;
/** Metres from the middle of the hull to the pilot's eye: within the hull's sphere, and so never in rock. */
const EYE_AHEAD = 0.8;

const Boom = defineResource({
  name: 'boom',
  saved: false,
  create(world) {
    const { yaw, pitch } = shownPose(world);
    return { yaw, pitch, raise: HIGH_BOOM, length: BOOM_LENGTH, speed: 0 };
  },
});

/** The share of the boom that is clear of rock, by a thin bundle of rays: one alone would let the camera graze. */
function clearShare(world: World, from: Vec3, yaw: number, pitch: number): number {
  const tip = scale(directionOf(yaw, pitch), -(BOOM_LENGTH + CLEARANCE));
  const sides = [directionOf(yaw + Math.PI / 2, 0), directionOf(yaw, pitch + Math.PI / 2)];
  const rays = [tip, ...sides.flatMap((side) => [along(tip, side, CLEARANCE), along(tip, side, -CLEARANCE)])];
  const reaches = rays.map((ray) => raycast(world, from, normalize(ray), length(ray))?.distance ?? Infinity);
  return Math.min(1, Math.max(0, Math.min(...reaches) - CLEARANCE) / BOOM_LENGTH);
}

/** Puts the camera in the cockpit, or swings it behind on a boom, which rock shortens at once and which grows slowly. */
export const followCamera = defineSystem({
  name: 'followCamera',
  phase: 'view',
  after: ['poseSubmarine'],
  run(world) {
    const { camera, submarine } = resource(world, Stage);
    const boom = resource(world, Boom);
    const { seconds } = world.frame;
    const pose = shownPose(world);

    boom.yaw = ease(boom.yaw, boom.yaw + turnBetween(boom.yaw, pose.yaw), 0.25, seconds);
    boom.pitch = ease(boom.pitch, pose.pitch * 0.85, 0.25, seconds);
    boom.speed = ease(boom.speed, pose.speed, 0.6, seconds);
    camera.fov = resource(world, Devices).reducesMotion ? 1 : 1 + 0.008 * boom.speed;

    if (preferencesOf(world).camera === 'cockpit') {
      camera.position.set(...along(pose.position, pose.forward, EYE_AHEAD));
      camera.rotation.set(pose.pitch, -pose.yaw, 0);
      submarine.hull.setEnabled(false);
      return;
    }

    const clear = clearShare(world, pose.position, boom.yaw, boom.pitch - boom.raise);
    boom.length = Math.min(clear * BOOM_LENGTH, ease(boom.length, clear * BOOM_LENGTH, 0.5, seconds));
    camera.position.set(...along(pose.position, directionOf(boom.yaw, boom.pitch - boom.raise), -boom.length));
    // Looking over the hull leaves the middle of the picture for what lies ahead.
    camera.rotation.set(boom.pitch - boom.raise * 0.38, -boom.yaw, 0);
    submarine.hull.setEnabled(boom.length > HULL_HIDING_LENGTH);

    const isRoomy = clearShare(world, pose.position, boom.yaw, boom.pitch - HIGH_BOOM) === 1;
    boom.raise = ease(boom.raise, isRoomy ? HIGH_BOOM : LOW_BOOM, 0.5, seconds);
  },
});
