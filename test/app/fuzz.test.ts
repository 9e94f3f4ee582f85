// Each reader gets a sound input with one part replaced. It must read it or refuse it with an InputError, and soon:
// the test's own time limit is the cap.
import fc from 'fast-check';
import { test } from 'vitest';
import {
  createSimulation,
  InputError,
  loadSimulation,
  presets,
  readRecipe,
  replay,
  SystemError,
} from '../../app/index.js';
import { compileTerrain, generateMaze, readTileMap } from '../../app/kernels.js';
import { readLink, writeLink } from '../../app/page/link.js';
import { packFile, unpackFile } from '../../src/state/file.js';

const RUNS = Number(process.env.HADAL_FUZZ_RUNS ?? 150);
const ODD_VALUES = [
  null,
  true,
  '',
  'rock',
  -1,
  0,
  0.5,
  255,
  2 ** 31,
  -(2 ** 31),
  1e300,
  NaN,
  [],
  {},
  [[]],
  new Uint8Array(3),
  new Map(),
];

/** Every [container, key] in a value. */
function slotsOf(value, found = []) {
  if (typeof value !== 'object' || value === null) return found;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  for (const [key, part] of ArrayBuffer.isView(value) ? entries.slice(0, 8) : entries) {
    if (key === 'look') continue;
    found.push([value, key]);
    slotsOf(part, found);
  }
  return found;
}

function replaced(original, slot, odd) {
  const copy = structuredClone(original);
  const [container, key] = slotsOf(copy)[slot];
  if (container instanceof Map) container.set(key, odd);
  else container[key] = ArrayBuffer.isView(container) && typeof odd !== 'number' ? 7 : odd;
  return copy;
}

const damaged = (original) =>
  fc
    .tuple(fc.nat(slotsOf(original).length - 1), fc.constantFrom(...ODD_VALUES))
    .map(([slot, odd]) => replaced(original, slot, odd));

/** `examples` are tried first, and besides the random inputs. */
const survives = (inputs, read, examples = []) =>
  fc.assert(
    fc.asyncProperty(fc.noBias(inputs), async (input) => {
      try {
        await read(input);
      } catch (error) {
        // A value that is well formed but senseless may be found only by the system that uses it, which then names it.
        if (!((error instanceof SystemError ? error.cause : error) instanceof InputError)) throw error;
      }
    }),
    { seed: 16, numRuns: RUNS + examples.length, endOnFailure: true, examples: examples.map((each) => [each]) },
  );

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
  const mistyped = fc
    .tuple(fc.nat(link.length - 1), fc.constantFrom('', 'A', '9', '%', '&', '.'))
    .map(([at, odd]) => link.slice(0, at) + odd + link.slice(at + 1));
  await survives(mistyped, (query) => createSimulation(readLink(query)));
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
    const mistyped = fc
      .tuple(fc.nat(text.length - 1), fc.constantFrom('', '"', '<', '-', '\0', '9999999999', '&x;'))
      .map(([at, odd]) => text.slice(0, at) + odd + text.slice(at + 1));
    await survives(mistyped, (content) => readTileMap(Buffer.from(content), name));
  }
});
