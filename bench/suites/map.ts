/** Main-thread CPU time that sonar and the maps take from a frame of the built game in Chromium. */
import type { Page } from '@playwright/test';
import type { Game } from '../../app/game/index.js';
import type { Registry } from '../../src/ecs/registry.js';
import { withBuiltGame } from '../game-page.js';
import { median, percentile, report, rounded } from '../harness.js';

declare const hadal: Game;

/** One automatic ping and the pause after it. */
const FRAMES = 240;
/** The maps are drawn in `showDisplay`, so the other panels are counted against them too. */
const SYSTEMS = ['sweepSonar', 'pingWhileMoving', 'showVisuals', 'showDisplay'];

/** Runs frames of 1/60 s, and stamps the trace at the start and end of each of our systems and after each frame. */
function runFrames(page: Page): Promise<void> {
  return page.evaluate(
    async ({ count, systems }) => {
      const { sim } = hadal;
      const registry = Reflect.get(
        sim.world,
        Object.getOwnPropertySymbols(sim.world).find((key) => Reflect.get(sim.world, key)?.schedule)!,
      ) as Registry;
      registry.probe = ({ name }, run) => {
        if (!systems.includes(name)) return run();
        console.timeStamp('start');
        run();
        console.timeStamp(name);
      };
      for (let frame = 0; frame < count; frame++) {
        await new Promise((done) => requestAnimationFrame(() => done(sim.frame(1 / 60))));
        console.timeStamp('frame');
      }
    },
    { count: FRAMES, systems: SYSTEMS },
  );
}

/** A stamp carries the thread's own clock, in microseconds, which stands still while it waits for a core. */
interface TraceEvent {
  name: string;
  tts: number;
  args: { data: { message: string } };
}

async function measure(page: Page, name: string): Promise<void> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  await runFrames(page);
  const { traceEvents }: { traceEvents: TraceEvent[] } = JSON.parse(String(await browser.stopTracing()));
  const stamps = traceEvents.filter((event) => event.name === 'TimeStamp');

  const frames: number[] = [];
  let [frame, total, sweeping] = [0, 0, 0];
  stamps.forEach(({ tts, args: { data } }, n) => {
    if (data.message === 'frame') [frames[frames.length], frame] = [frame, 0];
    if (!SYSTEMS.includes(data.message)) return;
    const milliseconds = (tts - stamps[n - 1].tts) / 1000;
    frame += milliseconds;
    total += milliseconds;
    if (data.message === 'sweepSonar') sweeping += milliseconds;
  });
  if (frames.length !== FRAMES) throw new Error(`the trace holds ${frames.length} frames; expected ${FRAMES}`);
  const spread = `median ${rounded(median(frames))} ms; p99 ${rounded(percentile(frames, 0.99))} ms`;
  const detail = `${spread}; the sweep's mean ${rounded(sweeping / FRAMES)} ms`;
  report({ name: `${name}: CPU a frame, mean`, value: total / FRAMES, unit: 'ms', atMost: 1, detail });
}

await withBuiltGame(async ({ open }) => {
  // Tall enough for the minimap to show.
  const page = await open('seed=7&quality=low', { width: 480, height: 300 });
  await page.evaluate(() => {
    hadal.pause();
    // A software renderer would take the cores from the workers.
    hadal.scene.render = () => {};
    hadal.sim.control({ throttle: 1 });
  });
  await runFrames(page);
  await measure(page, 'sonar and minimap, cruising');
  await page.keyboard.press('m');
  await measure(page, 'sonar and full map, cruising');
});
