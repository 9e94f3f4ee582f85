import type { SpawnThread } from '../../src/workers/thread.js';

export const spawnThread: SpawnThread = (onDeath) => {
  // Vite and webpack find the worker only when it is written in exactly this form.
  const worker = new Worker(new URL('./hadal-worker.js', import.meta.url), { type: 'module' });
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onDeath(event.message || 'its script did not load');
  });
  return { endpoint: worker, setBusy() {}, stop: () => Promise.resolve(worker.terminate()) };
};
