import assert from 'node:assert/strict';
import { chromium, type Page } from '@playwright/test';
import { launchOptions } from '../browser/chromium.js';

/** Opens a page, and expects the game in `window[global]` to draw terrain, with no error. */
export async function expectGame(
  address: string,
  global: string,
  {
    hasWorkers = true,
    guestName = '',
    play,
  }: { hasWorkers?: boolean; guestName?: string; play?: (page: Page) => Promise<void> } = {},
): Promise<void> {
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 240, height: 160 } });
    const faults: string[] = [];
    let hasFallenBack = false;
    page.on('console', (message) => (hasFallenBack ||= message.text().includes('workers cannot start')));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error') faults.push(`${message.location().url}: ${message.text()}`);
    });
    page.on('response', (response) => response.status() >= 400 && faults.push(`missing: ${response.url()}`));
    await page.goto(address);
    if (guestName) {
      await page.getByLabel('Your name').fill(guestName);
      await page.keyboard.press('Enter');
    }
    await page
      .waitForFunction(`window.${global}?.sim.stats().triangles > 0`, undefined, { timeout: 90_000 })
      .catch((error) => faults.push(error.message));
    if (faults.length === 0) await play?.(page);
    assert.deepEqual(
      faults.filter((fault) => hasWorkers || !/hadal-worker\.js/.test(fault)),
      [],
    );
    assert.equal(hasFallenBack, !hasWorkers);
    if (hasWorkers) assert.ok(page.workers().length > 0, 'no worker is running');
  } finally {
    await browser.close();
  }
}
