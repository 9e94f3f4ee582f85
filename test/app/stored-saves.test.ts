// Never regenerate a fixture of a release: it stands for the files that players hold.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  defineEvent,
  events,
  Expedition,
  loadSimulation,
  openReplay,
  positionOf,
  query,
  replay,
  resource,
  store,
  Submarine,
  updateRecording,
} from '../../app/index.js';
import { factsOf as factsOfRelease2 } from '../support/world-facts.js';
import { owned } from '../support/worlds.js';

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const open = async (bytes) => owned(await loadSimulation(bytes));
const { worlds, pins } = JSON.parse(fixture('release-1/facts.json').toString());

/** What a world gives for each of the facts that release 0.1.0 read from it. */
function factsOf(sim, facts) {
  const { undoDepth, redoDepth, edits } = sim.stats();
  const sample = (rows, read) => rows.map(([x, y, z]) => [x, y, z, read(x, y, z)]);
  return {
    tick: sim.tick,
    position: sim.submarine.position,
    undoDepth,
    redoDepth,
    edits,
    ledgers: Object.fromEntries(Object.keys(facts.ledgers).map((name) => [name, sim.ledger(name)])),
    density: sample(facts.density, (...at) => sim.density(...at)),
    liquid: sample(facts.liquid, (...at) => sim.liquidAt(...at)?.liquid),
    fog: sample(facts.fog, (...at) => sim.fogAt(...at)),
    logbook: facts.logbook && resource(sim.world, Expedition).logbook.map(({ name }) => name),
  };
}

test.each(Object.keys(worlds))('the %s world of 0.1.0 opens whole, saves again and plays on', async (name) => {
  const sim = await open(fixture(`release-1/${name}.hadal`));
  expect(factsOf(sim, worlds[name])).toEqual(worlds[name]);
  const again = await open(await sim.save());
  expect(factsOf(again, worlds[name])).toEqual(worlds[name]);
  for (const each of [sim, again]) {
    each.undo();
    each.step(70);
  }
  expect(again.hash()).toBe(sim.hash());
  expect(sim.stats().undoDepth).toBe(worlds[name].undoDepth - 1);
  expect((await replay(await sim.recording())).matches).toBe(true);
});

test.each(pins)('the rock of $file has not moved', async ({ file, min: [left, bottom, back], sha256 }) => {
  const sim = await open(fixture(`release-1/${file}`));
  const samples = Float64Array.from({ length: 24 ** 3 }, (_, n) =>
    sim.density(left + (n % 24), bottom + (Math.floor(n / 24) % 24), back + Math.floor(n / 24 ** 2)),
  );
  expect(createHash('sha256').update(samples).digest('hex').slice(0, 16)).toBe(sha256);
});

test('the libraries that shape a world are pinned to exact versions', () => {
  const { dependencies } = JSON.parse(fixture('../../package.json').toString());
  for (const name of ['simplex-noise', 'pure-rand']) expect(dependencies[name]).toMatch(/^\d+\.\d+\.\d+$/);
});

test('the recording of 0.1.0 ends where it did, and can be recorded afresh', async () => {
  const released = fixture('release-1/classic.hadalrec');
  const result = await replay(released);
  expect(result).toMatchObject({ matches: false, rulesChanged: true, divergedAt: undefined });
  const updated = await updateRecording(released);
  expect(await replay(updated)).toEqual({ matches: true, ticks: result.ticks, hash: result.hash });
  for (const bytes of [released, updated]) {
    const { sim, playback } = openReplay(bytes);
    owned(sim).runUntil(() => playback.isFinished);
    expect(factsOf(sim, worlds.classic)).toEqual(worlds.classic);
  }
});

test('a save of format version 1 with fish and an undone stroke opens whole', async () => {
  const sim = await open(fixture('version-1.hadal'));
  expect(sim.tick).toBe(200);
  expect(sim.stats()).toMatchObject({ edits: 3, undoDepth: 2, redoDepth: 1, fish: 1198 });
  expect(sim.ledger('brine').present).toBe(20 * 255);

  const isRock = () =>
    [
      [0, -40, 0],
      [30, 60, 0],
      [-30, 60, 0],
    ].map((at) => sim.density(...at) >= 0);
  expect(isRock()).toEqual([false, true, false]);
  sim.redo();
  sim.step();
  expect(isRock()).toEqual([false, true, true]);
});

test("a 0.1.0 save keeps a user's second submarine, and their event that has the name of an Expedition one", async () => {
  const { world } = await open(fixture('own-event-0.1.0.hadal'));
  expect(query(world, [store(world, Submarine)]).map((entity) => positionOf(world, entity))).toEqual([
    [0, 0, 0],
    [30, 5, 0],
  ]);
  expect(events(world, defineEvent({ name: 'findTaken' }))).toEqual([{ entity: 77 }]);
});

const release2 = JSON.parse(fixture('release-2/facts.json').toString());

test.each(Object.keys(release2))('the %s world of 0.2.0 opens whole and plays on', async (name) => {
  const sim = await open(fixture(`release-2/${name}.hadal`));
  expect(factsOfRelease2(sim)).toEqual(release2[name]);
  sim.step(64);
  expect((await open(await sim.save())).hash()).toBe(sim.hash());
});

test('the recording of 0.2.0 makes the same strokes', () => {
  const { sim, playback } = openReplay(fixture('release-2/busy.hadalrec'));
  owned(sim).runUntil(() => playback.isFinished);
  const { tick, strokes } = release2.busy;
  expect(factsOfRelease2(sim)).toMatchObject({ tick, strokes });
});
