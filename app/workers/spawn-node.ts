import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import type { SpawnThread, Thread } from '../../src/workers/thread.js';

export function nodeThread(worker: Worker, onDeath: (reason: string) => void): Thread {
  worker.on('error', (error) => onDeath(error.message));
  worker.on('exit', (code) => onDeath(`it exited with code ${code}`));
  return {
    endpoint: nodeEndpoint(worker),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    stop: async () => void (await worker.terminate()),
  };
}

// Flags meant for the main script, such as --input-type, would stop the worker from starting.
export const spawnThread: SpawnThread = (onDeath) =>
  nodeThread(new Worker(new URL('./node-worker.js', import.meta.url), { execArgv: [] }), onDeath);
