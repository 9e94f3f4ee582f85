import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deflateSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { createSimulation, loadSimulation, replay } from '../../../app/index.js';
import { fileNameFor, tidyName } from '../../../app/page/files.js';
import { presetNames, readLink, writeLink } from '../../../app/page/link.js';
import { seedFrom } from '../../../app/page/seed.js';
import { kindOfFile, readWorldFile } from '../../../app/page/world-files.js';
import { withName } from '../../../app/saves/read-file.js';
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
  expect(() => readLink(`?recipe=${1 << 22}.${packed}`)).toThrow('larger than the 256 kB');
  expect(() => readLink(`?recipe=100.${packed}`)).toThrow('damaged');
});

test('names are one line, and never a path', () => {
  expect(tidyName(' a\n\tb ')).toBe('a b');
  expect(tidyName(' ')).toBe('Unnamed world');
  expect(fileNameFor('../reef\\<b>:é', 'save')).toBe('reef b é.hadal');
  expect(fileNameFor('..', 'recording')).toBe('world.hadalrec');
});

test('an oversized file is refused unread', async () => {
  const arrayBuffer = vi.fn();
  await expect(readWorldFile({ size: 257 << 20, arrayBuffer } as unknown as File, 'save')).rejects.toThrow('256 MB');
  expect(arrayBuffer).not.toHaveBeenCalled();
});

test('a whole number is its own seed, and any other text gives the start of its SHA-256', () => {
  expect(['7', ' -12 ', '7.0', '9007199254740991'].map(seedFrom)).toEqual([7, -12, 7, 9007199254740991]);
  for (const text of ['hello', 'Hello', '1.5', '9007199254740993', 'récif 🐙'])
    expect(seedFrom(text)).toBe(createHash('sha256').update(text).digest().readUInt32BE(0));
  expect(seedFrom('re\u0301cif')).toBe(seedFrom('r\u00e9cif'));
  expect(readLink('?seed=hello')).toEqual({ seed: 754077114 });
});

test('a link is read in any letter case, and a bad part is named and left out', () => {
  expect(readLink('?SEED=7&Terrain=HILLS&sealevel=-3.5&mode=Sandbox&example=OIL')).toEqual({
    seed: 7,
    terrain: 'hills',
    seaLevel: -3.5,
    mode: 'sandbox',
    example: 'oil',
  });
  expect(() => readLink('?terrain=hills&mode=expedition')).toThrow('It needs the terrain ocean.');
  const onFault = vi.fn();
  expect(readLink('?seed=7&terrain=reef&seaLevel=high&recipe=x&mode=easy&example=no', onFault)).toEqual({ seed: 7 });
  expect(onFault.mock.calls.map(([name]) => name)).toEqual(['recipe', 'terrain', 'seaLevel', 'example', 'mode']);
  expect(onFault).toHaveBeenCalledWith(
    'mode',
    'The address has “mode=easy”, which was ignored. It can be sandbox or expedition.',
  );
});

test.each(['Who? What: "A/B" <3 ...', '???', 'Reef (2)'])('the name %s comes back from its file', async (name) => {
  const sim = createSimulation({ terrain: 'hills' });
  for (const kind of ['save', 'recording'] as const) {
    const bytes = withName(kind, await sim[kind](), name);
    const nameFrom = async (fileName) => (await readWorldFile(new File([bytes], fileName), kind)).name;
    expect(await nameFrom(fileNameFor(name, kind))).toBe(name);
    expect(await nameFrom(fileNameFor(name, kind).replace('.hadal', ' (1).hadal'))).toBe(name);
    expect(await nameFrom('Renamed.hadal')).toBe('Renamed');
    if (kind === 'recording') expect((await replay(bytes)).matches).toBe(true);
  }
});

test.each(['ocean', 'expedition', 'examples'])(
  "0.1.0's %s save goes by its file's name, and is the same once named",
  async (name) => {
    const old = readFileSync(`test/fixtures/release-1/${name}.hadal`);
    expect((await readWorldFile(new File([old], 'Old reef.hadal'), 'save')).name).toBe('Old reef');
    const [before, after] = await Promise.all([old, withName('save', old, 'A: b')].map((file) => loadSimulation(file)));
    expect(after.hash()).toBe(before.hash());
  },
);

test('what is in a file tells its kind before its name does', async () => {
  const save = await createSimulation({ terrain: 'hills' }).save();
  expect(await kindOfFile(new File([save], 'world.txt'))).toBe('save');
  expect(await kindOfFile(new File(['1,1'], 'map.TXT'))).toBe('map');
  expect(await kindOfFile(new File(['1,1'], 'cut.hadal'))).toBe('save');
  await expect(kindOfFile(new File(['x'], 'cat.jpg'))).rejects.toThrow('not a Hadal world, a recording, a heightmap');
});
