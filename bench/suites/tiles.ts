/** Editing and drawing a 1024x1024 tile map in Chromium. */
import { chromium } from '@playwright/test';
import { join } from 'node:path';
import { build, type Rolldown } from 'vite';
import { launchOptions } from '../../test/browser/chromium.js';
import { median, report } from '../harness.js';
import type * as TilePage from '../tile-page.js';

declare const tilePage: typeof TilePage;

const entry = join(import.meta.dirname, '../tile-page.ts');
const [{ output }] = (await build({
  configFile: false,
  logLevel: 'error',
  build: { write: false, lib: { entry, name: 'tilePage', formats: ['iife'] } },
})) as Rolldown.RolldownOutput[];

const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage();
  await page.addScriptTag({ content: output[0].code });
  for (const dualGrid of [false, true]) {
    const { edits, drawCalls, creation } = await page.evaluate((isDual) => tilePage.measureTiles(isDual), dualGrid);
    const name = `1024x1024 ${dualGrid ? 'dual-grid' : 'plain'}: one edit, uploaded`;
    report({ name, value: median(edits), unit: 'ms', atMost: 1 });
    report({ name: '  draw calls', value: drawCalls, unit: '', atLeast: 1, atMost: 1 });
    report({ name: '  creating the layer', value: creation, unit: 'ms' });
  }
} finally {
  await browser.close();
}
