import { deflateSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import {
  defineSystem,
  edit,
  EditRefused,
  EditTerrain,
  events,
  InputError,
  loadSimulation,
  resource,
  send,
  TerrainEdited,
} from '../../../app/index.js';
import { Edits } from '../../../components/terrain.js';
import { CommandQueue } from '../../../src/ecs/commands.js';
import { IN_TRANSIT_BYTES, MAX_EDIT_BYTES, spaceFor } from '../../../src/edits/capacity.js';
import { hardEdit, roundEdit } from '../../../src/edits/edit.js';
import { savedBytes, saveLog } from '../../../src/edits/log-codec.js';
import { EditLog } from '../../../src/edits/log.js';
import { seededRandom } from '../../../src/math/random.js';
import { encodeExactly } from '../../../src/state/encode-exactly.js';
import { MAX_UNPACKED_BYTES } from '../../../src/state/file.js';
import { owned, simulate } from '../../support/worlds.js';

// Filling a real log takes gigabytes, so its limits are scaled down.
const { LIMIT } = vi.hoisted(() => ({ LIMIT: 200 }));
vi.mock('../../../src/edits/log-codec.js', async (original) => ({ ...(await original<object>()), MAX_EDITS: LIMIT }));

const hole = (x = 500) => ({ tool: 'carve', center: [x, 0, 500], radius: 2 }) as const;
const room = { at: [90, 0, 0], width: 1, height: 1, tiles: [1] };

function withRoomFor(edits, options = {}) {
  const sim = simulate(options);
  for (let n = edits; n < LIMIT; n++) sim.edit(hole());
  sim.step();
  return sim;
}

const refusals = (sim, ticks) => [
  ...new Set(
    Array.from({ length: ticks }).flatMap(() => (sim.step(), events(sim.world, EditRefused).map(({ cause }) => cause))),
  ),
];

async function expectToGoOn(sim, options = {}) {
  expect(sim.stats().edits).toBeLessThanOrEqual(LIMIT);
  const loaded = owned(await loadSimulation(await sim.save(), options));
  for (const each of [sim, loaded]) each.step(70);
  expect(loaded.hash()).toBe(sim.hash());
}

describe('a log that is full', () => {
  test('refuses a command when it is sent, counting those queued, even in a save', async () => {
    const first = withRoomFor(2);
    first.edit(hole(0));
    first.placeBuilding(room);
    const sim = owned(await loadSimulation(await first.save()));
    const hash = sim.hash();
    expect(() => sim.edit(hole(9))).toThrow(
      new InputError(
        'edit: the edit log is full: this would make 201 edits, counting those queued; expected at most 200',
      ),
    );
    expect(() => sim.placeBuilding(room)).toThrow('placeBuilding: the edit log is full');
    expect(() => edit(sim.world, hole(9))).toThrow('the edit log is full');
    expect(sim.hash()).toBe(hash);
    expect(refusals(sim, 1)).toEqual([]);
    expect([sim.density(0, -1, 500) < 0, sim.density(90, 4, 0) >= 0]).toEqual([true, true]);
    sim.undo();
    sim.step();
    expect(sim.density(90, 4, 0)).toBeLessThan(0);
    await expectToGoOn(sim);
  });

  test('takes all of a swept capsule or none', () => {
    const sim = withRoomFor(3);
    expect(() => sim.edit({ ...hole(0), shape: 'capsule', axis: [0, 2, 0], to: [9, 0, 500] })).toThrow('is full');
    sim.edit({ ...hole(0), shape: 'capsule', axis: [0, 2, 0], to: [1, 0, 500] });
    sim.step();
    expect(sim.stats().edits).toBe(LIMIT);
  });

  test.each(['drill', 'deposit'])('stops the %s, and makes no empty stroke', async (button) => {
    const sim = withRoomFor(1, { spawn: [0, 2, 0] });
    sim.control({ throttle: 1, [button]: true });
    expect(refusals(sim, 64)).toEqual(['drill']);
    expect(sim.stats()).toMatchObject({ edits: LIMIT, undoDepth: LIMIT });
    await expectToGoOn(sim);
  });

  test('leaves lava liquid, and loses none', async () => {
    const sim = withRoomFor(0);
    sim.pour({ liquid: 'lava', at: [40, 2, 40], volume: 8 });
    sim.step(64 * 30);
    expect(sim.ledger('lava')).toMatchObject({ present: 8 * 255, quenched: 0 });
    await expectToGoOn(sim);
  });

  test.each([
    ['system', (world) => edit(world, hole(0))],
    ['edit', (world) => send(world, EditTerrain, hole(0))],
  ])('tells a plugin’s system with an event, whose cause is %s', async (cause, dig) => {
    const system = defineSystem({ name: 'dig', run: (world) => void (world.tick > 0 && dig(world)) });
    const plugins = [{ name: 'digger', systems: [system] }];
    const sim = withRoomFor(1, { plugins });
    expect(refusals(sim, 4)).toEqual([cause]);
    expect(sim.density(0, -1, 500)).toBeLessThan(0);
    await expectToGoOn(sim, { plugins });
  });

  test.each([8, 64])(
    'moves the submarine out of a last fill of radius %i, having no tunnel to give',
    async (radius) => {
      const sim = withRoomFor(1);
      sim.edit({ tool: 'fill', center: [0, 20, 0], radius });
      sim.step();
      expect(sim.density(...sim.submarine.position)).toBeLessThan(0);
      await expectToGoOn(sim);
    },
  );

  test('does not teleport the submarine into solid rock', async () => {
    const sim = withRoomFor(0);
    sim.teleport([0, -200, 0]);
    expect(refusals(sim, 1)).toEqual(['system']);
    expect(sim.submarine.position).toEqual([0, 20, 0]);
    await expectToGoOn(sim);
  });

  test('lets a submarine that an undo has buried wait for the redo', async () => {
    const sim = withRoomFor(1);
    sim.edit({ tool: 'carve', center: [0, -200, 0], radius: 6 });
    sim.teleport([0, -200, 0]);
    sim.undo();
    await expectToGoOn(sim);
    sim.redo();
    sim.step();
    expect(sim.density(...sim.submarine.position)).toBeLessThan(0);
  });
});

describe('the bytes that edits take', () => {
  const random = seededRandom(1, 'bytes');
  const within = (reach) => (2 * random() - 1) * reach;
  const anywhere = (reach) => [within(reach), within(reach), within(reach)] as const;
  const noise = (length) => Uint8Array.from({ length }, () => 256 * random());

  test('are limited, well within a save, and queued patches count at their largest', () => {
    expect(MAX_EDIT_BYTES).toBeLessThanOrEqual(0.75 * MAX_UNPACKED_BYTES);
    const sim = simulate();
    const smooth = () => sim.edit({ tool: 'smooth', center: [0, 0, 0], radius: 64 });
    for (let n = 1; n < MAX_EDIT_BYTES / 129 ** 3; n++) smooth();
    expect(smooth).toThrow(/the edit log is full: .* \(192 MB\)\. Step first/);
  });

  test('fill a log of few edits', () => {
    const sim = simulate();
    const patch = new Uint8Array(MAX_EDIT_BYTES - 8000);
    resource(sim.world, Edits).append({ ...hardEdit('smooth', [900, 0, 0], [900, 0, 0], 1), patch }, 0);
    expect(() => sim.edit({ tool: 'smooth', center: [0, 0, 0], radius: 12 })).toThrow(/\(192 MB\)$/);
    sim.edit(hole());
  });

  test('are never more than was set aside, nor than is counted', () => {
    const log = new EditLog();
    for (let n = 0; n < 900; n++) {
      const from = anywhere(1e7);
      const plain = { ...hardEdit('flatten', from, from, 1 + 9 * random()), normal: anywhere(1), strength: random() };
      const patch = n > 600 && deflateSync(noise(21 ** 3), { level: 3 });
      const each = roundEdit(patch ? { ...hardEdit('erode', [0, 0, 0], [0, 0, 0], 10), patch } : plain);
      const before = savedBytes(log);
      log.append(each, log.strokes.after());
      expect(savedBytes(log) - before).toBeLessThanOrEqual(spaceFor([each]).bytes);
      if (n % 50 === 0) expect(encodeExactly(saveLog(log)).length).toBeLessThanOrEqual(savedBytes(log));
    }
  });

  test('cover the longest command and event', () => {
    const sim = simulate();
    const center = [9e6 + 0.1, -9e6 - 0.1, 9e6 + 0.1] as const;
    const shape = { shape: 'box', radius: 1.1, size: [1.1, 1.1, 1.1], to: center, normal: [0.1, 0.2, 0.3] } as const;
    sim.edit({ tool: 'flatten', center, ...shape, strength: 0.1, softness: 0.1, material: 'crystal', continues: true });
    expect(encodeExactly(resource(sim.world, CommandQueue)).length).toBeLessThan(IN_TRANSIT_BYTES);
    sim.step();
    expect(encodeExactly(events(sim.world, TerrainEdited)).length).toBeLessThan(IN_TRANSIT_BYTES);
  });
});
