/** What light and shadow cost over the reef, beside Babylon's own materials, tone mapping and shadow generator. */
import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import type { Game } from '../../app/game/index.js';
import { pagePluginsFrom } from '../../test/browser/page-plugins.js';
import { imitateGpu } from '../../test/browser/real-gpu.js';
import { cpuTimeOf, withBuiltGame, type BuiltGame } from '../game-page.js';
import { median, report } from '../harness.js';
import type { Peers } from '../lighting-page.js';

declare const hadal: Game;
declare const peers: Peers;

const FRAMES = 10;
const CRUISING_FRAMES = 40;

/** For each frame, its draw calls and the milliseconds that the main thread spent in Babylon's render call. */
const drawFrames = (page: Page, count: number, seconds = 0) =>
  page.evaluate(
    async ([count, seconds]) => {
      const { sim, scene } = hadal;
      const engine = scene.getEngine();
      const gl = engine.getRenderingCanvas()!.getContext('webgl2')!;
      const frames = [];
      for (let frame = 0; frame < count; frame++) {
        await sim.meshes();
        await new Promise(requestAnimationFrame);
        let [calls, time] = [0, 0];
        scene.onBeforeRenderObservable.addOnce(() => ([calls, time] = [engine._drawCalls.current, performance.now()]));
        scene.onAfterRenderObservable.addOnce(() => (time = performance.now() - time));
        sim.frame(seconds);
        frames.push({ calls: engine._drawCalls.current - calls, time });
        // It waits until the frame is drawn.
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      }
      return frames;
    },
    [count, seconds],
  );

async function warmUp(page: Page): Promise<void> {
  await drawFrames(page, 1);
  await page.evaluate(() => hadal.scene.whenReadyAsync());
  await drawFrames(page, 3);
}

async function withoutGpu({ open, browser }: BuiltGame): Promise<void> {
  const page = await open('seed=606&quality=low', { width: 960, height: 540 });
  await page.evaluate(() => hadal.pause());
  async function measure(name: string): Promise<void> {
    await warmUp(page);
    const before = await cpuTimeOf(browser);
    await drawFrames(page, FRAMES);
    report({ name, value: ((await cpuTimeOf(browser)) - before) / FRAMES, unit: 'ms' });
  }
  // The first frames of a game also mesh its liquids, grow its plants and chart its map.
  await drawFrames(page, 2 * FRAMES, 1 / 8);
  await page.evaluate(() => hadal.sim.liquidMeshes().then(() => undefined));
  await measure("software, a still frame's CPU");
  const pass = await page.evaluateHandle(() => {
    const pass = new peers.ImageProcessingPostProcess('tones', 1, hadal.scene.activeCamera, 1, undefined, false, 2);
    return Object.assign(pass, { toneMappingEnabled: true });
  });
  await measure("  with Babylon's tone mapping as a pass");
  await pass.evaluate((pass) => {
    const { scene } = hadal;
    pass.dispose(scene.activeCamera!);
    const material = Object.assign(new peers.StandardMaterial('rock', scene), { sideOrientation: 1 });
    for (const mesh of scene.meshes) if (mesh.name === 'chunk') mesh.material = material;
  });
  await measure('  with the rock in a plain standard material');
  await page.close();
}

async function withGpu({ address, browser }: BuiltGame): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 96, height: 54 } });
  await imitateGpu(page);
  await page.goto(`${address}?seed=7&quality=high`);
  await page.waitForFunction(() => 'hadal' in window, null, { timeout: 120_000 });
  await page.evaluate(() => hadal.pause());
  await warmUp(page);
  async function measure(name: string, count: number, seconds: number, atMost?: number): Promise<void> {
    const frames = await drawFrames(page, count, seconds);
    report({
      name: `${name}: most draw calls`,
      value: Math.max(...frames.map(({ calls }) => calls)),
      unit: '',
      atMost,
    });
    report({ name: '  render call, median', value: median(frames.map(({ time }) => time)), unit: 'ms' });
  }
  await page.evaluate(() => hadal.sim.control({ throttle: 1, yaw: 0.3 }));
  await measure('full shaders, cruising', CRUISING_FRAMES, 1 / 8, 300);
  await drawFrames(page, FRAMES);
  await measure('still', FRAMES, 0, 300);

  // The chunks that our own map of the rock covers.
  await page.evaluate(() => {
    const { water, rock, camera } = peers.resource(hadal.sim.world, peers.Stage);
    const shadows = new peers.ShadowGenerator(2048, water.sun);
    const middle = camera.globalPosition.add(camera.getDirection(new peers.Vector3(0, 0, -66)));
    for (const mesh of rock.meshes) {
      const { centerWorld, radiusWorld } = mesh.getBoundingInfo().boundingSphere;
      if (centerWorld.subtract(middle).length() < 110 + radiusWorld) shadows.addShadowCaster(mesh);
    }
  });
  await warmUp(page);
  await measure("still, with Babylon's shadow generator on the rock as well", FRAMES, 0);
  await page.close();
}

await withBuiltGame(
  async (game) => {
    await withoutGpu(game);
    await withGpu(game);
  },
  [pagePluginsFrom(resolve(import.meta.dirname, '../lighting-page.ts'))],
);
