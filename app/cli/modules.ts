import { statSync } from 'node:fs';
import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { onFile } from './files.js';
import { blaming } from './output.js';

export const isModuleFile = (path: string): boolean => /\.[cm]?[jt]s$/.test(path);

let hasHooks = false;
let hasCompiler = false;

/** The exports of a user's JavaScript or TypeScript file. */
export async function importFile(path: string): Promise<Record<string, unknown>> {
  onFile('read', path, () => statSync(path));
  if (!isModuleFile(path)) throw new Error(`${path}: this is not a module; expected a .js, .mjs or .ts file`);
  const needsCompiler = path.endsWith('ts') && !hasCompiler;
  if (needsCompiler) (await import('tsx/esm/api')).register();
  // The hooks registered last have the last word, and ours must.
  if (needsCompiler || !hasHooks) register('./module-hooks.js', import.meta.url);
  hasCompiler ||= needsCompiler;
  hasHooks = true;
  return blaming(`${path}: cannot load it`, () => import(pathToFileURL(path).href) as Promise<Record<string, unknown>>);
}
