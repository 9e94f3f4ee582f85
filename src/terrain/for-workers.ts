import { compileTerrain, type Terrain } from './compile.js';
import type { Grid } from './grid.js';

type SerializedTerrain = Pick<Terrain, 'seed' | 'recipe' | 'stepsPerMetre' | 'baked'>;

/** Plain data that can be posted to a worker. Of a terrain that is not portable, the density is left out. */
export const serializeTerrain = ({ seed, recipe, stepsPerMetre, isPortable, baked }: Terrain): SerializedTerrain => ({
  seed,
  recipe: isPortable ? recipe : { ...recipe, density: 0 },
  stepsPerMetre,
  baked: isPortable ? baked : [],
});

export const deserializeTerrain = ({ seed, recipe, stepsPerMetre, baked }: SerializedTerrain): Terrain => ({
  ...compileTerrain(recipe, seed, { baked }),
  stepsPerMetre,
});

export const SampleGrid = { name: 'sampleGrid', run: (grid: Grid, { sampler }: Terrain) => sampler.sampleGrid(grid) };
