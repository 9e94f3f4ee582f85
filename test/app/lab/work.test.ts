import 'fake-indexeddb/auto';
import { afterAll, expect, test, vi } from 'vitest';
import { notices } from '../../../app/lab/notices.js';
import { openWork } from '../../../app/lab/work.js';
import { until } from '../../support/until.js';

const channels = [];
vi.stubGlobal('addEventListener', () => {});
vi.stubGlobal('document', new EventTarget());
vi.stubGlobal(
  'BroadcastChannel',
  class extends BroadcastChannel {
    constructor(name) {
      super(name);
      channels.push(this);
    }
  },
);
afterAll(() => channels.forEach((channel) => channel.close()));

test('a gesture is one step, and the history outlasts the page', async () => {
  const work = await openWork('drag', { level: 0 });
  for (const level of [1, 2, 3]) work.set({ level }, 'level');
  work.endGesture();
  for (const level of [4, 4, 5]) work.set({ level });
  work.undo();
  await work.store();

  const again = await openWork('drag', { level: 0, added: true });
  expect(again.value).toEqual({ level: 4, added: true });
  const walk = (move) => (move(), again.value.level);
  expect([again.redo, again.undo, again.undo, again.undo, again.undo].map(walk)).toEqual([5, 4, 3, 0, 0]);
});

test('two windows share one work, so neither overwrites the other', async () => {
  const [first, second] = [await openWork('shared', { a: 0, b: 0 }), await openWork('shared', { a: 0, b: 0 })];
  first.set({ a: 1 });
  await until(() => second.value.a === 1);
  second.set({ b: 2 });
  await until(() => first.value.b === 2);
  expect(first.value).toEqual({ a: 1, b: 2 });
});

test('however large a work is, its last step can be undone', async () => {
  const open = () => openWork('large', { step: 0 }, { weigh: () => 1e9 });
  const work = await open();
  for (const step of [1, 2, 3]) work.set({ step });
  await work.store();
  expect((await open()).steps.value.past).toEqual([{ step: 2 }]);
});

test('full storage is reported until the work is stored again', async () => {
  const work = await openWork('full', { step: 0 });
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementationOnce(() => {
    throw new DOMException('No room', 'QuotaExceededError');
  });
  work.set({ step: 1 });
  expect(await work.store()).toBe(false);
  expect(notices.shown.value[0].text).toContain('export it before you leave');
  work.set({ step: 2 });
  expect([await work.store(), notices.shown.value]).toEqual([true, []]);
});
