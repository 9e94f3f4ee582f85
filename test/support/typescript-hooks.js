// Node's module hooks for the unit tests. Vitest's own loader makes each use of an import a getter's call, and tsx names
// each closure as it is made. The simulation runs a third slower under the first, and a sixth under the second.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transform } from 'esbuild';

const tsconfigRaw = readFileSync(new URL('../../tsconfig.json', import.meta.url), 'utf8');

export function resolve(specifier, context, next) {
  if (!/^\..*\.js$/.test(specifier) || context.parentURL.includes('/node_modules/')) return next(specifier, context);
  const sources = ['ts', 'tsx'].map((extension) => specifier.replace(/js$/, extension));
  return next(sources.find((source) => existsSync(new URL(source, context.parentURL))) ?? specifier, context);
}

export async function load(url, context, next) {
  const loader = /\.(tsx?)$/.exec(new URL(url).pathname)?.[1];
  if (!loader) return next(url, context);
  const sourcefile = fileURLToPath(url);
  const options = { loader, sourcefile, tsconfigRaw, target: 'node20', sourcemap: 'inline', sourcesContent: false };
  const { code } = await transform(readFileSync(sourcefile), options);
  return { format: 'module', source: code, shortCircuit: true };
}
