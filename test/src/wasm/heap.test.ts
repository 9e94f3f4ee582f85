import { expect, test } from 'vitest';
import { wasm } from '../../../src/terrain/simd.generated.js';
import { loadKernels } from '../../../src/wasm/heap.js';

test('a heap is reused, unless its work has made it large', () => {
  const run = loadKernels(wasm);
  const sizeAfter = (bytes) => (run((heap) => heap.allocate(bytes)), run((heap) => heap.bytes.length));
  const usual = sizeAfter(1 << 20);
  for (let n = 0; n < 100; n++) expect(sizeAfter(1 << 20)).toBe(usual);
  expect(sizeAfter(200 << 20)).toBeLessThan(usual);
});

test('a module that cannot be compiled says what is needed', () => {
  expect(() => loadKernels(btoa('no such instructions'))(() => {})).toThrow('needs WebAssembly with SIMD');
});
