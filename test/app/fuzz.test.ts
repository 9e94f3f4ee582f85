// Each reader gets a sound input with one part replaced. It must read it or refuse it with an InputError, and soon:
// the test's own time limit is the cap.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { test } from 'vitest';
import { createSimulation, loadSimulation, presets, readRecipe, replay } from '../../app/index.js';
import { compileTerrain, generateMaze, readTileMap } from '../../app/kernels.js';
import { readLink, writeLink } from '../../app/page/link.js';
import { readJournal, replayJournal } from '../../app/page/storage/journal.js';
import { encodeExactly } from '../../src/state/encode-exactly.js';
import { murmurHash } from '../../src/state/murmur-hash.js';
import { bytesOf, encodePlain } from '../../src/state/plain-data.js';
import { packFile, unpackFile } from '../../src/state/file.js';
import { damaged, garbled, mistyped, replaced, slotsOf, survives } from '../support/damage.js';
import { busyWorld } from '../support/busy-world.js';

function played() {
  const sim = createSimulation({ terrain: { density: { type: 'plane' }, slope: 1 }, spawn: [0, 6, 0] });
  sim.edit({ tool: 'smooth', center: [3, 0, 0], radius: 2 });
  sim.placeBuilding({ at: [30, 0, 0], ...generateMaze({ columns: 1, rows: 1 }) });
  sim.pour({ liquid: 'lava', at: [0, 2, 9], volume: 3 });
  sim.ping();
  sim.step(4);
  sim.control({ throttle: 1 });
  sim.step(4);
  sim.undo();
  return sim;
}

test('saves', async () => {
  const { content } = unpackFile('save', played().saveNow());
  await survives(
    damaged(content),
    async (content) => (await loadSimulation(packFile({ kind: 'save', content }))).step(8),
    slotsOf(content).map((_, slot) => replaced(content, slot, null)),
  );
});

test('saves with players, stamps, bodies, falling rock and a heightmap', async () => {
  const { content } = unpackFile('save', (await busyWorld()).saveNow());
  const withoutVolume = structuredClone(content);
  withoutVolume.state.components.get('hadal:rockPiece').fields = {};
  await survives(
    damaged(content),
    async (content) => {
      const sim = await loadSimulation(packFile({ kind: 'save', content }));
      sim.undo();
      sim.step(4);
      await sim.save();
    },
    [withoutVolume],
  );
});

test('the bytes of a save, under a true checksum', async () => {
  await survives(garbled((await busyWorld()).saveNow()), async (bytes) => {
    if (bytes.length > 16) bytes.set(murmurHash(bytes.subarray(0, -16)), bytes.length - 16);
    (await loadSimulation(bytes)).step(4);
  });
});

function packVersion1(content) {
  const bytes = encodePlain(content);
  const packed = deflateRawSync(bytes);
  const file = Buffer.concat([
    Buffer.from('HADALSAV'),
    bytesOf(Uint32Array.of(1, packed.length, bytes.length)),
    packed,
  ]);
  return Buffer.concat([file, createHash('sha256').update(file).digest().subarray(0, 16)]);
}

test('saves of 0.1.0', async () => {
  const { content } = unpackFile('save', readFileSync('test/fixtures/release-1/hills.hadal'));
  await survives(damaged(content), async (content) => (await loadSimulation(packVersion1(content))).step(4));
});

test('journals', async () => {
  const commands = [
    { name: 'edit', input: { tool: 'carve', center: [0, 0, 0], radius: 2 } },
    { name: 'control', input: { throttle: 1 }, sender: 1 },
  ];
  const entries = [{ sequence: 1 }, { ticks: 2 }, ...commands.map((command) => ({ command })), { ticks: 2 }];
  await survives(
    fc.oneof(
      damaged(entries).map((each) => encodeExactly(each)),
      garbled(encodeExactly(entries)),
    ),
    (bytes) => replayJournal(createSimulation({ terrain: { density: { type: 'plane' } } }), readJournal(bytes, 1)),
  );
});

test('recordings', async () => {
  const { start, ...rest } = unpackFile('recording', await played().recording()).content;
  await survives(damaged(rest), (content) => replay(packFile({ kind: 'recording', content: { start, ...content } })));
});

test('recipes', async () => {
  await survives(damaged({ ...presets.terraces, features: presets.ocean.features.slice(-2) }), (recipe) =>
    createSimulation({ terrain: readRecipe(JSON.stringify(recipe)) }).step(4),
  );
});

test('links', async () => {
  const link = writeLink(compileTerrain({ density: { type: 'sphere', radius: 9 } }, 3));
  await survives(mistyped(link, ['', 'A', '9', '%', '&', '.']), (query) => createSimulation(readLink(query)));
});

test('tile maps', async () => {
  const layer = { type: 'tilelayer', name: 'a', chunks: [{ x: -2, y: 0, width: 2, height: 1, data: [1, 2] }] };
  const map = {
    orientation: 'orthogonal',
    infinite: true,
    width: 2,
    height: 1,
    layers: [{ type: 'group', layers: [layer] }],
  };
  await survives(damaged(map), (content) => readTileMap(Buffer.from(JSON.stringify(content)), 'map.json'));
  const texts = {
    'map.csv': '1,2\n3,4\n',
    'map.tmx':
      '<map orientation="orthogonal" width="2" height="1"><layer name="a" width="2" height="1"><data encoding="csv">1,2</data></layer></map>',
  };
  for (const [name, text] of Object.entries(texts)) {
    await survives(mistyped(text), (content) => readTileMap(Buffer.from(content), name));
  }
});
