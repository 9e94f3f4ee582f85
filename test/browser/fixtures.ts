import { readFile } from 'node:fs/promises';
import { test as base, expect, type Page } from '@playwright/test';
import { build, defaultClientConditions } from 'vite';
import type { Game } from '../../app/game/index.js';

declare global {
  const hadal: Game;
}

/** Every test also checks that the page logs no error and asks nothing of any other origin. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    await page.context().route(
      (url) => url.origin !== baseURL,
      (route) => {
        faults.push(`outside request: ${route.request().url()}`);
        return route.abort();
      },
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** A script that puts a module's exports on `window.harness`. */
export async function bundleHarness(entry: string): Promise<string> {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { conditions: ['hadal-source', ...defaultClientConditions] },
    build: { write: false, lib: { entry, formats: ['iife'], name: 'harness' } },
  });
  return output[0].code;
}

/** Opens the game and stops its clock, so that only the test moves it. */
export async function dive(page: Page, query = '?seed=7'): Promise<void> {
  await page.goto(`/${query}`);
  await pauseOnceStarted(page);
}

export async function pauseOnceStarted(page: Page): Promise<void> {
  await page.waitForFunction(() => 'hadal' in window);
  await page.evaluate(() => hadal.pause());
}

/** Holds real keys down for a number of ticks. */
export async function hold(page: Page, keys: string[], ticks: number): Promise<void> {
  for (const key of keys) await page.keyboard.down(key);
  await advance(page, ticks);
  for (const key of keys) await page.keyboard.up(key);
}

/** Runs one frame, which reads the input, and then the ticks. */
export function advance(page: Page, ticks: number): Promise<void> {
  return page.evaluate((ticks) => {
    hadal.sim.frame(0);
    hadal.sim.step(ticks);
  }, ticks);
}

export const positionOf = (page: Page) => page.evaluate(() => hadal.sim.submarine.position);

/** Draws the fully loaded view, without advancing time, and returns its RGBA bytes. */
export function picture(page: Page, { terrain = true } = {}): Promise<number[]> {
  return page.evaluate(async (terrain) => {
    const { sim, scene } = hadal;
    await sim.meshes();
    await scene.whenReadyAsync();
    const chunks = scene.meshes.filter(({ name }) => name === 'chunk');
    for (const chunk of chunks) chunk.isVisible = terrain;
    sim.frame(0);
    for (const chunk of chunks) chunk.isVisible = true;
    const copy = new OffscreenCanvas(160, 100).getContext('2d')!;
    copy.drawImage(scene.getEngine().getRenderingCanvas()!, 0, 0, 160, 100);
    return [...copy.getImageData(0, 0, 160, 100).data];
  }, terrain);
}

/** The share of pixels that differ visibly between two pictures. */
export function changedShare(a: number[], b: number[]): number {
  let changed = 0;
  for (let at = 0; at < a.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > 10)) changed++;
  }
  return changed / (a.length / 4);
}

/** Clicks a button and gives the file that it downloads. */
export async function downloadFrom(page: Page, button: string): Promise<{ name: string; bytes: Buffer }> {
  const started = page.waitForEvent('download');
  await page.getByRole('button', { name: button }).click();
  const download = await started;
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export function dropFiles(page: Page, files: Record<string, Uint8Array>): Promise<void> {
  return page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(([name, bytes]) => ({ name, bytes: [...bytes] })),
  );
}

export const dropFile = (page: Page, name: string, bytes: Uint8Array): Promise<void> =>
  dropFiles(page, { [name]: bytes });

/** The menu's if that is open, and otherwise the game's. */
export const notices = (page: Page) => page.locator('.hadal-notices').last();
