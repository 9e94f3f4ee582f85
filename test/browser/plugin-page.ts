import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build, preview } from 'vite';
import { test as base } from './fixtures.js';

const USER_PLUGINS = resolve(import.meta.dirname, 'user-plugins.ts');

const load = (id: string) =>
  id.endsWith('/app/page/plugins.ts') ? `export * from ${JSON.stringify(USER_PLUGINS)};` : undefined;

/** Serves a build of the game page with a user's plugins, which the real site has no way to take. */
export const test = base.extend<object, { pluginPage: string }>({
  pluginPage: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const outDir = await mkdtemp(join(tmpdir(), 'hadal-'));
      const config = { logLevel: 'error', build: { outDir } } as const;
      await build({ ...config, plugins: [{ name: 'user-plugins', enforce: 'pre', load }] });
      const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
      await use(new URL(server.resolvedUrls!.local[0]).origin);
      await server.close();
      await rm(outDir, { recursive: true });
    },
    { scope: 'worker' },
  ],
  baseURL: ({ pluginPage }, use) => use(pluginPage),
});
