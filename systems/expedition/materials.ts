import { defineMaterial } from '../public.js';

/** What an expedition adds to the built-in materials. Crust and fire ice are not meant to be drilled. */
export const materials = [
  defineMaterial({ name: 'quartz', colour: '#CFC9BE', hardness: 4 }),
  defineMaterial({ name: 'flint', colour: '#4A4F5E', hardness: 14 }),
  defineMaterial({ name: 'cobalt', colour: '#4A6BFF', glow: 0.25, hardness: 3 }),
  defineMaterial({ name: 'crust', colour: '#B0568C', glow: 0.05, hardness: 1000 }),
  defineMaterial({ name: 'fire ice', colour: '#CFF4FF', glow: 0.2, hardness: 1000 }),
];
