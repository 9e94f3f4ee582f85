import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Bucket } from '../../../src/net/bucket.js';
import { checkStructure } from '../../../src/net/check-structure.js';
import { packControls } from '../../../src/net/controls.js';
import {
  entryOf,
  readGuestMessage,
  readHostMessage,
  tickOf,
  writeMessage,
  type GuestMessage,
  type HostMessage,
  type TicksMessage,
} from '../../../src/net/protocol.js';
import { encodeExactly } from '../../../src/state/encode-exactly.js';
import { hashState } from '../../../src/state/plain-data.js';
import { InputError } from '../../../src/validation/parse.js';

const RUNS = { seed: 1, numRuns: 20 * Number(process.env.HADAL_FUZZ_RUNS ?? 150) };
const TOKEN = '0123456789abcdef';
const stamp = {
  name: 'edit',
  input: { center: [1, -0, 2.5], tiles: Uint8Array.of(1, 2), by: new Map([[1, new Set(['a'])]]), to: undefined },
};

const FROM_GUESTS: GuestMessage[] = [
  { type: 'hello', name: 'Ann', key: TOKEN, resume: { run: TOKEN, tick: 70_000 } },
  {
    type: 'send',
    sends: [
      [4, packControls({ yaw: -1, drill: true })],
      [0, [stamp]],
    ],
  },
  { type: 'ping', clock: 1.5 },
  { type: 'leave' },
];
const FROM_HOSTS: HostMessage[] = [
  { type: 'offer', protocol: 1, rules: 2, plugins: [['edits', 1]], without: ['sonar'], needsTerrain: false },
  { type: 'world', run: TOKEN, tick: 9, player: 2, heard: 0 },
  [64, [], [[2, packControls({ lift: 0.5 })], { ...stamp, sender: 3 }, 0xffffffff]],
];

test('messages come back as they were written', () => {
  for (const message of FROM_GUESTS) expect(readGuestMessage(writeMessage(message))).toStrictEqual(message);
  for (const message of FROM_HOSTS) expect(readHostMessage(writeMessage(message))).toStrictEqual(message);
});

test('the readers give a message or an InputError, for any bytes, any value and any damage to a true message', () => {
  const written = [...FROM_GUESTS, ...FROM_HOSTS].map(writeMessage);
  const damaged = fc
    .tuple(
      fc.constantFrom(...written),
      fc.array(fc.tuple(fc.nat(300), fc.nat(3), fc.uint8Array({ maxLength: 5 })), { minLength: 1, maxLength: 3 }),
    )
    .map(([bytes, cuts]) =>
      Uint8Array.from(
        cuts.reduce((list, [at, gone, added]) => list.toSpliced(at % (list.length || 1), gone, ...added), [...bytes]),
      ),
    );
  const anything = fc.anything({ withMap: true, withSet: true, withSparseArray: true });
  const odd = fc
    .tuple(fc.constantFrom(...FROM_GUESTS, ...FROM_HOSTS), fc.nat(5), anything)
    .map(([message, place, value]) => {
      const keys = Object.keys(message);
      return encodeExactly(Object.assign(structuredClone(message), { [keys[place % keys.length]]: value }));
    });
  const outcomes = { read: 0, refused: 0 };
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array({ maxLength: 60 }), damaged, odd), (bytes) => {
      for (const read of [readGuestMessage, readHostMessage]) {
        try {
          read(bytes);
          outcomes.read++;
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          outcomes.refused++;
        }
      }
    }),
    RUNS,
  );
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(20);
});

test('the check of structure passes all that the encoder writes, and nothing that is cut short', () => {
  fc.assert(
    fc.property(fc.anything({ withMap: true, withSet: true, withSparseArray: true }), fc.nat(), (value, cut) => {
      const bytes = encodeExactly([value, 'x'.repeat(cut % 400), new Float64Array(cut % 40)]);
      checkStructure(bytes);
      expect(() => checkStructure(bytes.subarray(0, cut % bytes.length))).toThrow('cut short');
    }),
    { ...RUNS, numRuns: 300 },
  );
});

test('a message whose nested lists each claim to be long is refused before any is reserved', () => {
  const claim = [0xdd, 0, 0x08, 0, 0];
  const bomb = Uint8Array.from({ length: 1 << 20 }, (_, at) => claim[at % 5]);
  expect(() => readGuestMessage(bomb)).toThrow('nested too deeply');
  const inExtension = Uint8Array.of(0xc9, 0, 0x0f, 0, 0, 17, ...bomb.subarray(0, 100));
  expect(() => readGuestMessage(inExtension)).toThrow('cut short');
});

test("the host's own controls reach guests exactly, packed or not", () => {
  const axis = fc.oneof(fc.double({ min: -1, max: 1, noNaN: true }), fc.constantFrom(0, -0, 0.5, -1, undefined));
  const held = fc.record(
    { drill: fc.boolean(), throttle: axis, yaw: axis },
    { requiredKeys: [], noNullPrototype: true },
  );
  fc.assert(
    fc.property(held, fc.constantFrom({}, { sender: 7 }), (input, from) => {
      const sent = { name: 'control', input, ...from };
      const [, entries] = readHostMessage(writeMessage([0, [entryOf(sent)]])) as TicksMessage;
      expect(tickOf(entries).commands).toStrictEqual([sent]);
      expect(hashState(tickOf(entries).commands)).toBe(hashState([sent]));
    }),
    { ...RUNS, numRuns: 300 },
  );
  expect(encodeExactly(entryOf({ name: 'control', input: { yaw: 0.25, pitch: -1 }, sender: 9 }))).toHaveLength(8);
});

test('a bucket allows a burst, and then its rate', () => {
  const bucket = new Bucket([10, 5], 0);
  expect([bucket.take(5, 0), bucket.take(1, 0), bucket.take(0, 100), bucket.take(6, 60_000)]).toEqual([0, 100, 0, 100]);
});
