import { hasSpareTime, type BudgetedTask } from '../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, resource } from '../../src/ecs/index.js';
import { along, distance, subtract, type Vec3 } from '../../src/math/vector.js';
import { eyeOf } from './camera.js';
import { Effects } from './effects.js';
import { daylightAtHeight } from './light-depths.js';
import { shadowMiddleNear } from './materials/shadow-map.js';
import { focusOf } from './pose.js';
import { Stage } from './stage.js';

/** Seconds between drawings of the map: the longest that a shadow lags behind digging. */
const REDRAW_SECONDS = 0.4;
/** Metres ahead of the focus at which the map is centred, and that this may move before it is drawn early. */
const LEAD = 24;
const SLACK = 24;
/** With a smaller share of daylight than this, no shadow would show. */
const LEAST_DAYLIGHT = 0.05;

const redrawing: BudgetedTask = { share: 0.04 };

const Shadows = defineResource({
  name: 'shadows',
  saved: false,
  create: () => ({ middle: undefined as Vec3 | undefined, age: 0 }),
});

/** Keeps the map of the rock's shadows fresh, and tells the shaders where it lies. */
export const lightShadows = defineSystem({
  name: 'lightShadows',
  phase: 'view',
  after: ['followCamera'],
  run(world) {
    const { look, water, rock } = resource(world, Stage);
    const { shadowMiddle } = water.uniforms;
    const shadows = resource(world, Shadows);
    const { seconds } = world.frame;
    const eye = eyeOf(world);
    if (!resource(world, Effects).hasSunEffects || daylightAtHeight(look, eye[1]) < LEAST_DAYLIGHT) {
      shadowMiddle.w = 0;
      shadows.middle = undefined;
      return;
    }

    const { position, forward } = focusOf(world);
    const wanted = shadowMiddleNear(along(position, forward, LEAD));
    shadows.age += seconds || REDRAW_SECONDS;
    const isDue = !shadows.middle || shadows.age >= REDRAW_SECONDS || distance(wanted, shadows.middle) > SLACK;
    if (isDue && hasSpareTime(world, redrawing)) {
      const chunks = [...rock.meshes].filter((mesh) => mesh.isEnabled(false));
      if (water.shadowMap.draw(chunks, wanted)) Object.assign(shadows, { middle: wanted, age: 0 });
    }
    if (shadows.middle) shadowMiddle.set(...subtract(shadows.middle, eye), 1);
  },
});
