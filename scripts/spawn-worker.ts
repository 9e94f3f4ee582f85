// Starts workers when Node runs from source, in tests and `npm run hadal`. Node 20 cannot start a TypeScript one.
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { buildSync } from 'esbuild';
import { nodeThread } from '../app/workers/spawn-node.js';
import type { SpawnThread } from '../src/workers/thread.js';

let script: string | undefined;

/** One bundle starts in a small part of the time that a worker would take to compile its modules. */
const bundle = () =>
  buildSync({
    entryPoints: [fileURLToPath(new URL('../app/workers/node-worker.ts', import.meta.url))],
    bundle: true,
    platform: 'node',
    write: false,
    logLevel: 'error',
  }).outputFiles[0].text;

/** Every worker that is running, so that a test can kill one. */
export const liveWorkers = new Set<Worker>();

export const spawnThread: SpawnThread = (onDeath) => {
  const worker = new Worker((script ??= bundle()), { eval: true, execArgv: [] });
  liveWorkers.add(worker);
  worker.on('exit', () => liveWorkers.delete(worker));
  return nodeThread(worker, onDeath);
};
