import type { SpawnThread } from '../../src/workers/thread.js';

// Vite and webpack find the worker only when it is written in exactly this form.
const startWorker = () => new Worker(new URL('./hadal-worker.js', import.meta.url), { type: 'module' });

const spares = new Set<Worker>();

/**
 * Starts workers for the next world to take. A browser starts one only while the page's thread is idle, so those that a
 * game asks for as it opens would begin to load only after its first frame.
 */
export function startSpareWorkers(count: number): void {
  try {
    while (spares.size < count) {
      const worker = startWorker();
      worker.addEventListener('error', () => spares.delete(worker));
      spares.add(worker);
    }
  } catch {
    // The world will meet the same refusal, and do without.
  }
}

export const spawnThread: SpawnThread = (onDeath) => {
  const [worker = startWorker()] = spares;
  spares.delete(worker);
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onDeath(event.message || 'its script did not load');
  });
  return { endpoint: worker, setBusy() {}, stop: () => Promise.resolve(worker.terminate()) };
};
