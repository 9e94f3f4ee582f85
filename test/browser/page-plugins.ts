import type { Plugin } from 'vite';

/** Builds the game page with a module in place of its own list of plugins. */
export const pagePluginsFrom = (path: string): Plugin => ({
  name: 'page-plugins',
  enforce: 'pre',
  load: (id) => (id.endsWith('/app/page/plugins.ts') ? `export * from ${JSON.stringify(path)};` : undefined),
});
