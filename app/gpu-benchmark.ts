import { createGpuExecutor } from '../src/gpu/executor.js';
import { compileTerrain } from '../src/terrain/compile.js';
import type { PresetName } from '../src/terrain/presets.js';
import { inlineExecutor } from '../src/workers/jobs.js';
import { timeExecutor, trialJobs } from './gpu-trial.js';
import { createExecutor } from './workers/executor.js';

export interface GpuBenchmark {
  readonly adapter: string;
  /** If so, `gpu` says nothing about any GPU. */
  readonly isSoftware: boolean;
  readonly chunks: number;
  readonly workerCount: number;
  /** Milliseconds a chunk, read-back included. */
  readonly oneThread: number;
  readonly workers: number;
  readonly gpu: number;
  readonly dispatchesPerChunk: number;
  readonly bytesPerChunk: number;
}

/** Times the same chunks on this thread, on workers and on the GPU. It runs in a browser. */
export async function benchmarkGpu(preset: PresetName): Promise<GpuBenchmark> {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) throw new Error('This browser offers no WebGPU adapter.');
  const { vendor, architecture, isFallbackAdapter } = adapter.info;
  const terrain = compileTerrain(preset, 1);
  const workerCount = Math.min(4, navigator.hardwareConcurrency);
  const pool = createExecutor(terrain, workerCount);
  const gpu = await createGpuExecutor(adapter, terrain, pool);
  try {
    const jobs = trialJobs([0, preset === 'ocean' ? -40 : 16, 0], isFallbackAdapter ? 1 : 3);
    const times = {
      oneThread: await timeExecutor(inlineExecutor(terrain), jobs),
      workers: await timeExecutor(pool, jobs),
      gpu: await timeExecutor(gpu, jobs),
    };
    if (gpu.failure !== undefined) throw new Error(`The GPU failed: ${gpu.failure}`);
    const { chunks, dispatches, bytesRead } = gpu.counts;
    return {
      adapter: `${vendor} ${architecture}`,
      isSoftware: isFallbackAdapter,
      chunks: jobs.length,
      workerCount,
      ...times,
      dispatchesPerChunk: dispatches / chunks,
      bytesPerChunk: bytesRead / chunks,
    };
  } finally {
    await gpu.dispose();
  }
}
