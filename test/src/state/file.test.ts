import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packFile, unpackFile } from '../../../src/state/file.js';
import { murmurHash } from '../../../src/state/murmur-hash.js';
import { decodeRuns, encodeRuns } from '../../../src/state/run-length.js';
import { InputError } from '../../../src/validation/parse.js';

test.each([
  [0, '00000000000000000000000000000000'],
  [1, '77efd12fb0e8360ab0e8360ab0e8360a'],
  [15, '4a0ae44490decc4c413b3d7783531ab5'],
  [16, '194ce105f723c3d73d48065a902d6980'],
  [42, 'e7051eaf079d3547b2a6e71455c5e4d1'],
  [1000, 'a3513ebf744b356502d08235ece62390'],
])('the MurmurHash3 of %i bytes is that of the reference code', (length, expected) => {
  const bytes = Uint8Array.from({ length: length + 1 }, (_, n) => 37 * n).subarray(1);
  expect(Buffer.from(murmurHash(bytes)).toString('hex')).toBe(expected);
});

test('runs give back their words, and what follows them', () => {
  const holds = (words) => {
    const decoded = new Int32Array(words.length);
    const rest = decodeRuns(Int32Array.of(...encodeRuns(words), 99), decoded);
    expect([decoded, [...rest]]).toEqual([words, [99]]);
  };
  fc.assert(fc.property(fc.int32Array({ min: 0, max: 1, maxLength: 200, size: 'max' }), holds), { seed: 1 });
});

test.each([[[]], [[2, 7]], [[-1, 5]], [[2, 7, 7, -1]], [[2, 7, 7, 9]], [[0, 0]]])('the runs %j are refused', (runs) => {
  expect(() => decodeRuns(Int32Array.from(runs), new Int32Array(4))).toThrow(InputError);
});

test('long arrays come back from a file in their places, and repeats take no room', () => {
  const varied = Float64Array.from({ length: 9000 }, (_, n) => (n % 7 === 0 ? NaN : -n / 3));
  const constant = new Float64Array(50_000).fill(0.1);
  const ids = Uint32Array.from({ length: 17_001 }, (_, n) => n).subarray(1);
  const content = { b: new Map([[1, constant]]), 2: [varied, ids], a: constant };
  const file = packFile({ kind: 'save', content });
  const loaded = unpackFile('save', file).content;
  expect(loaded).toEqual(content);
  expect(loaded.a).toBe(loaded.b.get(1));
  expect(file.length).toBeLessThan(varied.byteLength + ids.byteLength + 300);
});
