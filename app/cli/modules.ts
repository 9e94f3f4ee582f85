import { statSync } from 'node:fs';
import nodeModule from 'node:module';
import { pathToFileURL } from 'node:url';
import { onFile } from './files.js';
import { resolve } from './module-hooks.js';
import { withErrorContext } from './output.js';

export const isModuleFile = (path: string): boolean => /\.[cm]?[jt]s$/.test(path);

/** Node 20 has only `register`, and Node 26 deprecates it. */
function registerResolveHook(): void {
  const { registerHooks } = nodeModule as { registerHooks?: (hooks: { resolve: typeof resolve }) => void };
  if (registerHooks) registerHooks({ resolve });
  else nodeModule.register('./module-hooks.js', import.meta.url);
}

let hasHooks = false;
let hasCompiler = false;

/** The exports of a user's JavaScript or TypeScript file. */
export async function importFile(path: string): Promise<Record<string, unknown>> {
  onFile('read', path, () => statSync(path));
  if (!isModuleFile(path)) throw new Error(`${path}: this is not a module; expected a .js, .mjs or .ts file`);
  const needsCompiler = path.endsWith('ts') && !hasCompiler;
  if (needsCompiler) (await import('tsx/esm/api')).register();
  // The hook registered last runs first, and ours must wrap the compiler's.
  if (needsCompiler || !hasHooks) registerResolveHook();
  hasCompiler ||= needsCompiler;
  hasHooks = true;
  return withErrorContext(
    `${path}: cannot load it`,
    () => import(pathToFileURL(path).href) as Promise<Record<string, unknown>>,
  );
}
