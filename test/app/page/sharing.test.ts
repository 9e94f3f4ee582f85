import { deflateSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { createSimulation } from '../../../app/index.js';
import { fileNameFor, readWorldFile, tidyName } from '../../../app/page/files.js';
import { presetNames, readLink, writeLink } from '../../../app/page/link.js';
import { compileTerrain } from '../../../src/terrain/compile.js';

test.each(presetNames)('%s is linked by name, also once it has been saved as a recipe', (name) => {
  const revived = compileTerrain(compileTerrain(name, -7).recipe, -7);
  expect(writeLink(compileTerrain(name, -7))).toBe(`?seed=-7&terrain=${name}`);
  expect(writeLink(revived)).toBe(`?seed=-7&terrain=${name}`);
});

test('a link to a custom recipe gives the same world, and is refused if cut short', () => {
  const link = writeLink(compileTerrain('hills', 3, { overrides: { seaLevel: 90 } }));
  expect(createSimulation(readLink(link)).hash()).toBe(
    createSimulation({ seed: 3, terrain: 'hills', seaLevel: 90 }).hash(),
  );
  expect(() => readLink(link.slice(0, -20))).toThrow('damaged or cut short');
});

test('a recipe that unpacks beyond the limit is refused, whatever it states', () => {
  const packed = Buffer.from(deflateSync(new Uint8Array(1 << 22))).toString('base64url');
  expect(() => readLink(`?recipe=${1 << 22}.${packed}`)).toThrow('expected at most 262144');
  expect(() => readLink(`?recipe=100.${packed}`)).toThrow('more than the 100 bytes');
});

test('names are one line, and never a path', () => {
  expect(tidyName(' a\n\tb ')).toBe('a b');
  expect(tidyName(' ')).toBe('Unnamed world');
  expect(fileNameFor('../reef\\<b>:é', 'save')).toBe('reef b é.hadal');
  expect(fileNameFor('..', 'recording')).toBe('world.hadalrec');
});

test('an oversized file is refused unread', async () => {
  const arrayBuffer = vi.fn();
  await expect(readWorldFile({ size: 257 << 20, arrayBuffer } as unknown as File)).rejects.toThrow('256 MB');
  expect(arrayBuffer).not.toHaveBeenCalled();
});
