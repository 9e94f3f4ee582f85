import { defineResource } from '../../src/ecs/index.js';

/** What is drawn only for show. */
export const Effects = defineResource({
  name: 'effects',
  saved: false,
  create: () => ({
    /** The sun's shadows and beams, and contact shading. They cost much on every pixel, so the lowest qualities go without. */
    hasSunEffects: true,
    /** Fading draws a chunk twice with a slower shader, which the lowest qualities do without. */
    hasFades: true,
    /** Simpler shaders, for a software renderer: light and fog at the vertices, a flat sea surface, and none of full/. */
    isLean: false,
    /** While it matches, caustics, waves, shafts and marine snow stand still, and speed does not widen the view. */
    reducedMotion:
      typeof matchMedia === 'undefined' ? { matches: false } : matchMedia('(prefers-reduced-motion: reduce)'),
  }),
});
