import { defineResource, defineSystem, resource, type World } from '../../../src/ecs/index.js';
import { along, clamp, distance, length, normalize, scale, type Vec3 } from '../../../src/math/vector.js';
import { preferencesOf } from '../../input/preferences.js';
import { Effects } from '../../render/effects.js';
import { directionOf, ease, shownPose, turnBetween } from '../../render/pose.js';
import { Stage } from '../../render/stage.js';
import { raycast } from '../../terrain/queries.js';

/** Metres from the submarine to the camera, in open water. */
export const BOOM_LENGTH = 9;
/** Radians by which the boom is raised above the submarine's wake, and swung to its side. */
interface Perch {
  readonly raise: number;
  readonly swing: number;
}
const HIGH: Perch = { raise: 0.3, swing: 0 };
const TUNNEL: Perch = { raise: 0.17, swing: 0 };
/** For when rock stands close astern, the least disorienting first. */
const ESCAPES: readonly Perch[] = [
  [0.75, 0],
  [-0.3, 0],
  [0.3, 0.7],
  [0.3, -0.7],
  [1.3, 0],
  [0.3, 1.5],
  [0.3, -1.5],
].map(([raise, swing]) => ({ raise, swing }));
/** Metres of boom that show the hull and some way ahead. */
const ROOMY_LENGTH = 4.5;
/** Seconds between choices of perch. */
const CHOOSING_GAP = 0.15;
/** Metres in a frame: more than the submarine can travel, so a teleport. */
const JUMP = 8;
/** Radians: short of upright, where the picture would turn over. */
const STEEPEST = 1.5;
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
    const { yaw, pitch, position } = shownPose(world);
    return { yaw, pitch, ...HIGH, length: BOOM_LENGTH, speed: 0, perch: HIGH, sinceChoice: 0, foot: position };
  },
});

type Heading = Record<'yaw' | 'pitch', number>;

const headingFrom = ({ yaw, pitch }: Heading, { raise, swing }: Perch): Heading => ({
  yaw: yaw + swing,
  pitch: clamp(pitch - raise, -STEEPEST, STEEPEST),
});

/** Metres of the boom that are clear of rock, by a thin bundle of rays: one alone would let the camera graze. */
function clearLength(world: World, from: Vec3, { yaw, pitch }: Heading): number {
  const tip = scale(directionOf(yaw, pitch), -(BOOM_LENGTH + CLEARANCE));
  const sides = [directionOf(yaw + Math.PI / 2, 0), directionOf(yaw, pitch + Math.PI / 2)];
  const rays = [tip, ...sides.flatMap((side) => [along(tip, side, CLEARANCE), along(tip, side, -CLEARANCE)])];
  const reaches = rays.map((ray) => raycast(world, from, normalize(ray), length(ray))?.distance ?? Infinity);
  return clamp(Math.min(...reaches) - CLEARANCE, 0, BOOM_LENGTH);
}

function choosePerch(world: World, from: Vec3, heading: Heading): Perch {
  const roomAt = (perch: Perch) => clearLength(world, from, headingFrom(heading, perch));
  if (roomAt(HIGH) === BOOM_LENGTH) return HIGH;
  return [TUNNEL, ...ESCAPES].find((perch) => roomAt(perch) >= ROOMY_LENGTH) ?? TUNNEL;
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
    camera.fov = resource(world, Effects).reducedMotion.matches ? 1 : 1 + 0.008 * boom.speed;

    if (preferencesOf(world).camera === 'cockpit') {
      camera.position.set(...along(pose.position, pose.forward, EYE_AHEAD));
      camera.rotation.set(pose.pitch, -pose.yaw, 0);
      submarine.hull.setEnabled(false);
      return;
    }

    // After a teleport there is nothing to ease from.
    const settling = distance(pose.position, boom.foot) > JUMP ? Infinity : seconds;
    boom.foot = pose.position;
    boom.sinceChoice += settling;
    if (boom.sinceChoice >= CHOOSING_GAP) {
      boom.perch = choosePerch(world, pose.position, boom);
      boom.sinceChoice = 0;
    }
    boom.raise = ease(boom.raise, boom.perch.raise, 0.5, settling);
    boom.swing = ease(boom.swing, boom.perch.swing, 0.5, settling);

    const { yaw, pitch } = headingFrom(boom, boom);
    const clear = clearLength(world, pose.position, { yaw, pitch });
    boom.length = Math.min(clear, ease(boom.length, clear, 0.5, settling));
    camera.position.set(...along(pose.position, directionOf(yaw, pitch), -boom.length));
    // Looking over the hull leaves the middle of the picture for what lies ahead.
    camera.rotation.set(pitch + 0.62 * Math.min(boom.raise, HIGH.raise), -yaw, 0);
    submarine.hull.setEnabled(boom.length > HULL_HIDING_LENGTH);
  },
});
