/** What a player or a visitor to the lab waits for, by the clock, in the built site. */
import type { Page } from '@playwright/test';
import type { Game } from '../../app/game/index.js';
import { PANELS } from '../../app/lab/panel-list.js';
import { withBuiltGame, type BuiltGame } from '../game-page.js';
import { median, report, rounded, time } from '../harness.js';

declare const hadal: Game;
declare const firstPictureAt: number;

const VIEWPORT = { width: 320, height: 180 };
/** Each has an empty cache and no stored world. */
const STARTS = 3;
/** Milliseconds: longer than the time between autosaves. */
const AUTOSAVE_WAIT = 4000;
const seconds = (name: string, milliseconds: number, detail?: string) =>
  report({ name, value: milliseconds / 1000, unit: 's', detail });

/** Frames of 1/60 s until the meshes show a carve. Drawing is left out, as it would take the workers' cores. */
function carve(page: Page, radius: number, x: number) {
  return page.evaluate(
    async ([radius, x]) => {
      const { sim, scene } = hadal;
      scene.render = () => {};
      hadal.pause();
      sim.teleport([x, 70, 0]);
      sim.step();
      await sim.meshes();
      const start = performance.now();
      sim.edit({ tool: 'carve', center: [x, 0, -20], radius });
      sim.step();
      let longest = performance.now() - start;
      do {
        await new Promise(requestAnimationFrame);
        const begun = performance.now();
        sim.frame(1 / 60);
        longest = Math.max(longest, performance.now() - begun);
      } while (sim.stats().pendingChunks > 0);
      return { total: performance.now() - start, longest };
    },
    [radius, x],
  );
}

async function reopen(page: Page, edits: number): Promise<number> {
  await page.evaluate((edits) => {
    const { sim } = hadal;
    hadal.pause();
    for (let n = sim.stats().edits; n < edits; n++) {
      sim.edit({ tool: 'carve', center: [(n * 37) % 701, (n % 23) - 11, (n * 11) % 503], radius: 3 });
      if (n % 256 === 0) sim.step();
    }
    sim.step();
  }, edits);
  await page.evaluate(() => hadal.sim.meshes().then(() => undefined));
  await page.waitForTimeout(AUTOSAVE_WAIT);
  // Rock that the edits cut loose adds more, and goes on doing so after the reload.
  const made = await page.evaluate(() => hadal.sim.stats().edits);
  const elapsed = await time(async () => {
    await page.reload();
    await page.waitForFunction(() => 'hadal' in window, null, { timeout: 0 });
  });
  const found = await page.evaluate(() => hadal.sim.stats().edits);
  if (found < made) throw new Error(`the reopened world has ${found} edits; expected ${made}`);
  return elapsed;
}

async function timeStart({ open, openRival }: BuiltGame): Promise<void> {
  const timeOnce = async (openSite: BuiltGame['open'], terrain: string) => {
    const page = await openSite(`seed=606&terrain=${terrain}&quality=low`, VIEWPORT);
    const milliseconds = await page.evaluate(() => firstPictureAt);
    await page.close();
    return milliseconds;
  };
  for (const terrain of ['ocean', 'classic', 'hills', 'terraces', 'planet']) {
    const [own, rival]: number[][] = [[], []];
    for (let round = 0; round < STARTS; round++) {
      own.push(await timeOnce(open, terrain));
      if (openRival) rival.push(await timeOnce(openRival, terrain));
    }
    const detail = `median of ${own.map((each) => rounded(each / 1000)).join(', ')}`;
    report({ name: `game: first picture of ${terrain}`, value: median(own) / 1000, unit: 's', atMost: 1.5, detail });
    if (openRival) seconds('  the other build', median(rival));
  }
}

async function timeGame({ open }: BuiltGame): Promise<void> {
  const page = await open('seed=606&terrain=classic&quality=high', VIEWPORT);
  for (const [radius, x] of [
    [6, 0],
    [30, 500],
    [64, 9_000_000],
  ]) {
    const { total, longest } = await carve(page, radius, x);
    seconds(`game: carve of radius ${radius} at x = ${x}`, total, `longest frame ${rounded(longest)} ms`);
  }
  await page.close();
  const world = await open('seed=606&terrain=hills&quality=low', VIEWPORT);
  for (const edits of [1000, 10_000, 100_000])
    seconds(`game: reopen a world of ${edits} edits`, await reopen(world, edits));
  await world.close();
}

async function timeLab({ openLab }: BuiltGame): Promise<void> {
  const page = await openLab({ width: 720, height: 400 });
  const status = page.locator('.hadal-recipe-state').getByRole('status');
  for (const { title } of [...PANELS.slice(1), PANELS[0]]) {
    const elapsed = await time(async () => {
      await page.getByRole('tab', { name: title }).click();
      await page.getByRole('tabpanel', { name: title }).getByRole('heading', { level: 2 }).waitFor();
      await page.evaluate(() => new Promise(requestAnimationFrame));
    });
    seconds(`lab: open ${title}`, elapsed);
  }
  await page.getByRole('tab', { name: 'Recipe' }).click();
  for (const octaves of [1, 4, 12]) {
    await status.getByText('triangles').waitFor();
    const before = await status.textContent();
    const density = {
      type: 'sum',
      of: [{ type: 'plane' }, { type: 'fractal', frequency: 0.02, amplitude: 9, octaves }],
    };
    const elapsed = await time(async () => {
      await page.getByRole('textbox', { name: 'Recipe text' }).press('ControlOrMeta+A');
      await page.keyboard.insertText(JSON.stringify({ density }));
      await status.filter({ hasText: 'triangles', hasNotText: before! }).waitFor();
    });
    seconds(`lab: mesh a typed recipe of ${octaves} octaves`, elapsed);
  }
}

await withBuiltGame(async (site) => {
  await timeStart(site);
  await timeGame(site);
  await timeLab(site);
});
