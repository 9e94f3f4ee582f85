/** The built game in Chromium, for the suites that measure it there. */
import { chromium, type Browser, type Page, type ViewportSize } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview, type Plugin } from 'vite';
import { launchOptions } from '../test/browser/chromium.js';

const START_TIMEOUT = 120_000;

export interface BuiltGame {
  /** Where the site's files are. */
  folder: string;
  address: string;
  browser: Browser;
  /** Opens the game with a query such as `seed=7`, and waits for its first picture. */
  open(query: string, viewport: ViewportSize): Promise<Page>;
  openLab(viewport: ViewportSize): Promise<Page>;
}

/** Builds the site, serves it on loopback and launches Chromium, for as long as `use` runs. */
export async function withBuiltGame(
  use: (game: BuiltGame) => Promise<void>,
  serverPlugins: Plugin[] = [],
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'hadal-bench-'));
  const config = { root: join(import.meta.dirname, '..'), logLevel: 'error', build: { outDir: folder } } as const;
  await build(config);
  const server = await preview({ ...config, plugins: serverPlugins, preview: { host: '127.0.0.1', port: 0 } });
  const [address] = server.resolvedUrls!.local;
  const browser = await chromium.launch(launchOptions());

  async function visit(path: string, viewport: ViewportSize): Promise<Page> {
    const page = await browser.newPage({ viewport });
    await page.goto(address + path);
    return page;
  }

  async function open(query: string, viewport: ViewportSize): Promise<Page> {
    const page = await visit(`?${query}`, viewport);
    await page.waitForFunction(() => 'hadal' in window, null, { timeout: START_TIMEOUT });
    return page;
  }

  try {
    await use({ folder, address, browser, open, openLab: (viewport) => visit('lab.html', viewport) });
  } finally {
    await browser.close();
    await server.close();
    rmSync(folder, { recursive: true });
  }
}
