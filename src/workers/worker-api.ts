import { transfer } from 'comlink';
import type { Job } from './jobs.js';

/** What a pool calls in a worker. */
export interface WorkerApi<Setup = unknown> {
  /** Called once, before any job. */
  configure(setup: Setup): void;
  run(name: string, input: unknown): Promise<unknown>;
}

function buffersIn(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (typeof value === 'object' && value !== null) for (const part of Object.values(value)) buffersIn(part, found);
  return found;
}

/** `createContext` builds the jobs' context from the plain data that the pool sends. */
export function createWorkerApi<Setup, Context>(
  jobs: readonly Job<never, unknown, Context>[],
  createContext: (setup: Setup) => Context,
): WorkerApi<Setup> {
  let context: Context;
  return {
    configure(setup) {
      context = createContext(setup);
    },
    async run(name, input) {
      const job = jobs.find((each) => each.name === name);
      if (!job) throw new Error(`the worker's entry does not list the job "${name}"`);
      const result = await job.run(input as never, context);
      const buffers = [...buffersIn(result)];
      // Comlink's `transfer` throws on a result that is not an object.
      return buffers.length > 0 ? transfer(result, buffers) : result;
    },
  };
}
