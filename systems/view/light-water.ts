import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { HULL_RADIUS } from '../../components/submarine.js';
import { defineResource, defineSystem, resource, type World } from '../../src/ecs/index.js';
import { along, normalize, subtract, type Vec3 } from '../../src/math/vector.js';
import { raycast } from '../actions/raycast.js';
import { Fog } from './draw-fog-in.js';
import { linearColour, PATTERN_PERIOD, screenColour, TIME_PERIOD } from './materials/water.js';
import { directionOf, ease, shownPose } from './pose.js';
import { Stage } from './stage.js';

const SUN = normalize([0.5, 1, 0.12]);
/** Linear strengths, chosen by eye. The lamp outshines the sun only nearby. */
const SUN_STRENGTH = 1.35;
const AMBIENT_STRENGTH = 0.3;
const LAMP_STRENGTH = 2.1;
/** The lamp dips by this many radians, to light the seabed from level flight. */
const LAMP_DIP = 0.1;

/** Any clearer, and the fog that hides the edge of the view would stand like a wall. */
const MOST_CLARITY = 2;

/** One of these is tested each frame, to learn how much of the sky is hidden. */
const SKY_RAYS = [directionOf(0, Math.PI / 2), ...[0, 1, 2, 3, 4, 5].map((i) => directionOf((i * Math.PI) / 3, 0.85))];
/** Metres. Longer rays reach rock that the simulation has not sampled, and sampling it costs a hitch. */
const SKY_RAY_LENGTH = 15;

const Shelter = defineResource({
  name: 'shelter',
  saved: false,
  create: () => ({ roofed: SKY_RAYS.map(() => 0), next: 0, share: 0 }),
});

/** 0 under open sky, 1 deep in a cave. It stands in for shadows, which a software renderer cannot afford. */
function senseShelter(world: World, position: Vec3): number {
  const shelter = resource(world, Shelter);
  shelter.roofed[shelter.next] = raycast(world, position, SKY_RAYS[shelter.next], SKY_RAY_LENGTH) ? 1 : 0;
  shelter.next = (shelter.next + 1) % SKY_RAYS.length;
  const roofed = shelter.roofed.reduce((sum, hit) => sum + hit) / SKY_RAYS.length;
  return (shelter.share = ease(shelter.share, roofed * roofed, 0.7, world.frame.seconds));
}

/** Tells the shaders of this frame's fog, daylight and headlight. */
export const lightWater = defineSystem({
  name: 'lightWater',
  phase: 'view',
  after: ['drawFogIn'],
  run(world) {
    const { camera, look, water, rock } = resource(world, Stage);
    const { uniforms } = water;
    const pose = shownPose(world);
    const eye = camera.position.asArray();

    const { visibility } = resource(world, Fog);
    uniforms.haze.x = Math.min(look.haze / visibility, MOST_CLARITY);

    const height = eye[1] - look.daylightHeight;
    const shelter = senseShelter(world, pose.position);
    const daylight = Math.exp(Math.min(0, height) / look.daylightDepth) * (1 - 0.6 * shelter);
    // Water loses its red first and its blue last, and never goes quite black.
    const dimming = new Vector3(daylight ** 1.2, 0.06 + 0.94 * daylight ** 0.8, 0.14 + 0.86 * daylight ** 0.55);
    screenColour(look.fog).multiplyToRef(dimming, uniforms.waterLevel);
    screenColour(look.fogAbove).multiplyToRef(dimming, uniforms.waterAbove);
    screenColour(look.fogBelow).multiplyToRef(dimming, uniforms.waterBelow);
    linearColour(look.sunlight).scaleToRef(SUN_STRENGTH, uniforms.sunColour);
    screenColour(look.fogAbove).scaleToRef(AMBIENT_STRENGTH, uniforms.ambientColour);
    uniforms.sunDirection.set(...SUN);
    uniforms.daylight.set(height, 1 / look.daylightDepth, shelter);

    // As if the eye had adjusted to the dark.
    linearColour(look.headlight).scaleToRef(LAMP_STRENGTH * (1 + shelter), uniforms.lampColour);
    uniforms.lampPosition.set(...subtract(along(pose.position, pose.forward, HULL_RADIUS - 0.1), eye));
    uniforms.lampDirection.set(...directionOf(pose.yaw, pose.pitch - LAMP_DIP));
    uniforms.hullPosition.set(...subtract(pose.position, eye));

    const cone = Math.cos((look.headlightAngle * Math.PI) / 360);
    uniforms.conditions.set(1 / visibility, (world.frame.elapsed / TIME_PERIOD) % 1, cone, look.caustics);
    uniforms.wrappedEye.set(eye[0] % PATTERN_PERIOD, eye[1] % PATTERN_PERIOD, eye[2] % PATTERN_PERIOD);
    rock.seeFrom(eye);
  },
});
