import { AdoptMarched, adoptSamples, BuildChunk, type BuiltChunk, type ChunkJob } from '../meshing/chunk-mesh.js';
import type { Terrain } from '../terrain/compile.js';
import { gridBox } from '../terrain/grid.js';
import { messageOf } from '../validation/parse.js';
import type { Executor, Job } from '../workers/jobs.js';
import { BatchRunner, compilePipelines, type GpuCounts, type Pipelines } from './batch-runner.js';
import { writeProgram } from './program.js';

interface Task {
  readonly job: ChunkJob;
  readonly resolve: (result: BuiltChunk | Promise<BuiltChunk>) => void;
}

/** Generates and meshes untouched chunks on the GPU. All other work, and all work once the GPU fails, goes to `cpu`. */
export class GpuExecutor implements Executor<Terrain> {
  /** Why the GPU is no longer in use, if it is not. */
  failure: string | undefined;
  private readonly idle: BatchRunner[];
  private readonly batchSize: number;
  private readonly waiting: Task[] = [];

  constructor(
    private readonly pipelines: Pipelines,
    private readonly cpu: Executor<Terrain>,
  ) {
    this.idle = [new BatchRunner(pipelines), new BatchRunner(pipelines)];
    this.batchSize = this.idle[0].capacity;
    void pipelines.device.lost.then(({ message }) => this.stop(message || 'the device was lost'));
  }

  get counts(): GpuCounts {
    return this.pipelines.counts;
  }

  get gpuChunks(): number {
    return this.counts.chunks;
  }

  get name(): string {
    return this.failure === undefined ? 'gpu' : this.cpu.name;
  }

  get capacity(): number {
    return this.cpu.capacity + (this.failure === undefined ? 2 * this.batchSize : 0);
  }

  get blocks(): boolean {
    return this.cpu.blocks;
  }

  private canTake({ base, pending, grid }: ChunkJob): boolean {
    return (
      this.failure === undefined &&
      !base &&
      pending.indices.length === 0 &&
      this.pipelines.program.covers(gridBox(grid))
    );
  }

  run<Input, Result>(job: Job<Input, Result, Terrain>, input: Input): Promise<Result> {
    if (job.name !== BuildChunk.name || !this.canTake(input as ChunkJob)) return this.cpu.run(job, input);
    return new Promise<BuiltChunk>((resolve) => {
      // Jobs come in bursts, and one dispatch should take a whole burst.
      if (this.waiting.push({ job: input as ChunkJob, resolve }) === 1) setTimeout(() => this.flush());
    }) as Promise<Result>;
  }

  private flush(): void {
    if (this.failure !== undefined) {
      for (const { job, resolve } of this.waiting.splice(0)) resolve(this.cpu.run(BuildChunk, job));
    }
    while (this.waiting.length > 0 && this.idle.length > 0)
      void this.runBatch(this.idle.pop()!, this.waiting.splice(0, this.batchSize));
  }

  private async runBatch(runner: BatchRunner, tasks: Task[]): Promise<void> {
    try {
      const results = await runner.march(tasks.map(({ job }) => job.grid));
      tasks.forEach(({ job, resolve }, n) => {
        const marched = { ...results[n], grid: job.grid, position: job.position, isDrawn: job.isDrawn };
        // Materials, and a coarse mesh's normals, are too much for this thread.
        resolve(marched.indices.length > 0 ? this.cpu.run(AdoptMarched, marched) : adoptSamples(marched));
      });
      this.idle.push(runner);
    } catch (error) {
      this.waiting.unshift(...tasks);
      this.stop(messageOf(error));
    }
    this.flush();
  }

  /** Leaves all work to `cpu` from now on. */
  stop(reason: string): void {
    this.failure ??= reason;
    this.pipelines.device.destroy();
    this.flush();
  }

  dispose(): Promise<void> {
    this.stop('the world was disposed');
    return this.cpu.dispose();
  }
}

/** Rejects, with the reason, if the terrain has no GPU form or its shader cannot be used. */
export async function createGpuExecutor(
  adapter: GPUAdapter,
  terrain: Terrain,
  cpu: Executor<Terrain>,
): Promise<GpuExecutor> {
  const program = writeProgram(terrain);
  if (!program)
    throw new Error(
      'this terrain has a function, a heightfield, a heightmap or a plugin’s node, which have no GPU form',
    );
  const device = await adapter.requestDevice();
  try {
    return new GpuExecutor(await compilePipelines(device, program), cpu);
  } catch (error) {
    device.destroy();
    throw error;
  }
}
