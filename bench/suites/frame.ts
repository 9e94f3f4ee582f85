/** Main-thread cost of a frame of the built game in Chromium, while cruising and drilling with a 512 m view. */
import type { Page } from '@playwright/test';
import type { Game } from '../../app/game/index.js';
import { withBuiltGame } from '../game-page.js';
import { median, percentile, report, rounded } from '../harness.js';

declare const hadal: Game;

const WARM_UP_FRAMES = 120;
const FRAMES = 600;
const DRAWN_FRAMES = 15;

/** Times are in microseconds; `tdur` counts only the thread's own CPU. */
interface TraceEvent {
  name: string;
  tid: number;
  ts: number;
  dur: number;
  tdur?: number;
}

const cpuOf = ({ tdur, dur }: TraceEvent) => (tdur ?? dur) / 1000;

/**
 * Milliseconds in each of `count` animation frames that run the game for 1/60 s, or else only Babylon's render call.
 * The two are timed apart because a software renderer takes the cores from the workers. The times come from
 * Chromium's trace, since `performance.now()` cannot tell work from waiting for a core.
 */
async function timeFrames(page: Page, count: number, work: 'systems' | 'render') {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
  await page.evaluate(
    async ({ count, work }) => {
      const { sim, scene } = hadal;
      const render = scene.render;
      if (work === 'systems') scene.render = () => {};
      for (let frame = 0; frame < count; frame++) {
        await new Promise((done) =>
          requestAnimationFrame(() => done(work === 'systems' ? sim.frame(1 / 60) : scene.render())),
        );
      }
      scene.render = render;
    },
    { count, work },
  );
  const { traceEvents }: { traceEvents: TraceEvent[] } = JSON.parse(String(await browser.stopTracing()));
  const frames = traceEvents.filter(({ name }) => name === 'FireAnimationFrame');
  if (frames.length !== count) throw new Error(`the trace holds ${frames.length} frames; expected ${count}`);
  const named = (wanted: string) => traceEvents.filter(({ name, tid }) => name === wanted && tid === frames[0].tid);
  const messages = named('HandlePostMessage');
  const replies = named('RunTask').filter((task) =>
    messages.some(({ ts }) => ts >= task.ts && ts < task.ts + task.dur),
  );
  return {
    cpu: frames.map(cpuOf),
    clock: frames.map(({ dur }) => dur / 1000),
    replyCpu: replies.reduce((sum, task) => sum + cpuOf(task), 0) / count,
  };
}

async function reportSystems(page: Page, name: string): Promise<void> {
  const countEdits = () => page.evaluate(() => hadal.sim.stats().edits);
  const editsBefore = await countEdits();
  const { cpu, clock, replyCpu } = await timeFrames(page, FRAMES, 'systems');
  const edits = (await countEdits()) - editsBefore;
  const detail = `median ${rounded(median(cpu))} ms; p99 by the clock ${rounded(percentile(clock, 0.99))} ms; ${edits} edits`;
  report({ name: `${name}: our systems' CPU, p99`, value: percentile(cpu, 0.99), unit: 'ms', atMost: 3, detail });
  report({ name: "  workers' replies between frames, mean", value: replyCpu, unit: 'ms' });
}

async function measure(page: Page, world: string): Promise<void> {
  await page.evaluate(async () => {
    hadal.pause();
    hadal.sim.teleport([0, 48, 0]);
    hadal.sim.control({ throttle: 1 });
    hadal.sim.step(1);
    await hadal.sim.meshes();
  });
  await timeFrames(page, WARM_UP_FRAMES, 'systems');
  await reportSystems(page, `${world}, cruising`);

  // Dive until the drill bites.
  await page.evaluate(async () => {
    hadal.sim.control({ pitch: -1, drill: true });
    hadal.sim.step(48);
    hadal.sim.control({ pitch: 0 });
    hadal.sim.runUntil((sim) => sim.stats().edits > 0);
    await hadal.sim.meshes();
  });
  await reportSystems(page, `${world}, drilling`);

  const { cpu } = await timeFrames(page, DRAWN_FRAMES, 'render');
  const detail = await page.evaluate(
    () => `${hadal.scene.getActiveMeshes().length} meshes, ${hadal.scene.getActiveIndices() / 3} triangles`,
  );
  report({ name: `${world}: Babylon's render call, median`, value: median(cpu), unit: 'ms', detail });
}

await withBuiltGame(async ({ open }) => {
  for (const [terrain, seed] of [
    ['ocean', 7],
    ['ocean', 21],
    ['classic', 7],
  ]) {
    const page = await open(`seed=${seed}&terrain=${terrain}&quality=high`, { width: 320, height: 180 });
    await measure(page, `${terrain} ${seed}`);
    await page.close();
  }
});
