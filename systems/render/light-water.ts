import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { BaseTerrain } from '../../components/terrain.js';
import { defineResource, defineSystem, resource, type World } from '../../src/ecs/index.js';
import { subtract, type Vec3 } from '../../src/math/vector.js';
import { eyeOf, rockAlong } from './camera.js';
import { Effects } from './effects.js';
import { Fog } from './fog.js';
import { waterAtHeight } from './light-depths.js';
import { SUN } from './materials/shadow-map.js';
import { linearColour, PATTERN_PERIOD, screenColour, TIME_PERIOD } from './materials/water.js';
import { SHAFT_DEPTH } from './models/light-shafts.js';
import { directionOf, ease, focusOf } from './pose.js';
import { Stage } from './stage.js';

/** Linear strengths, chosen by eye. The lamp outshines the sun only nearby. */
const SUN_STRENGTH = 1.35;
const AMBIENT_STRENGTH = 0.3;
const LAMP_STRENGTH = 2.1;
/** Shares of half the look's cone: how far each beam turns outward, and half its width. */
const BEAM_SPLAY = 0.5;
const BEAM_WIDTH = 0.36;

/** The cap on haze over visibility. Above it, the fog at the edge of the view would look like a wall. */
const MOST_CLARITY = 2;

/** One of these is tested each frame, to learn how much of the sky is hidden. */
const SKY_RAYS = [directionOf(0, Math.PI / 2), ...[0, 1, 2, 3, 4, 5].map((i) => directionOf((i * Math.PI) / 3, 0.85))];
/** Metres. Longer rays reach rock that the simulation has not sampled, and sampling it costs a hitch. */
const SKY_RAY_LENGTH = 15;

const SkyOcclusion = defineResource({
  name: 'skyOcclusion',
  saved: false,
  create: () => ({ blocked: SKY_RAYS.map(() => 0), next: 0, share: 0 }),
});

/** 0 under open sky, 1 deep in a cave. It dims all daylight, where a shadow takes only the sun's. */
function updateSkyOcclusion(world: World, position: Vec3): number {
  const occlusion = resource(world, SkyOcclusion);
  occlusion.blocked[occlusion.next] = rockAlong(world, position, SKY_RAYS[occlusion.next], SKY_RAY_LENGTH) ? 1 : 0;
  occlusion.next = (occlusion.next + 1) % SKY_RAYS.length;
  const blocked = occlusion.blocked.reduce((sum, hit) => sum + hit) / SKY_RAYS.length;
  return (occlusion.share = ease(occlusion.share, blocked * blocked, 0.7, world.frame.seconds));
}

/** Tells the shaders of this frame's fog, daylight and sea level, and the colour of lamps. */
export const lightWater = defineSystem({
  name: 'lightWater',
  phase: 'view',
  after: ['drawFogIn'],
  run(world) {
    const { look, water, rock, shafts } = resource(world, Stage);
    const { uniforms } = water;
    const focus = focusOf(world);
    const eye = eyeOf(world);

    const { hasSunEffects, isLean, reducedMotion } = resource(world, Effects);
    water.setLean(isLean);
    const { visibility } = resource(world, Fog);
    const around = waterAtHeight(look, eye[1]);
    uniforms.haze.x = Math.min(around.haze / visibility, MOST_CLARITY);

    const height = eye[1] - look.daylightHeight;
    const occlusion = updateSkyOcclusion(world, focus.position);
    const shade = new Vector3(1 - 0.65 * occlusion, 1 - 0.5 * occlusion, 1 - 0.35 * occlusion);
    around.level.multiplyToRef(shade, uniforms.waterLevel);
    around.above.multiplyToRef(shade, uniforms.waterAbove);
    around.below.multiplyToRef(shade, uniforms.waterBelow);
    linearColour(look.sunlight).scaleToRef(SUN_STRENGTH, uniforms.sunColour);
    screenColour(look.fogAbove).scaleToRef(AMBIENT_STRENGTH, uniforms.ambientColour);
    uniforms.sunDirection.set(...SUN);
    uniforms.daylight.set(height, 1 / look.daylightDepth, occlusion);

    // As if the eye had adjusted to the dark.
    const darkness = 1 - around.daylight * (1 - occlusion);
    linearColour(look.headlight).scaleToRef(LAMP_STRENGTH * (0.45 + 2.1 * darkness), uniforms.lampColour);
    uniforms.haze.y = darkness * darkness;
    uniforms.focus.set(...subtract(focus.position, eye));

    const cone = (look.headlightAngle * Math.PI) / 360;
    uniforms.beams.set(Math.cos(BEAM_SPLAY * cone), Math.sin(BEAM_SPLAY * cone), Math.cos(BEAM_WIDTH * cone));
    const cycle = reducedMotion.matches ? 0 : (world.frame.elapsed / TIME_PERIOD) % 1;
    uniforms.conditions.set(1 / visibility, cycle, Math.cos(cone), look.caustics);
    uniforms.wrappedEye.set(eye[0] % PATTERN_PERIOD, eye[1] % PATTERN_PERIOD, eye[2] % PATTERN_PERIOD);
    rock.setEye(eye);

    const depth = (resource(world, BaseTerrain).seaLevel ?? Infinity) - eye[1];
    const hasSurface = depth < Infinity;
    uniforms.seaSurface.set(hasSurface ? depth : 0, Number(hasSurface), 0);
    shafts.setEnabled(hasSunEffects && depth > 0 && depth < SHAFT_DEPTH);
  },
});
