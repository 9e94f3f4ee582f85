import { sampleNoiseRows } from '../heightfield/noise-rows.js';
import { packPieces } from '../heightfield/piece-file.js';
import { buildLiquid } from '../liquid/mesh/build-liquid.js';
import { adoptMarched, buildChunk } from '../meshing/chunk-mesh.js';
import { buildSlice } from '../sonar/slice.js';
import { packFile } from '../state/file.js';
import type { Terrain } from '../terrain/compile.js';
import type { Grid } from '../terrain/grid.js';

const sampleGrid = (grid: Grid, { sampler }: Terrain) => sampler.sampleGrid(grid);

/** Everything that can be done off the main thread. A job leaves its input as it was, so that it can be redone. */
export const jobs = {
  adoptMarched,
  sampleNoiseRows,
  packPieces,
  buildChunk,
  buildLiquid,
  buildSlice,
  packFile,
  sampleGrid,
};

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

export function runJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  terrain: Terrain,
): Promise<JobResult<Name>> {
  const job = jobs[name] as (input: JobInput<Name>, terrain: Terrain) => JobResult<Name>;
  return new Promise((resolve) => resolve(job(input, terrain)));
}

/** Runs one world's jobs. Results may come in any order. */
export interface Executor {
  /** Where chunks are being made: `gpu`, `workers` or `this thread`. */
  readonly name: string;
  /** Chunks that a GPU has made. */
  readonly gpuChunks?: number;
  /** How many jobs to keep in flight: enough that it never idles, few enough that an urgent one is soon reached. */
  readonly capacity: number;
  /** Whether `run` does the work before it returns. */
  readonly blocks: boolean;
  run<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobResult<Name>>;
  dispose(): Promise<void>;
}

export const inlineExecutor = (terrain: Terrain): Executor => ({
  name: 'this thread',
  capacity: 16,
  blocks: true,
  run: (name, input) => runJob(name, input, terrain),
  dispose: () => Promise.resolve(),
});
