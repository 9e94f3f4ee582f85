import { MessageChannel } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { afterEach, expect, test, vi } from 'vitest';
import { WorkerPool } from '../../../src/workers/pool.js';

afterEach(() => vi.useRealTimers());

function fakeThread(run) {
  const { port1, port2 } = new MessageChannel();
  expose({ configure() {}, run }, nodeEndpoint(port2));
  return { endpoint: nodeEndpoint(port1), setBusy() {}, stop: async () => port1.close() };
}

test('a worker that falls silent is replaced', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const behaviours = [() => new Promise(() => {}), (name, input) => input * 2];
  const pool = new WorkerPool(1, {}, () => fakeThread(behaviours.shift()));
  const result = pool.run('double', 21);
  vi.advanceTimersByTime(7000);
  expect(await result).toBe(42);
  await pool.dispose();
});

test('a job that kills every worker fails with the cause', async () => {
  const pool = new WorkerPool(2, {}, (onDeath) => fakeThread(() => new Promise(() => onDeath('out of memory'))));
  await expect(pool.run('poison', 0)).rejects.toThrow('a worker died 5 times on one job: out of memory');
  await pool.dispose();
});
