import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, type Browser, type Page } from '@playwright/test';
import type { JoinedGame } from '../../app/net/view/index.js';
import { delayProxy } from '../support/delay-proxy.js';
import { served } from '../support/served.js';
import { dive, test } from './fixtures.js';
import { expectAccessible } from './screen-checks.js';

declare const hadalGuest: JoinedGame;

const NAME = '<img src=x onerror=a()>';

/** A guest whose own frames are stopped, so that a software renderer leaves the cores to the rest. */
async function enter(browser: Browser, url: string, name: string, faults: string[]): Promise<Page> {
  const page = await (await browser.newContext()).newPage();
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => {
    if (request.headers().referer) faults.push(`a Referer for ${request.url()}`);
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`outside request: ${request.url()}`);
  });
  await page.goto(`${url}?quality=low`);
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  await stopFrames(page);
  return page;
}

async function stopFrames(page: Page): Promise<void> {
  await page.waitForFunction(() => 'hadalGuest' in window, undefined, { polling: 50 });
  await page.evaluate(() => {
    hadal.pause();
    hadal.scene.render = () => {};
    hadal.resume();
  });
}

const eventually = <Argument>(page: Page, holds: (argument: Argument) => unknown, argument?: Argument) =>
  page.waitForFunction(holds as () => unknown, argument, { polling: 50 });

test('two browsers dig to each other over a slow link, and come back after a cut and a reload', async ({ browser }) => {
  test.setTimeout(240_000);
  const folder = mkdtempSync(join(tmpdir(), 'hadal-co-op-'));
  const host = await served(
    join(folder, 'wall.hadal'),
    '--port',
    '0',
    '--terrain',
    'test/browser/co-op-wall.json',
    '--plugin',
    'test/browser/co-op-plugin.ts',
    '--without',
    'life',
  );
  const proxy = await delayProxy(host.url);
  const faults: string[] = [];
  const pages: Page[] = [];
  try {
    const ann = await enter(browser, host.url, NAME, faults);
    const bo = await enter(browser, proxy.url, 'Bo', faults);
    pages.push(ann, bo);
    Object.assign(proxy.conditions, { delay: 150, jitter: 50 });

    // A wall 24 m thick stands at z = 0. Both face -z, and the plugin's key turns one round.
    await ann.evaluate(() => hadal.sim.teleport([0, 0, 16]));
    await bo.evaluate(() => hadal.sim.teleport([0, 0, -16]));
    await bo.keyboard.press('KeyT');
    await eventually(ann, () => hadal.sim.player(2).submarine.yaw > 3 && hadal.sim.submarine.position[2] === 16);
    await expect(ann.locator('.hadal-name-tag')).toHaveText('Bo');
    await expect(bo.locator('.hadal-name-tag')).toHaveText(NAME);
    const isOpen = () => !hadal.sim.raycast([0, 0, 16], [0, 0, -1], 32);
    expect(await ann.evaluate(isOpen)).toBe(false);

    // Both have begun before either moves, or a quick one could dig all the way.
    for (const page of pages) await page.keyboard.down('Space');
    await eventually(ann, () => [1, 2].every((id) => hadal.sim.player(id).undoDepth > 0));
    for (const page of pages) await page.keyboard.down('KeyW');
    for (const page of pages) await eventually(page, isOpen);
    for (const page of pages) for (const key of ['Space', 'KeyW']) await page.keyboard.up(key);

    // Ann's menu stops nobody, and neither does Bo's cut.
    await ann.keyboard.press('Escape');
    await expect(ann.getByRole('list', { name: 'Players', exact: true }).getByRole('listitem')).toHaveCount(2);
    await expectAccessible(ann, 'the players');
    proxy.fail();
    await expect(bo.getByText('The connection to the host was lost')).toBeVisible();
    await expect(ann.getByText('Away', { exact: true })).toBeVisible();
    proxy.restore();
    await expect(bo.getByText('The connection to the host was lost')).toBeHidden();
    // A page that has no frame for a while lets go of the drill, so a press may have made several strokes.
    const depths = () => [hadal.sim.players, hadal.sim.stats().undoDepth];
    const before = await ann.evaluate(depths);
    await bo.keyboard.press('KeyZ');
    await eventually(ann, () => hadal.sim.player(2).redoDepth === 1);
    expect(await ann.evaluate(depths)).toEqual(before);
    expect(await bo.evaluate(() => hadalGuest.resyncs)).toBe(0);

    await ann.reload();
    await stopFrames(ann);
    expect(await ann.evaluate(depths)).toEqual([[1, 2], before[1]]);
    expect(await ann.evaluate(() => indexedDB.databases())).toEqual([]);

    await host.stop('SIGINT');
    const end = async (page: Page) => page.evaluate(() => hadalGuest.state === 'reconnecting' && hadal.sim.hash());
    await expect.poll(async () => (await end(ann)) && (await end(ann)) === (await end(bo))).toBe(true);
    expect(host.output.stderr).not.toContain('needed the world again');
    expect(faults).toEqual([]);
  } finally {
    for (const page of pages) await page.context().close();
    await Promise.all([host.stop('SIGKILL'), proxy.close()]);
    rmSync(folder, { recursive: true });
  }
});

test('a single player downloads nothing of co-op', async ({ page }) => {
  const scripts: Promise<string>[] = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
  await dive(page, '?terrain=hills');
  const code = (await Promise.all(scripts)).join('\n');
  expect(code).toContain('hadal:addPlayer');
  for (const mark of [/\bWebSocket\b/, /invitation/i, /hadal-name-tag/, /hadal:lookout/])
    expect(mark.test(code), String(mark)).toBe(false);
});
