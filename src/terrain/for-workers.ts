import { rebuildTerrain, type Terrain } from './compile.js';
import type { Grid } from './grid.js';

type SerializedTerrain = Pick<Terrain, 'seed' | 'recipe' | 'stepsPerMetre' | 'baked' | 'expressions' | 'materials'>;

/** Plain data that can be posted to a worker. Of a terrain that is not portable, the nodes are left out. */
export const serializeTerrain = ({
  seed,
  recipe,
  stepsPerMetre,
  isPortable,
  baked,
  expressions,
  materials,
}: Terrain): SerializedTerrain => ({
  seed,
  recipe: isPortable ? recipe : { ...recipe, density: 0, materials: [] },
  materials,
  stepsPerMetre,
  baked: isPortable ? baked : [],
  expressions: isPortable ? expressions : [],
});

export const deserializeTerrain = (sent: SerializedTerrain): Terrain => ({
  ...rebuildTerrain(sent),
  stepsPerMetre: sent.stepsPerMetre,
});

export const SampleGrid = { name: 'sampleGrid', run: (grid: Grid, { sampler }: Terrain) => sampler.sampleGrid(grid) };
