/** Frames a second over the reef, drawn by whatever renderer the browser has. `AGAINST=folder` races another built site. */
import type { Browser } from '@playwright/test';
import type { Game } from '../../app/game/index.js';
import { cpuTimeOf, withBuiltGame, type BuiltGame } from '../game-page.js';
import { report, rounded } from '../harness.js';

declare const hadal: Game;

const SEEDS = process.env.SEEDS?.split(',') ?? ['606', '7', '21'];
const VIEWPORT = { width: 960, height: 540 };
const WARM_UP_FRAMES = 10;
const MILLISECONDS = 8000;

/** Full ahead from the spawn, at low quality, once the view is filled and the shaders are compiled. */
async function cruise(browser: Browser, open: BuiltGame['open'], seed: string) {
  const page = await open(`seed=${seed}&quality=low`, VIEWPORT);
  await page.evaluate(async (frames) => {
    await hadal.sim.meshes();
    for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
  }, WARM_UP_FRAMES);
  await page.keyboard.down('w');
  const cpuBefore = await cpuTimeOf(browser);
  const run = await page.evaluate(async (milliseconds) => {
    const { sim, scene } = hadal;
    const gl = scene.getEngine().getRenderingCanvas()!.getContext('webgl2')!;
    let triangles = 0;
    // By each call's name, the places among its arguments of the counts of vertices and of instances.
    const calls = { drawArrays: [2], drawElements: [1], drawArraysInstanced: [2, 3], drawElementsInstanced: [1, 4] };
    for (const [name, [vertices, instances]] of Object.entries(calls)) {
      const draw = Reflect.get(gl, name) as (...values: number[]) => void;
      Reflect.set(gl, name, (...values: number[]) => {
        triangles += (values[vertices] / 3) * (values[instances] ?? 1);
        draw.apply(gl, values);
      });
    }
    const [start, firstTick] = [performance.now(), sim.tick];
    let frames = 0;
    for (; performance.now() - start < milliseconds; frames++) await new Promise(requestAnimationFrame);
    const seconds = (performance.now() - start) / 1000;
    return {
      frames,
      rate: frames / seconds,
      triangles: triangles / frames,
      tickRate: (sim.tick - firstTick) / seconds,
      picture: `${gl.drawingBufferWidth} x ${gl.drawingBufferHeight} to ${scene.activeCamera!.maxZ} m`,
    };
  }, MILLISECONDS);
  const cpu = ((await cpuTimeOf(browser)) - cpuBefore) / run.frames;
  await page.close();
  const detail = `${rounded(run.triangles)} triangles and ${rounded(cpu)} ms of CPU each; ${run.picture}; ${rounded(run.tickRate)} ticks/s`;
  return { value: run.rate, unit: 'frames/s', detail };
}

await withBuiltGame(async ({ browser, open, openRival }) => {
  for (const seed of SEEDS) {
    const own = await cruise(browser, open, seed);
    report({ name: `reef, seed ${seed}`, ...own, atLeast: 20 });
    if (!openRival) continue;
    const rival = await cruise(browser, openRival, seed);
    report({ name: '  the other build', ...rival });
    report({ name: '  against it', value: own.value / rival.value, unit: 'times' });
  }
});
