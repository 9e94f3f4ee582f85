import { Worker } from 'node:worker_threads';
import { nodeThread } from '../../app/workers/spawn-node.js';

const entry = new URL('../../app/workers/node-worker.ts', import.meta.url).href;
const bootstrap = `import('tsx/esm/api').then((tsx) => (tsx.register(), import(${JSON.stringify(entry)})))`;

/** Every worker that is running, so that a test can kill one. */
export const liveWorkers = new Set<Worker>();

export function spawnThread(onDeath) {
  const worker = new Worker(bootstrap, { eval: true, execArgv: [] });
  liveWorkers.add(worker);
  worker.on('exit', () => liveWorkers.delete(worker));
  return nodeThread(worker, onDeath);
}
