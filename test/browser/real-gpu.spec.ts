import { ColorUtils, NodeIO } from '@gltf-transform/core';
import { expect, type Page } from '@playwright/test';
import type { Vec3 } from '../../src/math/vector.js';
import { TIME_PERIOD } from '../../systems/render/materials/water.js';
import { changedShare, dive, hold, test } from './fixtures.js';
import { countLinks, imitateGpu, SHOW_UNDEFINED } from './real-gpu.js';

test.use({ viewport: { width: 240, height: 150 } });

/** Moves the submarine and lets the camera, the light and the meshes settle there. It draws nothing. */
function visit(page: Page, at: Vec3): Promise<void> {
  return page.evaluate(async (at) => {
    const { sim, scene } = hadal;
    const { render } = scene;
    scene.render = () => undefined;
    sim.teleport(at);
    sim.step(1);
    await sim.meshes();
    for (let frame = 0; frame < 8; frame++) sim.frame(1 / 8);
    await sim.meshes();
    await sim.liquidMeshes();
    sim.frame(0);
    scene.render = render;
  }, at);
}

/** Sets one of each liquid falling ahead of a submarine that looks along -z. */
function pourAhead(page: Page, [x, y, z]: Vec3): Promise<void> {
  return page.evaluate(
    ([x, y, z]) => {
      for (const [n, liquid] of ['lava', 'brine', 'air'].entries())
        hadal.sim.pour({ liquid, at: [x + 6 * n - 6, y + 2, z - 4], volume: 60 });
    },
    [x, y, z],
  );
}

/** At a slab ahead, so that they raise silt. */
function throwBodies(page: Page, [x, y, z]: Vec3): Promise<void> {
  return page.evaluate(
    ([x, y, z]) => {
      const { sim } = hadal;
      sim.edit({ tool: 'fill', shape: 'box', center: [x, y - 4, z - 6], size: [16, 2, 8] });
      sim.spawnBody({ shape: 'box', size: [2, 2, 2], at: [x - 4, y, z - 5], velocity: [0, -9, 0], density: 9000 });
      sim.spawnBody({ shape: 'capsule', radius: 0.8, at: [x + 4, y, z - 5], velocity: [0, -9, 0], density: 9000 });
    },
    [x, y, z],
  );
}

function digCave(page: Page, center: Vec3): Promise<void> {
  return page.evaluate((center) => {
    hadal.sim.edit({ tool: 'fill', center, radius: 18 });
    hadal.sim.edit({ tool: 'carve', center, radius: 14 });
  }, center);
}

/** The RGBA bytes of a frame as it is drawn, with no scaling. */
function frameOf(page: Page): Promise<number[]> {
  return page.evaluate(async () => {
    await hadal.scene.whenReadyAsync();
    hadal.sim.frame(0);
    const canvas = hadal.scene.getEngine().getRenderingCanvas()!;
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d')!;
    copy.drawImage(canvas, 0, 0);
    return [...copy.getImageData(0, 0, canvas.width, canvas.height).data];
  });
}

/** Leaves each pixel as its material drew it. */
const withoutPostEffects = (page: Page) => page.evaluate(() => void (hadal.scene.postProcessesEnabled = false));

const samplesOf = (page: Page) =>
  page.evaluate(() => {
    const gl = document.querySelector('canvas')!.getContext('webgl2')!;
    return gl.getParameter(gl.SAMPLES);
  });

test('with antialiasing, no pixel comes of an undefined result', async ({ page }) => {
  await imitateGpu(page, SHOW_UNDEFINED);
  await dive(page, '?seed=7&quality=low');
  expect(await samplesOf(page)).toBeGreaterThan(1);
  await withoutPostEffects(page);
  const places: Record<string, Vec3> = { reef: [2, -25, -3], vents: [-8, -1072, -524], abyss: [0, -200_000, 0] };
  for (const [name, at] of Object.entries(places)) {
    if (name === 'reef') await pourAhead(page, at);
    if (name === 'abyss') await digCave(page, at);
    if (name === 'vents') await throwBodies(page, at);
    await visit(page, at);
    const specks = (await frameOf(page)).filter((value, at) => at % 4 === 0 && value > 0);
    expect.soft(specks.length, name).toBe(0);
  }
});

test('no program is linked twice, as torpedoes and lava come and go', async ({ page }) => {
  await countLinks(page);
  await imitateGpu(page);
  await dive(page, '?example=torpedoes&terrain=hills&quality=low');
  await page.setViewportSize({ width: 64, height: 40 });
  /** Babylon lets go of a program a frame after its last mesh. */
  async function drawn(): Promise<string[]> {
    await frameOf(page);
    await frameOf(page);
    return page.evaluate(() => ['torpedo', 'liquid'].filter((name) => hadal.scene.getMeshByName(name)));
  }
  for (const x of [0, 1000]) {
    await page.evaluate(() => hadal.sim.step(10 * 64));
    await visit(page, [x, 3000, 0]);
    expect(await drawn()).toEqual([]);
    await pourAhead(page, [x + 500, 3000, 0]);
    await visit(page, [x + 500, 3000, 0]);
    await hold(page, ['KeyT'], 2);
    expect(await drawn()).toEqual(['torpedo', 'liquid']);
  }
  const programs = await page.evaluate(() => linkedPrograms);
  expect(programs.filter((source) => source.includes('plainPaint')).length).toBeGreaterThan(0);
  expect(programs.length - new Set(programs).size).toBe(0);
});

test("liquid looks at the end of the shaders' clock as it did at the start", async ({ page }) => {
  await imitateGpu(page);
  await dive(page, '?seed=7&terrain=hills&quality=low');
  await page.evaluate(() => {
    hadal.sim.edit({ tool: 'fill', shape: 'box', center: [0, 406, -8], size: [30, 4, 30] });
    hadal.sim.pour({ liquid: 'air', at: [0, 400, -2], volume: 300 });
  });
  await visit(page, [0, 398, 0]);
  await page.evaluate(() => {
    for (const mesh of hadal.scene.meshes) {
      if (mesh.name === 'liquid') {
        // Motion that differs from vertex to vertex, as where a fall meets a pool.
        const traits = mesh.getVerticesData('traits')!.map((value, at) => (at % 3 === 1 ? (at % 7) / 14 : value));
        mesh.setVerticesData('traits', traits, false, 3);
      } else if (mesh.name !== 'backdrop') mesh.layerMask = 0;
    }
  });
  async function at(seconds: number): Promise<number[]> {
    await page.evaluate((seconds) => void (hadal.sim.world.frame.elapsed = seconds), seconds);
    return frameOf(page);
  }
  const [soon, start, end] = [await at(0.5), await at(0), await at(TIME_PERIOD - 1e-4)];
  expect(changedShare(start, soon)).toBeGreaterThan(0.02);
  expect(changedShare(start, end)).toBeLessThan(0.001);
});

const hueOf = (colour: number[]) => colour.map((channel) => channel / Math.hypot(...colour));

const CAVES: Record<string, Vec3[]> = {
  // The reef's layers, the border of two depths, and the last depth.
  ocean: [-25, -124, -1100].map((y) => [3000, y, 70]),
  planet: [[60, 70, -50]],
};

for (const [terrain, places] of Object.entries(CAVES)) {
  test(`exported ${terrain} rock has the colours that are drawn`, async ({ page }) => {
    await imitateGpu(page, [['glFragColor\\.rgb = outlined[^;]*;', 'glFragColor.rgb = sqrt(max(0.5 * albedo, 0.0));']]);
    await dive(page, `?seed=7&terrain=${terrain}&quality=low`);
    await withoutPostEffects(page);
    for (const at of places) {
      await digCave(page, at);
      await visit(page, at);
      const glb = await page.evaluate(async ([x, y, z]) => {
        for (const mesh of hadal.scene.meshes) if (mesh.name !== 'chunk') mesh.layerMask = 0;
        const bytes = await hadal.sim.exportGlb({ min: [x - 16, y - 16, z - 16], max: [x + 16, y + 16, z] });
        return Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
      }, at);
      const [node] = (await new NodeIO().readBinary(new Uint8Array(Buffer.from(glb, 'latin1')))).getRoot().listNodes();
      const [primitive] = node.getMesh()!.listPrimitives();
      const [positions, colours] = ['POSITION', 'COLOR_0'].map((name) => primitive.getAttribute(name)!);
      const vertices = Array.from({ length: positions.getCount() / 7 }, (_, n) => ({
        point: positions.getElement(7 * n, []).map((part, axis) => part + node.getTranslation()[axis]),
        colour: ColorUtils.convertLinearToSRGB<number[]>(colours.getElement(7 * n, []), []),
      }));

      const frame = await frameOf(page);
      // The pixel of each vertex, or -1 where it is out of sight.
      const pixels = await page.evaluate(
        (points) => {
          const camera = hadal.scene.activeCamera!;
          const { width, height } = hadal.scene.getEngine().getRenderingCanvas()!;
          const eye = camera.position.asArray();
          const { m } = camera.getViewMatrix().multiply(camera.getProjectionMatrix());
          return points.map(([x, y, z]) => {
            const [u, v, , w] = [0, 1, 2, 3].map((n) => m[n] * x + m[4 + n] * y + m[8 + n] * z + m[12 + n]);
            if (Math.max(Math.abs(u), Math.abs(v)) >= w) return -1;
            const ray: Vec3 = [x - eye[0], y - eye[1], z - eye[2]];
            if (hadal.sim.raycast(eye, ray, Math.hypot(...ray) - 0.5)) return -1;
            return Math.floor(((1 + u / w) / 2) * width) + width * Math.floor(((1 - v / w) / 2) * height);
          });
        },
        vertices.map(({ point }) => point),
      );

      // Grain changes the brightness of drawn rock, and leaves its hue.
      const gaps = vertices.flatMap(({ colour }, n) => {
        if (pixels[n] < 0) return [];
        const drawn = hueOf(frame.slice(4 * pixels[n], 4 * pixels[n] + 3));
        return Math.hypot(...hueOf(colour).map((channel, n) => channel - drawn[n]));
      });
      gaps.sort((a, b) => a - b);
      expect.soft(gaps.length).toBeGreaterThan(50);
      expect.soft(gaps[Math.floor(0.9 * gaps.length)], `at ${at}`).toBeLessThan(0.02);
    }
  });
}
