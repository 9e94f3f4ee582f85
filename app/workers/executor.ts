import { spawnThread } from '#spawn-worker';
import type { Terrain } from '../../src/terrain/compile.js';
import { serializeTerrain } from '../../src/terrain/for-workers.js';
import { inlineExecutor, type Executor } from '../../src/workers/jobs.js';
import { WorkerPool } from '../../src/workers/pool.js';

/** With 0 workers, jobs run on this thread. */
export function createExecutor(terrain: Terrain, workers: number): Executor<Terrain> {
  const inline = inlineExecutor(terrain);
  return workers > 0 ? new WorkerPool(workers, serializeTerrain(terrain), spawnThread, inline) : inline;
}
