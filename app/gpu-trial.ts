import { EditLog } from '../src/edits/log.js';
import { boxAround, forEachCell } from '../src/math/box.js';
import { add, type ReadonlyVec3 } from '../src/math/vector.js';
import { BuildChunk, type ChunkJob } from '../src/meshing/chunk-mesh.js';
import type { Terrain } from '../src/terrain/compile.js';
import { CHUNK_CELLS, chunkGrid } from '../src/terrain/grid.js';
import type { Executor } from '../src/workers/jobs.js';

/** Jobs for the untouched full-detail chunks of three layers around a point, `reach` chunks each way. */
export function trialJobs(center: ReadonlyVec3, reach: number): ChunkJob[] {
  const log = new EditLog();
  const { min, max } = boxAround(center, reach * CHUNK_CELLS);
  const level = (corner: ReadonlyVec3, rise: number) => add([corner[0], center[1], corner[2]], [0, rise, 0]);
  const jobs: ChunkJob[] = [];
  forEachCell({ min: level(min, -CHUNK_CELLS), max: level(max, CHUNK_CELLS) }, CHUNK_CELLS, (...at) => {
    jobs.push({ grid: chunkGrid(at, 0), base: undefined, pending: log.pack([]), position: log.position });
  });
  return jobs;
}

/** Workers take a few rounds to start and to optimise their code. */
const ROUNDS = 5;

/** Milliseconds a chunk, from asking to having the meshes, in the best round. */
export async function timeExecutor(executor: Executor<Terrain>, jobs: readonly ChunkJob[]): Promise<number> {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await Promise.all(jobs.map((job) => executor.run(BuildChunk, job)));
    best = Math.min(best, performance.now() - start);
  }
  return best / jobs.length;
}
