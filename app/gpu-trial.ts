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

/** Milliseconds a chunk, from asking to having the meshes. The jobs are run once untimed first. */
export async function timeExecutor(executor: Executor<Terrain>, jobs: readonly ChunkJob[]): Promise<number> {
  const runAll = () => Promise.all(jobs.map((job) => executor.run(BuildChunk, job)));
  await runAll();
  const start = performance.now();
  await runAll();
  return (performance.now() - start) / jobs.length;
}
