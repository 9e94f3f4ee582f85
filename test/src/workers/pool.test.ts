import { MessageChannel } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { afterEach, expect, test, vi } from 'vitest';
import { InputError } from '../../../src/validation/parse.js';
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

test('a job that only waited behind one that kills workers is not blamed', async () => {
  const pool = new WorkerPool(1, {}, (onDeath) =>
    fakeThread((name, input) => (name === 'poison' ? new Promise(() => onDeath('out of memory')) : input * 2)),
  );
  const outcomes = await Promise.allSettled([pool.run('poison', 0), pool.run('double', 21)]);
  expect(outcomes).toMatchObject([{ status: 'rejected' }, { status: 'fulfilled', value: 42 }]);
  await pool.dispose();
});

test('a job fails with the cause if its dead worker cannot be replaced', async () => {
  const spawn = vi.fn((): never => {
    throw new Error('no more threads');
  });
  spawn.mockImplementationOnce((onDeath) => fakeThread(() => new Promise(() => onDeath('out of memory'))));
  const pool = new WorkerPool(1, {}, spawn);
  await expect(pool.run('any', 0)).rejects.toThrow('no more threads');
  await pool.dispose();
});

test('input that a worker refuses is an InputError, as it is on this thread', async () => {
  const pool = new WorkerPool(1, {}, () => fakeThread(() => Promise.reject(new InputError('save: too large'))));
  await expect(pool.run('any', 0)).rejects.toStrictEqual(new InputError('save: too large'));
  await pool.dispose();
});
