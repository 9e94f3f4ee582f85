import { deflateRawSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  defineComponent,
  defineResource,
  defineSystem,
  InputError,
  loadSimulation,
  openReplay,
  query,
  random,
  replay,
  resource,
  setVelocity,
  spawn,
  store,
} from '../../app/index.js';
import { murmurHash } from '../../src/state/murmur-hash.js';
import { motes, SetRate, Tally } from '../support/busy-plugin.js';
import { owned, simulate } from '../support/worlds.js';

const plugins = [motes];
const load = async (bytes, options) => owned(await loadSimulation(bytes, options));
const start = (options) => simulate({ terrain: 'classic', seed: 3, spawn: undefined, plugins, ...options });

const axis = fc.constantFrom(-1, -0.4, 0, 1);
const ahead = (sim) => sim.submarine.position.map((part, n) => part + 6 * sim.submarine.heading[n]);
const anyAction = fc.oneof(
  fc.record({ throttle: axis, pitch: axis, lift: axis, drill: fc.boolean() }).map((held) => (sim) => sim.control(held)),
  fc
    .constantFrom('carve', 'fill', 'smooth', 'paint')
    .map((tool) => (sim) => sim.edit({ tool, center: ahead(sim), radius: 6 })),
  fc.constantFrom(
    (sim) => sim.undo(),
    (sim) => sim.redo(),
    (sim) => sim.send(SetRate, { rate: 0.6 }),
  ),
  fc.integer({ min: 1, max: 70 }).map((ticks) => (sim) => sim.step(ticks)),
);
const anyPlay = fc.array(anyAction, { minLength: 15, maxLength: 25 });

describe('saves', () => {
  test('saving and loading after every action gives the same hashes as never stopping', async () => {
    await fc.assert(
      fc.asyncProperty(anyPlay, async (actions) => {
        const steady = start();
        let interrupted = start();
        for (const act of actions) {
          act(steady);
          act(interrupted);
          interrupted = await load(await interrupted.save(), { plugins });
          expect(interrupted.hash()).toBe(steady.hash());
        }
      }),
      { seed: 6, numRuns: 8 },
    );
  });

  test('capture the moment of the call, also through a worker and a dispose', async () => {
    const sim = start({ workers: 1 });
    sim.step(20);
    const [hash, now, later] = [sim.hash(), sim.saveNow(), sim.save()];
    sim.step(20);
    await sim.dispose();
    expect(await later).toEqual(now);
    expect((await load(now, { plugins })).hash()).toBe(hash);
  });

  test('keep the data of a plugin that is not installed', async () => {
    const sim = start();
    sim.step(100);
    sim.send(SetRate, { rate: 0.9 });
    const without = await load(await sim.save());
    expect(without.hash()).toBe(sim.hash());
    without.step(5);
    const restored = await load(await without.save(), { plugins });
    expect(restored.stats().entities).toBe(sim.stats().entities);
    expect(resource(restored.world, Tally)).toEqual(resource(sim.world, Tally));
    restored.step();
    expect(resource(restored.world, Tally).rate).toBe(0.9);
  });

  test('set up a plugin that is new to the world, and give a new field its default', async () => {
    const version = (fields, defaults) => {
      const Crate = defineComponent({ name: 'crate', fields, defaults });
      return {
        Crate,
        plugins: [{ name: 'crates', components: [Crate], setup: (world) => spawn(world, [Crate, { mass: 7 }]) }],
      };
    };
    const [old, next] = [version({ mass: 'u8' }), version({ mass: 'f64', age: 'u8' }, { age: 2 })];
    const first = await load(await simulate().save(), { plugins: old.plugins });
    const { world } = await load(await first.save(), { plugins: next.plugins });
    const crates = store(world, next.Crate);
    expect(query(world, [crates]).map((crate) => [crates.mass[crate], crates.age[crate]])).toEqual([[7, 2]]);
  });

  test('keep undefined apart from null, and in its place among the keys', async () => {
    const Aim = defineResource({
      name: 'aim',
      create: () => ({ target: undefined, tried: [null, undefined], shots: 0 }),
    });
    const plugins = [{ name: 'aiming', resources: [Aim] }];
    const sim = simulate({ plugins });
    sim.step();
    sim.control({ throttle: undefined, yaw: 1 });
    const loaded = await load(await sim.save(), { plugins });
    expect(Object.entries(resource(loaded.world, Aim))).toStrictEqual(Object.entries(Aim.create()));
    sim.step(9);
    expect((await replay(await sim.recording(), { plugins })).matches).toBe(true);
  });

  test('need the same terrain function', async () => {
    const terrain = (x, y) => -y;
    const sim = simulate({ terrain, spawn: [9000, 9, 0] });
    const bytes = await sim.save();
    expect((await load(bytes, { terrain })).hash()).toBe(sim.hash());
    await expect(load(bytes)).rejects.toThrow('its terrain is a function');
    const withBoulder = (x, y, z) => Math.max(-y, 3 - Math.hypot(x - 9006, y, z));
    await expect(load(bytes, { terrain: withBoulder })).rejects.toThrow('differs from the saved one');
    await expect(load(await simulate().save(), { terrain })).rejects.toThrow('leave that option out');
  });
});

/** The envelope as docs/file-format.md describes it, written with Node's own zlib. */
function envelope(content, { version = 2, stated = content.length } = {}) {
  const deflated = deflateRawSync(content);
  const packed = Buffer.concat([deflated, Buffer.from(Uint32Array.of(deflated.length).buffer)]);
  const body = Buffer.concat([
    Buffer.from('HADALSAV'),
    Buffer.from(Uint32Array.of(version, packed.length, stated).buffer),
    packed,
  ]);
  return Buffer.concat([body, murmurHash(body)]);
}

describe('a file', () => {
  const sample = () => {
    const sim = start();
    sim.edit({ tool: 'smooth', center: ahead(sim), radius: 4 });
    sim.step(30);
    sim.edit({ tool: 'carve', center: ahead(sim), radius: 4 });
    const bytes = sim.saveNow();
    return { sim, bytes, content: inflateRawSync(bytes.subarray(20, -20)) };
  };

  test('written to the documented format loads', async () => {
    const { sim, content } = sample();
    expect((await load(envelope(content), { plugins })).hash()).toBe(sim.hash());
  });

  test.each([
    ['empty', () => new Uint8Array(), 'the file is empty'],
    ['foreign', () => Buffer.from('PK\x03\x04 and so on and so forth'), 'this is not a Hadal save'],
    ['a name', () => 'world.hadal', 'expected its bytes'],
    ['a recording', ({ sim }) => sim.recording(), 'this is a Hadal recording, not a save'],
    ['cut in its header', ({ bytes }) => bytes.subarray(0, 11), 'truncated'],
    ['cut short', ({ bytes }) => bytes.subarray(0, -40), 'truncated'],
    [
      'changed by a bit',
      ({ bytes }) => bytes.map((byte, n) => (n === 99 ? byte ^ 1 : byte)),
      'checksum does not match',
    ],
    ['newer', ({ content }) => envelope(content, { version: 999 }), 'format version 999, from a newer Hadal'],
    ['huge', ({ content }) => envelope(content, { stated: 2 ** 31 }), 'expected at most 268435456'],
    ['a bomb', () => envelope(Buffer.alloc(60e6), { stated: 1000 }), 'unpacks to more than the 1000 bytes'],
  ])('that is %s is refused with the cause', async (_name, make, message) => {
    await expect(load(await make(sample()))).rejects.toThrow(message);
  });

  test('with damaged content under a good checksum loads or is refused, and never crashes', async () => {
    const { content } = sample();
    await fc.assert(
      fc.asyncProperty(fc.nat(content.length - 1), fc.nat(255), async (at, byte) => {
        const damaged = Buffer.from(content).fill(byte, at, at + 1);
        await load(envelope(damaged), { plugins }).catch((error) => expect(error).toBeInstanceOf(InputError));
      }),
      { seed: 7, numRuns: 300 },
    );
  });
});

describe('replays', () => {
  test('match any play, from a new world or a loaded one', async () => {
    await fc.assert(
      fc.asyncProperty(anyPlay, anyPlay, async (before, after) => {
        const first = start();
        for (const act of before) act(first);
        const second = await load(await first.save(), { plugins });
        for (const act of after) act(second);
        expect(await replay(await first.recording(), { plugins })).toEqual({
          matches: true,
          ticks: first.tick,
          hash: first.hash(),
        });
        expect(await replay(await second.recording(), { plugins })).toEqual({
          matches: true,
          ticks: second.tick - first.tick,
          hash: second.hash(),
        });
      }),
      { seed: 8, numRuns: 6 },
    );
  });

  test('name the first checkpoint after a divergence', async () => {
    const sim = simulate();
    sim.step(300);
    const bytes = await sim.recording();
    const meddler = (tick) => ({
      name: 'meddler',
      systems: [defineSystem({ name: 'meddle', run: (world) => world.tick === tick && random(world) })],
    });
    expect(await replay(bytes, { plugins: [meddler(130)] })).toMatchObject({ matches: false, divergedAt: 192 });
    expect(await replay(bytes, { plugins: [meddler(290)] })).toMatchObject({ matches: false, divergedAt: 300 });

    const meddled = simulate({ plugins: [meddler(10)] });
    meddled.step(64);
    expect(await replay(await meddled.recording())).toMatchObject({ matches: false, missingPlugins: ['meddler'] });
  });

  test('report their progress', async () => {
    const sim = simulate();
    sim.step(5);
    sim.restartRecording();
    sim.step(2);
    const reports: string[] = [];
    await replay(await sim.recording(), { onProgress: (run, all) => reports.push(`${run} of ${all}`) });
    expect(reports).toEqual(['1 of 2', '2 of 2']);
  });

  test('can begin at any moment, leaving behind what went unrecorded', async () => {
    const sim = simulate();
    sim.step(10);
    setVelocity(sim.world, [5, 0, 0]);
    sim.step(10);
    expect((await replay(await sim.recording())).matches).toBe(false);
    sim.restartRecording();
    sim.control({ yaw: 1 });
    sim.step(100);
    expect(await replay(await sim.recording())).toMatchObject({ matches: true, ticks: 100 });
  });

  test('take no command from a viewer, and stop at the end', async () => {
    const sim = simulate();
    sim.step(70);
    const watched = openReplay(await sim.recording());
    owned(watched.sim).control({ throttle: 1 });
    watched.sim.step(500);
    expect([watched.sim.hash(), watched.playback.isFinished]).toEqual([sim.hash(), true]);
  });
});
