import 'fake-indexeddb/auto';
import { deleteDB, openDB } from 'idb';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { createSimulation, defineResource, defineSystem, loadSimulation, resource } from '../../../app/index.js';
import type { Plugin, Simulation } from '../../../app/index.js';
import { Saver, type SaveEvent } from '../../../app/page/storage/saver.js';
import { newId, WorldStore } from '../../../app/page/storage/store.js';
import { describeTrouble } from '../../../app/page/storage/trouble.js';

afterEach(() => vi.restoreAllMocks());

function tab(store: WorldStore, sim: Simulation, world: ConstructorParameters<typeof Saver>[2]) {
  const events: SaveEvent[] = [];
  const saver = new Saver(store, sim, world, (event) => events.push(event));
  function dig(times = 1): void {
    for (let n = 0; n < times; n++) sim.edit({ tool: 'carve', center: [40, -2, sim.tick + n], radius: 2 });
    sim.step();
  }
  return { store, sim, saver, events, dig, kinds: () => events.map(({ kind }) => kind) };
}

function newTab(plugins: Plugin[] = []) {
  const sim = createSimulation({ terrain: 'hills', spawn: [0, 200, 0], plugins });
  sim.step(2);
  return tab(new WorldStore(newId()), sim, { name: 'Reef' });
}

async function secondTab({ store, saver }: ReturnType<typeof tab>) {
  const { entry, bytes } = await store.read(saver.id);
  return tab(store, await loadSimulation(bytes), entry);
}

/** The number of edits in each stored world, by name. */
async function contents(store: WorldStore): Promise<Record<string, number>> {
  const found: Record<string, number> = {};
  for (const { id, name } of await store.list()) {
    expect(found).not.toHaveProperty([name]);
    found[name] = (await loadSimulation((await store.read(id)).bytes)).stats().edits;
  }
  return found;
}

const COPY = 'Reef (copy from another tab)';
const Count = defineResource({ name: 'count', create: () => ({ ticks: 0 }) });
const counting: Plugin = {
  name: 'counting',
  resources: [Count],
  systems: [defineSystem({ name: 'count', run: (world) => void resource(world, Count).ticks++ })],
};

test('a world that only runs by itself stays out of the store until it is played', async () => {
  const { store, sim, saver, dig } = newTab([counting]);
  sim.step(10);
  await saver.save();
  await saver.saveNow();
  expect(await store.list()).toEqual([]);
  dig();
  await saver.save();
  expect((await loadSimulation((await store.read(saver.id)).bytes, { plugins: [counting] })).hash()).toBe(sim.hash());
});

test.each([
  ['the tick alone is no change', [], 1],
  ["a plugin's state is a change", [counting], 2],
])('%s', async (_name, plugins, saves) => {
  const { sim, saver, events } = newTab(plugins);
  await saver.keep();
  sim.step(100);
  await saver.save();
  expect(events).toHaveLength(saves);
});

test('of two tabs on one world, the later writer goes on in one named copy', async () => {
  const first = newTab();
  await first.saver.keep();
  const second = await secondTab(first);
  for (let round = 0; round < 2; round++) {
    first.dig(1);
    second.dig(2);
    await first.saver.save();
    await second.saver.save();
  }
  expect(second.kinds()).toEqual(['copied', 'saved']);
  expect(await contents(first.store)).toEqual({ Reef: 2, [COPY]: 4 });
});

test.each([
  ['alone', 0, { Reef: 2 }],
  ['beside another tab', 1, { Reef: 1, [COPY]: 2 }],
])('what a tab parks as it closes %s is applied later', async (_name, otherEdits, expected) => {
  const first = newTab();
  await first.saver.keep();
  const closing = await secondTab(first);
  first.dig(otherEdits);
  await first.saver.save();
  closing.dig(2);
  vi.spyOn(first.store, 'write').mockRejectedValueOnce(new Error('the tab is gone'));
  await closing.saver.saveNow();
  await first.store.settle();
  await first.store.settle();
  expect(await contents(first.store)).toEqual(expected);
});

test('a slow older save never replaces a newer one', async () => {
  const { store, saver, dig } = newTab();
  const write = store.write.bind(store);
  const newerIsStored = new Promise<unknown>((resolve) => {
    vi.spyOn(store, 'write').mockImplementationOnce(async (older) => {
      dig();
      const newer = saver.saveNow();
      resolve(newer);
      await newer;
      return write(older);
    });
  });
  dig();
  await Promise.all([saver.save(), newerIsStored]);
  expect(await contents(store)).toEqual({ Reef: 2 });
});

test('renaming elsewhere makes no copy, and deleting elsewhere loses no work', async () => {
  const { store, saver, dig, kinds } = newTab();
  await saver.keep();
  await store.rename(saver.id, 'Trench');
  dig();
  await saver.save();
  await store.delete(saver.id);
  dig();
  await saver.save();
  expect(kinds()).toEqual(['saved', 'saved', 'restored']);
  expect(await contents(store)).toEqual({ Trench: 2 });
});

test('a write that fails half way leaves the previous save whole, and is tried again', async () => {
  const { store, saver, dig, events } = newTab();
  dig();
  await saver.save();
  const { put } = IDBObjectStore.prototype;
  const full = new DOMException('', 'QuotaExceededError');
  const spy = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (this: IDBObjectStore, ...args) {
    if (this.name === 'entries') throw full;
    return put.apply(this, args);
  });
  dig();
  expect(await saver.save()).toBe(false);
  expect(events.at(-1)).toEqual({ kind: 'failed', error: full });
  expect(describeTrouble(full)).toContain('storage is full');
  expect(await contents(store)).toEqual({ Reef: 1 });

  spy.mockRestore();
  expect(await saver.save()).toBe(true);
  expect(await contents(store)).toEqual({ Reef: 2 });
});

test('once a system has thrown, the last good save stays', async () => {
  const run = vi.fn();
  const { store, saver, dig, kinds } = newTab([{ name: 'faulty', systems: [defineSystem({ name: 'fail', run })] }]);
  dig();
  await saver.save();
  run.mockImplementationOnce(() => {
    throw new Error('broken');
  });
  expect(dig).toThrow('broken');
  expect(dig).toThrow('left half done');
  await saver.save();
  await saver.saveNow();
  expect(kinds()).toEqual(['saved', 'torn']);
  expect(await contents(store)).toEqual({ Reef: 1 });
});

test('an open tab gives way to a newer Hadal that upgrades the database, and says why it stops saving', async () => {
  const name = newId();
  const { saver, dig, events } = tab(new WorldStore(name), newTab().sim, { name: 'Reef' });
  dig();
  await saver.save();
  const blocked = vi.fn();
  (await openDB(name, 2, { blocked })).close();
  expect(blocked).not.toHaveBeenCalled();
  dig();
  expect(await saver.save()).toBe(false);
  expect(describeTrouble((events.at(-1) as { error: unknown }).error)).toContain('newer version of Hadal');
});

test('a world is stored again after its database is deleted', async () => {
  const name = newId();
  const { store, saver, dig } = tab(new WorldStore(name), newTab().sim, { name: 'Reef' });
  dig();
  await saver.save();
  await deleteDB(name);
  dig();
  await saver.save();
  expect(await contents(store)).toEqual({ Reef: 2 });
});

test('the save after a full disk is not lost to the transaction that Firefox keeps for freeing space', async () => {
  const { store, saver, dig, events } = newTab();
  const full = new DOMException('', 'QuotaExceededError');
  const opened = vi.spyOn(IDBDatabase.prototype, 'transaction');
  const { put } = IDBObjectStore.prototype;
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (this: IDBObjectStore, ...args) {
    const turn = opened.mock.results.findIndex(({ value }) => value === this.transaction);
    if (turn === 0) throw Object.assign(this.transaction, { error: full }).error;
    if (turn === 1) throw new DOMException('', 'InvalidStateError');
    return put.apply(this, args);
  });
  dig();
  await saver.save();
  await saver.save();
  expect(events).toEqual([{ kind: 'failed', error: full }, { kind: 'saved' }]);
  expect(await contents(store)).toEqual({ Reef: 1 });
});

test('a closing tab loses nothing even if the database never hears from it', async () => {
  const kept = {};
  const methods = {
    getItem: (key) => kept[key] ?? null,
    setItem: (key, text) => (kept[key] = text),
    removeItem: (key) => delete kept[key],
  };
  vi.stubGlobal('localStorage', Object.setPrototypeOf(kept, methods));
  onTestFinished(() => void vi.unstubAllGlobals());
  const { store, sim, saver, dig } = newTab();
  dig(2);
  const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('gone', 'AbortError');
  });
  await saver.saveNow();
  put.mockRestore();
  expect(await store.list()).toEqual([]);

  await store.settle();
  expect((await loadSimulation((await store.read(saver.id)).bytes)).hash()).toBe(sim.hash());
  expect(Object.keys(kept)).toEqual([]);
  dig();
  await saver.saveNow();
  expect(Object.keys(kept)).toEqual([]);
});
