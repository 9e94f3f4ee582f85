/** The built game in Chromium, for the suites that measure it there. */
import { chromium, type Browser, type Page, type ViewportSize } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, preview, type Plugin, type PreviewServer } from 'vite';
import { launchOptions } from '../test/browser/chromium.js';

const START_TIMEOUT = 120_000;

/** Sets `firstPictureAt`, in milliseconds from the address. Reading a pixel waits until the renderer has drawn it. */
const NOTE_FIRST_PICTURE = `{
  const watch = setInterval(() => {
    if (!window.hadal) return;
    clearInterval(watch);
    const gl = hadal.scene.getEngine().getRenderingCanvas().getContext('webgl2');
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    window.firstPictureAt = performance.now();
  }, 4);
}`;

export interface BuiltGame {
  /** Where the site's files are. */
  folder: string;
  address: string;
  browser: Browser;
  /** Opens the game with a query such as `seed=7`, and waits for its first picture. */
  open(query: string, viewport: ViewportSize): Promise<Page>;
  openLab(viewport: ViewportSize): Promise<Page>;
  /** The same for the built site in the folder that `AGAINST` names, if it names one. */
  openRival?: BuiltGame['open'];
}

/** Milliseconds, of all a browser's processes together. Unlike the frame rate, it hardly depends on what else is running. */
export async function cpuTimeOf(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  return processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, 0);
}

/** Hands the page a file, and gives a function that drops it on the game. */
export async function readyToDrop(page: Page, path: string) {
  const input = await page.evaluateHandle(() => Object.assign(document.createElement('input'), { type: 'file' }));
  await input.setInputFiles(path);
  return () =>
    input.evaluate(({ files }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(files![0]);
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    });
}

/** Gives a function that does `act`, and waits until another world is on the screen with its first terrain drawn. */
export async function untilAnotherGame(page: Page, act: () => Promise<unknown>) {
  const before = await page.evaluateHandle(() => window.hadal);
  return () => act().then(() => page.waitForFunction((before) => window.hadal !== before, before, { polling: 5 }));
}

/** Builds the site, serves it on loopback and launches Chromium, for as long as `use` runs. */
export async function withBuiltGame(
  use: (game: BuiltGame) => Promise<void>,
  vitePlugins: Plugin[] = [],
  launch = launchOptions(),
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'hadal-bench-'));
  const configFor = (outDir: string) =>
    ({ root: join(import.meta.dirname, '..'), logLevel: 'error', build: { outDir } }) as const;
  const serve = (outDir: string, plugins: Plugin[]) =>
    preview({ ...configFor(outDir), plugins, preview: { host: '127.0.0.1', port: 0 } });
  await build({ ...configFor(folder), plugins: vitePlugins });
  const server = await serve(folder, vitePlugins);
  const rival = process.env.AGAINST ? await serve(resolve(process.env.AGAINST), []) : undefined;
  const browser = await chromium.launch(launch);
  const addressOf = ({ resolvedUrls }: PreviewServer) => resolvedUrls!.local[0];

  async function visit(site: PreviewServer, path: string, viewport: ViewportSize): Promise<Page> {
    const page = await browser.newPage({ viewport });
    await page.addInitScript(NOTE_FIRST_PICTURE);
    await page.goto(addressOf(site) + path);
    return page;
  }

  const openerOf = (site: PreviewServer) => async (query: string, viewport: ViewportSize) => {
    const page = await visit(site, `?${query}`, viewport);
    await page.waitForFunction(() => 'firstPictureAt' in window, null, { timeout: START_TIMEOUT });
    return page;
  };

  try {
    await use({
      folder,
      address: addressOf(server),
      browser,
      open: openerOf(server),
      openLab: (viewport) => visit(server, 'lab.html', viewport),
      openRival: rival && openerOf(rival),
    });
  } finally {
    await browser.close();
    await server.close();
    await rival?.close();
    rmSync(folder, { recursive: true });
  }
}
