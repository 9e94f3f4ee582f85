import { defineResource, defineSystem, resource, type World } from '../../../src/ecs/index.js';
import { along, clamp, distance, length, normalize, scale, type Vec3 } from '../../../src/math/vector.js';
import { preferencesOf } from '../../input/preferences.js';
import { BOOM_LENGTH, CameraRig, followedPlayer, Framing, rockAlong } from '../../render/camera.js';
import { Effects } from '../../render/effects.js';
import { directionOf, ease, shownPose, turnBetween } from '../../render/pose.js';
import { Stage } from '../../render/stage.js';

/** Radians by which the boom is raised above the line astern, and swung to the side. */
interface BoomAngle {
  readonly raise: number;
  readonly swing: number;
}
/** High enough that all from 5 m beyond the nose shows over the hull. */
const HIGH: BoomAngle = { raise: 0.45, swing: 0 };
const LOW: BoomAngle = { raise: 0.3, swing: 0 };
const TUNNEL: BoomAngle = { raise: 0.17, swing: 0 };
/** For when rock stands close astern, the least disorienting first. */
const FALLBACKS: readonly BoomAngle[] = [
  [0.75, 0],
  [-0.3, 0],
  [0.3, 0.7],
  [0.3, -0.7],
  [1.3, 0],
  [0.3, 1.5],
  [0.3, -1.5],
].map(([raise, swing]) => ({ raise, swing }));
/** The share of the boom that shows the player and some way ahead. */
const ROOMY = 0.5;
/** Seconds between choices of angle. */
const CHOOSING_GAP = 0.15;
/** Metres in a frame: more than a submarine can travel, so a teleport. */
const JUMP = 8;
/** Radians: short of upright, where the picture would turn over. */
const STEEPEST = 1.5;
/** Metres kept between the camera and rock. The near plane's corners lie about 0.35 m from the eye. */
const CLEARANCE = 0.6;

const Boom = defineResource({
  name: 'boom',
  saved: false,
  create(world) {
    const { yaw, pitch, position } = shownPose(world);
    return { yaw, pitch, ...HIGH, length: BOOM_LENGTH, speed: 0, angle: HIGH, sinceChoice: 0, pivot: position };
  },
});

type Heading = Record<'yaw' | 'pitch', number>;

const headingFrom = ({ yaw, pitch }: Heading, { raise, swing }: BoomAngle): Heading => ({
  yaw: yaw + swing,
  pitch: clamp(pitch - raise, -STEEPEST, STEEPEST),
});

/** Metres of the boom that are clear of rock, by a thin bundle of rays: one alone would let the camera graze. */
function clearLength(world: World, from: Vec3, { yaw, pitch }: Heading): number {
  const { boom } = resource(world, CameraRig);
  const tip = scale(directionOf(yaw, pitch), -(boom + CLEARANCE));
  const sides = [directionOf(yaw + Math.PI / 2, 0), directionOf(yaw, pitch + Math.PI / 2)];
  const rays = [tip, ...sides.flatMap((side) => [along(tip, side, CLEARANCE), along(tip, side, -CLEARANCE)])];
  const reaches = rays.map((ray) => rockAlong(world, from, normalize(ray), length(ray))?.distance ?? Infinity);
  return clamp(Math.min(...reaches) - CLEARANCE, 0, boom);
}

function chooseAngle(world: World, from: Vec3, heading: Heading): BoomAngle {
  const roomAt = (angle: BoomAngle) => clearLength(world, from, headingFrom(heading, angle));
  const { boom } = resource(world, CameraRig);
  const open = [HIGH, LOW].find((angle) => roomAt(angle) === boom);
  return open ?? [TUNNEL, ...FALLBACKS].find((angle) => roomAt(angle) >= ROOMY * boom) ?? TUNNEL;
}

/** Puts the camera in the cockpit, or swings it behind on a boom, which rock shortens at once and which grows slowly. */
export const followCamera = defineSystem({
  name: 'followCamera',
  phase: 'view',
  run(world) {
    if (followedPlayer(world) === undefined) return;
    const camera = resource(world, Stage).playerCamera;
    const boom = resource(world, Boom);
    const { seconds } = world.frame;
    const [pose, rig] = [shownPose(world), resource(world, CameraRig)];
    pose.position[1] += rig.rise;

    boom.yaw = ease(boom.yaw, boom.yaw + turnBetween(boom.yaw, pose.yaw), 0.25, seconds);
    boom.pitch = ease(boom.pitch, pose.pitch * 0.85, 0.25, seconds);
    boom.speed = ease(boom.speed, pose.speed, 0.6, seconds);
    camera.fov = resource(world, Effects).reducedMotion.matches ? 1 : 1 + 0.008 * boom.speed;

    if (preferencesOf(world).camera === 'cockpit') {
      camera.position.set(...along(pose.position, pose.forward, rig.ahead));
      camera.rotation.set(pose.pitch, -pose.yaw, 0);
      return;
    }

    // After a teleport there is nothing to ease from.
    const settling = distance(pose.position, boom.pivot) > JUMP ? Infinity : seconds;
    boom.pivot = pose.position;
    boom.sinceChoice += settling;
    if (boom.sinceChoice >= CHOOSING_GAP) {
      boom.angle = chooseAngle(world, pose.position, boom);
      boom.sinceChoice = 0;
    }
    boom.raise = ease(boom.raise, boom.angle.raise, 0.5, settling);
    boom.swing = ease(boom.swing, boom.angle.swing, 0.5, settling);

    const { yaw, pitch } = headingFrom(boom, boom);
    const clear = clearLength(world, pose.position, { yaw, pitch });
    boom.length = Math.min(clear, ease(boom.length, clear, 0.5, settling));
    camera.position.set(...along(pose.position, directionOf(yaw, pitch), -boom.length));
    const lowness = (LOW.raise - boom.raise) / (LOW.raise - TUNNEL.raise);
    const nearness = (1 - boom.length / rig.boom) / (1 - ROOMY);
    resource(world, Framing).hidesAim = clamp(2 * Math.max(lowness, nearness) - 1, 0, 1);
    // Looking over the hull leaves the middle of the picture for what lies ahead.
    camera.rotation.set(pitch + 0.68 * Math.min(boom.raise, HIGH.raise), -yaw, 0);
  },
});
