/** The CPU time of chosen systems in the built game, from Chromium's trace. */
import type { Page } from '@playwright/test';
import type { Game } from '../app/game/index.js';
import type { Registry } from '../src/ecs/registry.js';

declare const hadal: Game;

/** `tts` and `tdur` are on the thread's own clock, in microseconds, which stands still while it waits for a core. */
interface TraceEvent {
  name: string;
  tid: number;
  tts: number;
  tdur?: number;
  args: { data: { message: string } };
}

/** Runs frames of 1/60 s, and stamps the trace at the start and end of each of the systems and after each frame. */
function runFrames(page: Page, count: number, systems: string[]): Promise<void> {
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
    { count, systems },
  );
}

/** Gives each frame's milliseconds by system, and every event of the page's thread. */
export async function traceSystems(page: Page, count: number, systems: string[]) {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['devtools.timeline', 'v8.execute'] });
  await runFrames(page, count, systems);
  const { traceEvents }: { traceEvents: TraceEvent[] } = JSON.parse(String(await browser.stopTracing()));
  const stamps = traceEvents.filter((event) => event.name === 'TimeStamp');

  const frames = Array.from({ length: count }, () => Object.fromEntries(systems.map((name) => [name, 0])));
  let frame = 0;
  stamps.forEach(({ tts, args: { data } }, n) => {
    if (data.message === 'frame') frame++;
    if (systems.includes(data.message)) frames[frame][data.message] += (tts - stamps[n - 1].tts) / 1000;
  });
  if (frame !== count) throw new Error(`the trace holds ${frame} frames; expected ${count}`);
  return { frames, events: traceEvents.filter(({ tid }) => tid === stamps[0].tid) };
}
