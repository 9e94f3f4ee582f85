import 'fake-indexeddb/auto';
import { deleteDB, openDB } from 'idb';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createSimulation, defineResource, defineSystem, loadSimulation, resource, send } from '../../../app/index.js';
import type { Plugin, Simulation } from '../../../app/index.js';
import { startAutosave } from '../../../app/page/storage/autosave.js';
import { watchPersistence } from '../../../app/page/storage/persistence.js';
import { recover } from '../../../app/page/storage/recover.js';
import { Saver, type SaveEvent } from '../../../app/page/storage/saver.js';
import { newId, WorldStore } from '../../../app/page/storage/store.js';
import { describeTrouble } from '../../../app/page/storage/trouble.js';

import { scramble } from '../../../src/math/random.js';
import { Devices } from '../../../systems/input/devices.js';
import { Toolbox } from '../../../systems/input/toolbox.js';

let kept: Record<string, string>;

beforeEach(() => {
  kept = {};
  const methods = {
    getItem: (key) => kept[key] ?? null,
    setItem: (key, text) => (kept[key] = text),
    removeItem: (key) => delete kept[key],
  };
  vi.stubGlobal('localStorage', Object.setPrototypeOf(kept, methods));
});

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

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

async function secondTab({ store, saver }: ReturnType<typeof tab>, plugins: Plugin[] = []) {
  const stored = await store.read(saver.id);
  return tab(store, await loadSimulation(stored.bytes, { plugins }), stored);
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
  const { sim, saver, dig, events } = newTab(plugins);
  dig();
  sim.step();
  await saver.save();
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

const storedByRelease1 = () => new Uint8Array(readFileSync('test/fixtures/release-1/hills.hadal'));

test('what 0.1.0 left in localStorage is picked up', async () => {
  const [name, bytes] = [newId(), storedByRelease1()];
  const write = { id: 'a', copyId: 'b', name: 'Reef', seed: 7, savedAt: 1, revision: { writer: 'c', sequence: 3 } };
  kept[`${name}-parked-c`] = JSON.stringify({ ...write, bytes: Buffer.from(bytes).toString('latin1') });
  const store = new WorldStore(name);
  expect(await recover(store, async () => ({}))).toEqual([]);
  expect((await store.read('a')).bytes).toEqual(bytes);
  expect(Object.keys(kept)).toEqual([]);
});

describe('only a tab that is played in writes', () => {
  test('a second tab in which lava flows leaves the world to the first, even if it renames it', async () => {
    const first = newTab();
    first.sim.pour({ liquid: 'lava', at: [0, 60, 0], volume: 20 });
    first.sim.step(4);
    await first.saver.save();
    const second = await secondTab(first);
    second.sim.step(64);
    await second.saver.save();
    await second.saver.keep();
    await second.saver.saveNow();
    await recover(first.store, async () => ({}));
    first.dig();
    await first.saver.save();
    expect([first.kinds(), second.kinds()]).toEqual([['saved', 'saved'], []]);
  });

  test('a world stored by 0.1.0 is left as it was until it is played', async () => {
    const [store, bytes] = [new WorldStore(newId()), storedByRelease1()];
    const entry = { id: 'a', name: 'Reef', seed: 7, savedAt: 1, revision: { writer: 'c', sequence: 3 } };
    await store.write({ ...entry, bytes, base: undefined, copyId: 'b' });
    const { sim, saver, dig } = tab(store, await loadSimulation(bytes, { plugins: [counting] }), { entry, bytes });
    const { edits } = sim.stats();
    sim.step(5);
    await saver.saveNow();
    expect(await store.read('a')).toEqual({ entry, bytes });
    dig();
    await saver.save();
    expect(await contents(store)).toEqual({ Reef: edits + 1 });
  });

  test('a tab left running gives way to the one that is played, and forks only if played again', async () => {
    const left = newTab([counting]);
    left.dig();
    await left.saver.save();
    const played = await secondTab(left, [counting]);
    for (let round = 0; round < 2; round++) {
      left.sim.step(5);
      await left.saver.save();
      played.dig();
      await played.saver.save();
    }
    expect(await contents(left.store)).toEqual({ Reef: 3 });
    left.dig();
    await left.saver.save();
    expect(await contents(left.store)).toEqual({ Reef: 3, [COPY]: 2 });
  });

  test('a tab left running does not bring back a deleted world', async () => {
    const { store, sim, saver, dig } = newTab([counting]);
    dig();
    await saver.save();
    await store.delete(saver.id);
    sim.step(5);
    await saver.save();
    expect(await store.list()).toEqual([]);
  });

  test('a control that is still held counts as play', async () => {
    const first = newTab();
    first.sim.control({ throttle: 1 });
    first.sim.step();
    await first.saver.save();
    const second = await secondTab(first);
    first.sim.step(10);
    await first.saver.save();
    second.dig();
    await second.saver.save();
    expect(second.kinds()).toEqual(['copied']);
  });

  test.each([
    ['with nobody there is not play', () => {}, []],
    ['after a tap of a key is play', ({ saver }) => saver.activity.noteInput(), ['saved']],
    [
      'while a gamepad button is down is play',
      ({ sim }) => resource(sim.world, Devices).padButtons.add('A'),
      ['saved'],
    ],
  ])("a frame system's command %s", async (_name, touch, kinds) => {
    const run = (world) => send(world, 'ping', undefined);
    const opened = newTab([{ name: 'pinging', systems: [defineSystem({ name: 'autoPing', phase: 'input', run })] }]);
    touch(opened);
    opened.sim.frame(0.1);
    await opened.saver.save();
    expect(opened.kinds()).toEqual(kinds);
  });
});

describe('a closing tab', () => {
  /** Scrambled numbers do not compress, so its save is too large for localStorage. */
  const Ballast = defineResource({
    name: 'ballast',
    create: () => new Uint32Array(300_000).map((_, n) => scramble(n)),
  });
  const ballast: Plugin = { name: 'ballast', resources: [Ballast] };

  /** Nothing that the tab begins from now on reaches the database. */
  function cutOff(store: WorldStore) {
    const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
      throw new DOMException('gone', 'AbortError');
    });
    return (plugins: Plugin[] = []) => (put.mockRestore(), recover(store, async () => ({ plugins })));
  }

  const reopen = async ({ store, saver }, plugins: Plugin[] = []) =>
    loadSimulation((await store.read(saver.id)).bytes, { plugins });

  test('of a large world loses nothing, and compresses nothing on its own thread', async () => {
    const closing = newTab([ballast]);
    await closing.saver.keep();
    closing.dig(2);
    const saveNow = vi.spyOn(closing.sim, 'saveNow');
    const nextVisit = cutOff(closing.store);
    await closing.saver.saveNow();
    expect(saveNow).not.toHaveBeenCalled();
    expect(Object.values(kept).join('').length).toBeLessThan(2000);
    await nextVisit([ballast]);
    expect((await reopen(closing, [ballast])).hash()).toBe(closing.sim.hash());
    expect(Object.keys(kept)).toEqual([]);
  });

  test('of a large world parks a whole save if localStorage is refused', async () => {
    vi.stubGlobal('localStorage', undefined);
    const closing = newTab([ballast]);
    await closing.saver.keep();
    closing.dig(2);
    vi.spyOn(closing.store, 'write').mockRejectedValueOnce(new Error('the tab is gone'));
    await closing.saver.saveNow();
    await recover(closing.store, async () => ({}));
    expect((await reopen(closing, [ballast])).hash()).toBe(closing.sim.hash());
  });

  test('comes back to the same hash, whichever of its saves were stored or heard of', async () => {
    const actions = {
      dig: ({ dig }) => dig(),
      undo: ({ sim }) => sim.undo(),
      pour: ({ sim }) => sim.pour({ liquid: 'brine', at: [0, 150, 0], volume: 2 }),
      steer: ({ sim }) => sim.control({ throttle: 1, deposit: sim.tick % 2 === 0 }),
      wait: ({ sim }) => sim.step(3),
      save: ({ saver }) => saver.save(),
      journal: ({ saver }) => saver.keepJournal(),
      anotherTabLists: ({ store }) => recover(store, async () => ({ plugins: [counting] })),
      saveUnheard({ store, saver }) {
        const write = store.write.bind(store);
        const spy = vi.spyOn(store, 'write').mockImplementation((each) => write(each).then(() => Promise.reject()));
        return saver.save().then(() => spy.mockRestore());
      },
    };
    const scripts = fc.array(fc.constantFrom(...Object.keys(actions)), { minLength: 6, maxLength: 14 });
    const property = fc.asyncProperty(scripts, async (script) => {
      const closing = newTab([counting]);
      await closing.saver.keep();
      closing.dig();
      for (const name of script) await actions[name](closing);
      closing.dig();
      closing.saver.keepJournal();
      await recover(closing.store, async () => ({ plugins: [counting] }));
      expect((await reopen(closing, [counting])).hash()).toBe(closing.sim.hash());
      expect(await closing.store.list()).toHaveLength(1);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test('that was left alone for minutes before its one stroke keeps the stroke', async () => {
    const first = newTab([counting]);
    await first.saver.keep();
    const closing = await secondTab(first, [counting]);
    for (let n = 0; n < 4; n++) {
      closing.sim.step(2000);
      await closing.saver.save();
    }
    closing.dig();
    expect(closing.saver.keepJournal()).toBe(true);
    await recover(first.store, async () => ({ plugins: [counting] }));
    expect(await contents(first.store)).toEqual({ Reef: 1 });
  });

  test("whose world was played elsewhere leaves its stroke in a copy, and the other's alone", async () => {
    const first = newTab();
    await first.saver.keep();
    const closing = await secondTab(first);
    first.dig(1);
    await first.saver.save();
    closing.dig(2);
    closing.saver.keepJournal();
    await recover(first.store, async () => ({}));
    expect(await contents(first.store)).toEqual({ Reef: 1, [COPY]: 3 });
  });

  test('whose journal cannot be replayed leaves the save before it, and that is said once', async () => {
    const closing = newTab();
    closing.dig();
    await closing.saver.save();
    closing.dig();
    closing.saver.keepJournal();
    const run = () => expect.fail('broken');
    const optionsFor = async () => ({ plugins: [{ name: 'faulty', systems: [defineSystem({ name: 'fail', run })] }] });
    expect(await recover(closing.store, optionsFor)).toMatchObject([{ name: 'Reef' }]);
    expect(await recover(closing.store, optionsFor)).toEqual([]);
    expect(await contents(closing.store)).toEqual({ Reef: 1 });
  });

  test('whose plugins cannot be fetched keeps its journal for the visit after', async () => {
    const closing = newTab();
    await closing.saver.keep();
    closing.dig();
    closing.saver.keepJournal();
    await recover(closing.store, () => Promise.reject(new Error('offline')));
    await recover(closing.store, async () => ({}));
    expect(await contents(closing.store)).toEqual({ Reef: 1 });
  });
});

describe('the end of a stroke', () => {
  test('comes when the tool or the drill is let go, and never of steering', () => {
    const { sim, saver, dig } = newTab();
    const ended = (saver.activity.onStrokeEnd = vi.fn());
    const after = (act) => (act(), sim.step(2), ended.mock.calls.length);
    const toolbox = resource(sim.world, Toolbox);
    expect([
      after(() => sim.control({ throttle: 1 })),
      after(() => ((toolbox.stroke = { apply() {}, dueAt: 0 }), dig(), dig())),
      after(() => (toolbox.stroke = undefined)),
      after(() => sim.control({ drill: true })),
      after(() => sim.control({ drill: false })),
      after(() => sim.undo()),
    ]).toEqual([0, 0, 1, 1, 2, 3]);
  });

  test('is stored before its tick returns, and a save follows', async () => {
    vi.stubGlobal('document', new EventTarget());
    vi.stubGlobal('addEventListener', () => {});
    const { store, saver, dig, kinds } = newTab();
    await saver.keep();
    onTestFinished(startAutosave(saver, new EventTarget()));
    const save = vi.spyOn(saver, 'save');
    dig();
    expect(store.journals.all()).toHaveLength(1);
    await save.mock.results[0].value;
    expect(kinds()).toEqual(['saved', 'saved']);
    expect(await contents(store)).toEqual({ Reef: 1 });
    expect(Object.keys(kept)).toEqual([]);
  });
});

test.each([
  [20_000, 20, 0],
  [8_400_000, 4, 16],
])('in a minute, a world of %d bytes is saved %d times, and has %d journals between', async (size, saves, journals) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  vi.stubGlobal('document', new EventTarget());
  vi.stubGlobal('addEventListener', () => {});
  const saver = { size, activity: {}, save: vi.fn(), keepJournal: vi.fn() };
  onTestFinished(startAutosave(saver, new EventTarget()));
  await vi.advanceTimersByTimeAsync(60_000);
  expect([saver.save.mock.calls.length, saver.keepJournal.mock.calls.length]).toEqual([saves, journals]);
});

test.each([
  ['granted', () => true, 0],
  ['refused', () => false, 1],
  ['never answered', () => new Promise(() => {}), 1],
  ['not offered', undefined, 1],
])('where persistent storage is %s, two visits warn the player so often', async (_name, answer, warnings) => {
  vi.useFakeTimers();
  let isGranted = false;
  const persist = vi.fn(async () => (isGranted = (await answer!()) as boolean));
  vi.stubGlobal('navigator', { storage: answer && { persist, persisted: async () => isGranted } });
  const warn = vi.fn();
  for (let visit = 0; visit < 2; visit++) {
    const afterSave = watchPersistence(warn);
    await afterSave();
    if (visit === 0) expect(warn).not.toHaveBeenCalled();
    for (let minute = 0; minute < 5; minute++) await vi.advanceTimersByTimeAsync(60_000).then(afterSave);
  }
  expect(warn).toHaveBeenCalledTimes(warnings);
  expect(persist).toHaveBeenCalledTimes(answer ? 2 : 0);
});
