import { expect } from '@playwright/test';
import fc from 'fast-check';
import { loadSimulation } from '../../app/index.js';
import { temple } from '../../examples/pillars/plugin.js';
import { anyNode } from '../support/random-recipes.js';
import { softwareGpuOptions } from './chromium.js';
import { bundleHarness, dive, test } from './fixtures.js';

test.use({ launchOptions: softwareGpuOptions() });

/** 6,000 km, in chunks. */
const FAR = 187_500;

let harness: string;
test.beforeAll(async () => {
  harness = await bundleHarness('test/browser/gpu-harness.ts');
});

async function expectAgreement(page, terrain, chunks) {
  const result = await page.evaluate(([terrain, chunks]) => window.harness.compare(terrain, chunks), [terrain, chunks]);
  expect(result, JSON.stringify(terrain)).toMatchObject({
    failure: undefined,
    gpuChunks: chunks.length + 1,
    isRepeatable: true,
    openEdges: 0,
  });
  expect(result.gap, JSON.stringify(terrain)).toBeLessThan(0.02);
  expect(result.turn, JSON.stringify(terrain)).toBeLessThan(0.02);
  expect(result.otherMaterials, JSON.stringify(terrain)).toBeLessThan(0.01);
  return result.vertices;
}

test.describe('the GPU’s surface is the CPU’s', () => {
  test.beforeEach(async ({ page }) => {
    await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto('/blank');
    await page.addScriptTag({ content: harness });
  });

  const seabed = (y) => [
    [0, 0, y, -2],
    [0, 1, y, -2],
    [0, FAR, y, -FAR],
    [1, -FAR / 2, y >> 1, 3],
    [3, FAR / 4 + 1, -1, 4],
  ];
  const presets = {
    classic: seabed(0),
    hills: seabed(-1),
    terraces: seabed(-1),
    ocean: seabed(-2),
    planet: [
      [0, -1, 3, 0],
      [0, 0, 3, 0],
      [2, 0, -1, 0],
      [0, FAR, 0, 0],
    ],
  };
  for (const [name, chunks] of Object.entries(presets)) {
    test(`for ${name}, near and far, at several levels`, async ({ page }) => {
      expect(await expectAgreement(page, name, chunks)).toBeGreaterThan(3000);
    });
  }

  test('for a plugin’s node that is written with ops', async ({ page }) => {
    const chunks = [
      [0, -1, 0, 0],
      [0, 0, 0, 0],
      [0, 400, -1, -400],
      [2, 1, 0, 1],
    ];
    expect(await expectAgreement(page, temple, chunks)).toBeGreaterThan(3000);
  });

  test('for random recipes', async ({ page }) => {
    let vertices = 0;
    for (const node of fc.sample(anyNode, { seed: 14, numRuns: 8 })) {
      // Some noise keeps the surface off whole samples, where either side of zero would be right.
      const density = { type: 'sum', of: [node, { type: 'fractal', frequency: 0.03, amplitude: 3, octaves: 1 }] };
      vertices += await expectAgreement(page, { density, slope: 1 }, [
        [0, -1, -1, 0],
        [0, 0, -1, 0],
        [0, FAR, -1, FAR],
      ]);
    }
    expect(vertices).toBeGreaterThan(10_000);
  });

  test('for a field that crosses nearly every cell', async ({ page }) => {
    const terrain = { density: { type: 'fractal', frequency: 7.3, octaves: 1 }, slope: 1 };
    expect(
      await expectAgreement(page, terrain, [
        [0, 0, 0, 0],
        [0, 1, 0, 0],
      ]),
    ).toBeGreaterThan(90_000);
  });
});

const LOW = '?seed=7&terrain=terraces&quality=low';
const layoutOf = (page) =>
  page.evaluate(async () => (await hadal.sim.meshes()).map(({ origin, lod }) => `${origin} ${lod}`));

test('a dive on the GPU goes on, with no chunk missing and the same hash, when the device is destroyed', async ({
  page,
}) => {
  await page.addInitScript(() => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function () {
      return (window.device = await requestDevice.call(this));
    };
  });
  await dive(page, `${LOW}&compute=gpu`);
  expect(await page.evaluate(() => hadal.sim.stats().gpuChunks)).toBeGreaterThan(0);
  await page.keyboard.press('KeyI');
  await page.evaluate(() => hadal.sim.frame(0));
  await expect(page.getByText(/meshed on\s+gpu/)).toBeAttached();

  const { save, hash } = await page.evaluate(async () => {
    const { sim } = hadal;
    sim.control({ throttle: 1, pitch: -0.5, drill: true });
    const save = [...sim.saveNow()];
    sim.step(256);
    const hash = sim.hash();
    sim.teleport([5000, 40, 0]);
    sim.step();
    const meshes = sim.meshes();
    await new Promise((resolve) => setTimeout(resolve, 20));
    window.device.destroy();
    await meshes;
    return { save, hash };
  });
  const afterLoss = await layoutOf(page);
  const twin = await loadSimulation(new Uint8Array(save));
  twin.step(256);
  expect(twin.hash()).toBe(hash);

  await dive(page, `${LOW}&compute=cpu`);
  await page.evaluate(() => (hadal.sim.teleport([5000, 40, 0]), hadal.sim.step()));
  expect(afterLoss).toEqual(await layoutOf(page));
  expect(await page.evaluate(() => hadal.sim.stats().gpuChunks)).toBe(0);
});

test('without WebGPU, or with a shader that does not compile, the workers do the work', async ({ page }) => {
  const faults = [
    () => (GPU.prototype.requestAdapter = async () => null),
    () =>
      (GPUShaderModule.prototype.getCompilationInfo = async () => ({
        messages: [{ type: 'error', lineNum: 1, message: 'no' }],
      })),
  ];
  for (const fault of faults.reverse()) {
    await page.addInitScript(fault);
    await dive(page, `${LOW}&compute=gpu`);
    expect(await page.evaluate(() => hadal.sim.stats())).toMatchObject({ gpuChunks: 0, triangles: expect.any(Number) });
    expect(await page.evaluate(() => hadal.sim.stats().triangles)).toBeGreaterThan(0);
  }
});
