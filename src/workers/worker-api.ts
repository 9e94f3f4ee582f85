import { transfer } from 'comlink';
import { compileTerrain, type ResolvedRecipe, type Terrain } from '../terrain/compile.js';
import { runJob, type JobInput, type JobName } from './jobs.js';

/** What a worker needs to rebuild a terrain. One that is not portable arrives as its scale alone. */
export interface TerrainDescription {
  readonly seed: number;
  readonly recipe: ResolvedRecipe;
  readonly stepsPerMetre: number;
  readonly baked: readonly Uint16Array[];
}

export const describeTerrain = ({ seed, recipe, stepsPerMetre, isPortable, baked }: Terrain): TerrainDescription => ({
  seed,
  recipe: isPortable ? recipe : { ...recipe, density: 0 },
  stepsPerMetre,
  baked: isPortable ? baked : [],
});

function buffersIn(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (typeof value === 'object' && value !== null) for (const part of Object.values(value)) buffersIn(part, found);
  return found;
}

/** A worker serves one world for its whole life. */
export function createWorkerApi() {
  let terrain: Terrain;
  return {
    configure({ seed, recipe, stepsPerMetre, baked }: TerrainDescription): void {
      terrain = { ...compileTerrain(recipe, seed, { baked }), stepsPerMetre };
    },
    async run(name: JobName, input: JobInput<JobName>) {
      const result = await runJob(name, input, terrain);
      return transfer(result, [...buffersIn(result)]);
    },
  };
}

export type WorkerApi = ReturnType<typeof createWorkerApi>;
