import { defineResource } from '../../src/ecs/index.js';

/** What is drawn only for show. */
export const Effects = defineResource({
  name: 'effects',
  saved: false,
  create: () => ({
    /** Shafts of light cover much of the picture several times over, so the lowest qualities go without. */
    hasShafts: true,
    /** While it matches, caustics, waves, shafts and marine snow stand still. */
    reducedMotion:
      typeof matchMedia === 'undefined' ? { matches: false } : matchMedia('(prefers-reduced-motion: reduce)'),
  }),
});
