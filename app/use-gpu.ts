import { positionOf } from '../components/pose.js';
import { BaseTerrain } from '../components/terrain.js';
import { Workers } from '../components/workers.js';
import { resource, setResource, type World } from '../src/ecs/index.js';
import { createGpuExecutor, type GpuExecutor } from '../src/gpu/executor.js';
import type { Terrain } from '../src/terrain/compile.js';
import { messageOf } from '../src/validation/parse.js';
import type { Executor } from '../src/workers/jobs.js';
import { timeExecutor, trialJobs } from './gpu-trial.js';

/** The GPU also draws, and the workers may be busy during the trial, so it must win clearly. */
const REQUIRED_LEAD = 2;

async function isFaster(world: World, gpu: GpuExecutor, cpu: Executor<Terrain>): Promise<boolean> {
  const jobs = trialJobs(positionOf(world), 1);
  const lead = (await timeExecutor(cpu, jobs)) / (await timeExecutor(gpu, jobs));
  gpu.counts.chunks = 0;
  return gpu.failure === undefined && lead >= REQUIRED_LEAD;
}

/**
 * Moves a world's generating and meshing to the GPU: if `isForced`, wherever there is WebGPU; otherwise only on a
 * hardware adapter that wins a short trial.
 */
export async function useGpu(world: World, isForced: boolean, signal: AbortSignal): Promise<void> {
  let gpu: GpuExecutor | undefined;
  try {
    const [terrain, cpu] = [resource(world, BaseTerrain), resource(world, Workers)];
    const adapter = await navigator.gpu?.requestAdapter();
    if (!adapter || (adapter.info.isFallbackAdapter && !isForced)) return;
    gpu = await createGpuExecutor(adapter, terrain, cpu);
    if (!isForced && !(await isFaster(world, gpu, cpu))) throw new Error('the workers are about as fast');
    signal.throwIfAborted();
    setResource(world, Workers, gpu);
  } catch (error) {
    gpu?.stop(messageOf(error));
  }
}
