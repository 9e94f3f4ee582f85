import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  defineComponent,
  defineResource,
  loadSimulation,
  query,
  replay,
  resource,
  setResource,
  spawn,
  store,
  valueOf,
  z,
} from '../../app/index.js';
import { PlainCopier } from '../../src/state/copy-plain.js';
import { encodeExactly } from '../../src/state/encode-exactly.js';
import { decodePlain } from '../../src/state/plain-data.js';
import { owned, simulate } from '../support/worlds.js';

function holding(create, rest = {}) {
  const Held = defineResource({ name: 'held', create, ...rest });
  return { Held, plugin: { name: 'holder', resources: [Held] } };
}

const reloaded = async (sim, plugins) => owned(await loadSimulation(await sim.save(), { plugins }));

test('any plain data comes back exactly', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('__proto__', 'a\uD800', `\uDC00${'b'.repeat(300)}`, `\uFEFF${'c'.repeat(300)}`),
  );
  const values = [text, fc.double(), fc.constantFrom(-0, undefined, null, true), fc.int16Array(), fc.float64Array()];
  fc.assert(
    fc.property(fc.anything({ key: text, values, withMap: true, withSet: true }), (value) => {
      expect(decodePlain(encodeExactly(new PlainCopier('save').copy(value, 'test')))).toStrictEqual(value);
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('a save keeps -0 and holes', async () => {
  const { Held, plugin } = holding(() => ({ speed: -0, byId: Object.assign([], { 1: undefined, 3: 'cod' }) }));
  const held = resource((await reloaded(simulate({ plugins: [plugin] }), [plugin])).world, Held);
  expect([held.speed, Object.keys(held.byId)]).toEqual([-0, ['1', '3']]);
});

test.each([0, 1])('an object held in several places loads as one, with %i workers', async (workers) => {
  const Chaser = defineComponent({ name: 'chaser', fields: { prey: valueOf() } });
  const { Held, plugin } = holding(() => {
    const cod = { trail: new Float32Array(2) };
    return { all: [cod, { trail: cod.trail }], byName: new Map([['cod', cod]]), seen: new Set([cod]) };
  });
  const setup = (world) => spawn(world, [Chaser, { prey: resource(world, Held).all[0] }]);
  const plugins = [{ ...plugin, components: [Chaser], setup }];
  const sim = simulate({ plugins, workers });
  // By way of a world that lacks the plugin.
  const loaded = await reloaded(await reloaded(sim, []), plugins);
  const { all, byName, seen } = resource(loaded.world, Held);
  const chasers = store(loaded.world, Chaser);
  expect(byName.get('cod')).toBe(all[0]);
  expect(seen.has(all[0])).toBe(true);
  expect(all[1].trail).toBe(all[0].trail);
  expect(chasers.prey[query(loaded.world, [chasers])[0]]).toBe(all[0]);
  expect(loaded.hash()).toBe(sim.hash());
});

const ring = { next: [] as unknown[] };
ring.next.push(ring);
const bytes = new Uint8Array(8);

test.each([
  ['a function at a[1]', [0, () => 1]],
  ['a bigint at a.cod', new Map([['cod', 1n]])],
  ['an object inside itself at a.next[0]', ring],
  ['the getter "b" at a', Object.defineProperty({}, 'b', { get: () => 1, enumerable: true })],
  ['the key Symbol(b) at a', { [Symbol('b')]: 1 }],
  ['the non-enumerable field "b" at a', Object.defineProperty({}, 'b', { value: 1 })],
  ['an array with the field "-1" at a', Object.assign([5], { [-1]: 4 })],
  ['a typed array that overlaps another at a[2]', [bytes.subarray(4), bytes.subarray(0, 4), bytes.subarray(3, 5)]],
  ['an object with no prototype at a', Object.create(null)],
  ['a Tally at a', new (class Tally extends Map {})()],
  ['deeply nested objects at a[0]', JSON.parse('['.repeat(200) + ']'.repeat(200))],
])('a resource that holds %s is refused', async (fault, a) => {
  const sim = simulate({ plugins: [holding(() => ({ a })).plugin] });
  await expect(sim.save()).rejects.toThrow(`resource "held" cannot be saved: it holds ${fault}`);
});

test('a recording is not spoilt by changes to what a codec or a command handed over', async () => {
  const saved = { save: ({ list }) => list, load: (list) => ({ list }) };
  const { Held, plugin } = holding(() => ({ list: [0] }), { saved });
  const keep = { name: 'keep', schema: z.unknown(), apply: (world, list) => void (resource(world, Held).list = list) };
  const count = { name: 'count', run: (world) => void resource(world, Held).list[0]++ };
  const plugins = [{ ...plugin, commands: [keep], systems: [count] }];
  const sim = simulate({ plugins });
  sim.step(64);
  sim.send('keep', [1, 2, 3, 4, 5]);
  sim.step(3);
  expect(await replay(await sim.recording(), { plugins })).toMatchObject({ matches: true });
});

test('every NaN hashes alike, whatever its bits', () => {
  const Kept = defineResource({ name: 'kept', create: () => ({}) });
  const Digested = defineResource({
    name: 'digested',
    create: () => 0,
    saved: { save: (value) => value, load: (data) => data, digest: (value) => [value] },
  });
  const Cell = defineComponent({ name: 'cell', fields: { single: 'f32', double: 'f64' } });
  const hashWith = (bits) => {
    const sim = simulate({ plugins: [{ name: 'nan', resources: [Kept, Digested], components: [Cell] }] });
    const doubles = new Float64Array(BigUint64Array.of(bits).buffer);
    const singles = new Float32Array(Uint32Array.of(Number(bits >> 32n) | 0x7fc00000).buffer);
    const [nan] = doubles;
    setResource(sim.world, Kept, { nan, doubles, singles, list: [nan, 0.5], map: new Map([[nan, nan]]) });
    setResource(sim.world, Digested, nan);
    spawn(sim.world, [Cell, { single: nan, double: nan }]);
    return sim.hash();
  };
  // The literal's, the one that x86 computes, and one with a payload.
  expect(new Set([0x7ff8000000000000n, 0xfff8000000000000n, 0x7ff8000100000001n].map(hashWith)).size).toBe(1);
});
