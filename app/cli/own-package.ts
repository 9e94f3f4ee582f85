// The copy of Hadal that is running: a clone, or a package in node_modules.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

interface Manifest {
  version: string;
  description: string;
  files: string[];
  peerDependencies: Record<string, string>;
  devDependencies: Record<string, string>;
}

const require = createRequire(import.meta.url);

export const packageRoot = dirname(require.resolve('hadal/package.json'));
export const manifest = require('hadal/package.json') as Manifest;

/** The folder of the built game. The build writes it after the library, so it also shows that the library is there. */
export function builtSite(): string {
  const site = join(packageRoot, 'dist', 'site');
  if (!existsSync(join(site, 'index.html'))) throw new Error(`${site}: the game is not built; run npm run build`);
  return site;
}
