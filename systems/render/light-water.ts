import { defineResource, defineSystem, resource, type World } from '../../src/ecs/index.js';
import type { Vec3 } from '../../src/math/vector.js';
import { eyeOf, rockAlong } from './camera.js';
import { Effects } from './effects.js';
import { Fog } from './fog.js';
import { directionOf, ease, focusOf } from './pose.js';
import { Stage } from './stage.js';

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
    const { water, rock } = resource(world, Stage);
    const { isLean, reducedMotion } = resource(world, Effects);
    const focus = focusOf(world).position;
    const eye = eyeOf(world);

    water.setLean(isLean);
    water.update({
      eye,
      focus,
      visibility: resource(world, Fog).visibility,
      seconds: reducedMotion.matches ? 0 : world.frame.elapsed,
      occlusion: updateSkyOcclusion(world, focus),
    });
    rock.setEye(eye);
  },
});
