import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, preview, type InlineConfig } from 'vite';
import { test as base } from './fixtures.js';
import { pagePluginsFrom } from './page-plugins.js';

/** Tests of a site that is built with some other settings. */
export const testOnSite = (settings: InlineConfig) =>
  base.extend<object, { pluginPage: string }>({
    pluginPage: [
      // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
      async ({}, use) => {
        const outDir = await mkdtemp(join(tmpdir(), 'hadal-'));
        const config = { logLevel: 'error', build: { ...settings.build, outDir } } as const;
        await build({ ...settings, ...config });
        const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
        await use(new URL(server.resolvedUrls!.local[0]).origin);
        await server.close();
        await rm(outDir, { recursive: true });
      },
      { scope: 'worker' },
    ],
    baseURL: ({ pluginPage }, use) => use(pluginPage),
  });

/** Serves a build of the game page with a user's plugins, which the real site has no way to take. */
export const test = testOnSite({ plugins: [pagePluginsFrom(resolve(import.meta.dirname, 'user-plugins.ts'))] });
