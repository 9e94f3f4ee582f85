import { MessageChannel } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { afterEach, expect, test, vi } from 'vitest';
import { InputError } from '../../../src/validation/parse.js';
import { inlineExecutor } from '../../../src/workers/jobs.js';
import { WorkerPool } from '../../../src/workers/pool.js';
import { createWorkerApi } from '../../../src/workers/worker-api.js';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const double = { name: 'double', run: (input) => input * 2 };
const poison = { name: 'poison' };

/** The death is reported after the replies that were sent before it, as a real worker's is. */
async function crash(onDeath) {
  for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
  return new Promise(() => onDeath('out of memory'));
}

function fakeThread(run, configure = () => {}) {
  const { port1, port2 } = new MessageChannel();
  expose({ configure, run }, nodeEndpoint(port2));
  return { endpoint: nodeEndpoint(port1), setBusy() {}, stop: async () => port1.close() };
}

test('a worker that falls silent is replaced', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const behaviours = [() => new Promise(() => {}), (name, input) => input * 2];
  const pool = new WorkerPool(1, {}, () => fakeThread(behaviours.shift()));
  const result = pool.run(double, 21);
  vi.advanceTimersByTime(7000);
  expect(await result).toBe(42);
  await pool.dispose();
});

test('a job that kills every worker fails with the cause', async () => {
  const pool = new WorkerPool(2, {}, (onDeath) => fakeThread(() => crash(onDeath)));
  await expect(pool.run(poison, 0)).rejects.toThrow('a worker died 5 times on one job: out of memory');
  await pool.dispose();
});

test('a job that only waited behind one that kills workers is not blamed', async () => {
  const pool = new WorkerPool(1, {}, (onDeath) =>
    fakeThread((name, input) => (name === 'poison' ? crash(onDeath) : input * 2)),
  );
  const outcomes = await Promise.allSettled([pool.run(poison, 0), pool.run(double, 21)]);
  expect(outcomes).toMatchObject([{ status: 'rejected' }, { status: 'fulfilled', value: 42 }]);
  await pool.dispose();
});

test('a job fails with the cause if its dead worker cannot be replaced', async () => {
  const spawn = vi.fn((): never => {
    throw new Error('no more threads');
  });
  spawn.mockImplementationOnce((onDeath) => fakeThread(() => crash(onDeath)));
  const pool = new WorkerPool(1, {}, spawn);
  await expect(pool.run(double, 0)).rejects.toThrow('no more threads');
  await pool.dispose();
});

test('input that a worker refuses is an InputError, as it is on this thread', async () => {
  const pool = new WorkerPool(1, {}, () => fakeThread(() => Promise.reject(new InputError('save: too large'))));
  await expect(pool.run(double, 0)).rejects.toStrictEqual(new InputError('save: too large'));
  await pool.dispose();
});

test('a worker runs the jobs that its entry lists, in the context made from the setup, and names any other', async () => {
  const scale = { name: 'scale', run: (input, { factor }) => input * factor };
  const { run, configure } = createWorkerApi([scale], (factor) => ({ factor }));
  const pool = new WorkerPool(1, 3, () => fakeThread(run, configure));
  expect(await pool.run(scale, 7)).toBe(21);
  await expect(pool.run(double, 7)).rejects.toThrow('does not list the job "double"');
  await pool.dispose();
});

test.each([
  [
    'cannot be made',
    () => {
      throw new Error('no script');
    },
  ],
  [
    'never load',
    (onDeath) => {
      setTimeout(() => onDeath('no script'));
      return { endpoint: nodeEndpoint(new MessageChannel().port1), setBusy() {}, async stop() {} };
    },
  ],
])('where workers %s, jobs run on this thread, with one warning', async (_, spawn) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const pool = new WorkerPool(8, {}, spawn, inlineExecutor());
  const inputs = [...Array(20).keys()];
  expect(await Promise.all(inputs.map((n) => pool.run(double, n)))).toEqual(inputs.map((n) => n + n));
  expect(pool).toMatchObject({ name: 'this thread', blocks: true });
  expect(warn.mock.calls).toEqual([[expect.stringContaining('no script')]]);
  await pool.dispose();
});
