/**
 * Work that can be done off the main thread. Each feature defines its own, and a worker's entry lists them.
 * `Context` is what every job of an executor shares, such as the world's terrain.
 */
export interface Job<Input, Result, Context = unknown> {
  /** A worker finds the job by this. */
  readonly name: string;
  /** It must not change its input, so that it can be retried. */
  readonly run: (input: Input, context: Context) => Result | Promise<Result>;
}

/** Runs one world's jobs. Results may come in any order. */
export interface Executor<Context = unknown> {
  /** Where chunks are being made: `gpu`, `workers` or `this thread`. */
  readonly name: string;
  /** Chunks that a GPU has made. */
  readonly gpuChunks?: number;
  /** How many jobs to keep in flight: enough that it never idles, few enough that an urgent one is soon reached. */
  readonly capacity: number;
  /** Whether `run` does the work before it returns. */
  readonly blocks: boolean;
  run<Input, Result>(job: Job<Input, Result, Context>, input: NoInfer<Input>): Promise<Result>;
  dispose(): Promise<void>;
}

export const inlineExecutor = <Context>(context: Context): Executor<Context> => ({
  name: 'this thread',
  capacity: 16,
  blocks: true,
  run: async (job, input) => job.run(input, context),
  dispose: () => Promise.resolve(),
});
