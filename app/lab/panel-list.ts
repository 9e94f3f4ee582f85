import type { ComponentType } from 'preact';

export interface LabPanel {
  /** The URL's hash. */
  name: string;
  title: string;
  load(): Promise<{ default: ComponentType }>;
}

/** In the order of their tabs. Each is downloaded when it is first shown. */
export const PANELS: readonly LabPanel[] = [
  { name: 'field', title: 'Field', load: () => import('./panels/field.js') },
  { name: 'cube', title: 'One cube', load: () => import('./panels/cube.js') },
  { name: 'squares', title: 'Squares', load: () => import('./panels/squares.js') },
  { name: 'tiles', title: 'Tiles', load: () => import('./panels/tiles.js') },
  { name: 'recipe', title: 'Recipe', load: () => import('./panels/recipe.js') },
  { name: 'build', title: 'Build', load: () => import('./panels/build.js') },
  { name: 'gpu', title: 'GPU', load: () => import('./panels/gpu.js') },
];
