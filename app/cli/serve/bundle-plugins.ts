// Makes one module of the host's plugins, for the browsers of guests.
import { readFile } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import { build, type Loader, type Message, type Plugin } from 'esbuild';
import { PAGE_MODULES, PAGE_MODULES_HOOK } from '../../net/page-modules.js';

export interface Source {
  readonly path: string;
  /** Of the export that is wanted. */
  readonly name: string;
}

/** The way that bundlers know of naming a file beside a module, such as a model. */
const FILE_BESIDE = /new URL\(\s*(['"])([^'":\n]+\.\w+)\1\s*,\s*import\.meta\.url\s*\)/g;

/** Such files go into the bundle, so that the host serves nothing from its disk by name. */
const inlineFiles: Plugin = {
  name: 'inline-files',
  setup(bundler) {
    bundler.onResolve({ filter: /^inline:/ }, ({ path, importer }) => ({
      path: resolve(dirname(importer), path.slice('inline:'.length)),
      pluginData: 'inline',
    }));
    bundler.onLoad({ filter: /./, namespace: 'file' }, async ({ path, pluginData }) => {
      if (pluginData === 'inline') return { contents: await readFile(path), loader: 'dataurl' };
      const [, loader] = /^\.[cm]?([jt]sx?)$/.exec(extname(path)) ?? [];
      if (!loader) return undefined;
      const source = await readFile(path, 'utf8');
      return { contents: source.replace(FILE_BESIDE, 'new URL(require($1inline:$2$1))'), loader: loader as Loader };
    });
  },
};

/** `used` is filled with the names that the bundle needs from the page. */
const borrowFromPage = (used: Set<string>): Plugin => ({
  name: 'borrow-from-page',
  setup(bundler) {
    const filter = new RegExp(`^(${PAGE_MODULES.join('|')})$`);
    bundler.onResolve({ filter }, ({ path }) => (used.add(path), { path, namespace: 'page' }));
    bundler.onLoad({ filter, namespace: 'page' }, ({ path }) => ({
      contents: `module.exports = fromHadalPage[${JSON.stringify(path)}];`,
    }));
  },
});

const describe = ({ text, location }: Message): string =>
  location ? `${location.file}:${location.line}: ${text}` : text;

/** It exports `plugins`, and `terrain` if that is given. It throws for what cannot run in a browser, such as `node:fs`. */
export async function bundleForPage(plugins: readonly Source[], terrain?: Source): Promise<string> {
  const importOf = ({ path, name }: Source, as: string) =>
    `import { ${name} as ${as} } from ${JSON.stringify(resolve(path))};`;
  const contents = [
    ...plugins.map((source, n) => importOf(source, `plugin${n}`)),
    `export const plugins = [${plugins.map((_, n) => `plugin${n}`).join()}].flat();`,
    terrain ? `${importOf(terrain, 'terrain')} export { terrain };` : '',
  ].join('\n');
  const used = new Set<string>();
  try {
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: process.cwd() },
      bundle: true,
      write: false,
      format: 'esm',
      // This also drops comments, and the names of the host's files.
      minifyWhitespace: true,
      minifyIdentifiers: true,
      jsx: 'automatic',
      jsxImportSource: 'preact',
      logLevel: 'silent',
      plugins: [borrowFromPage(used), inlineFiles],
    });
    const borrowed = [...used].map((name) => `"${name}": await ${PAGE_MODULES_HOOK}("${name}")`);
    return `const fromHadalPage = { ${borrowed.join(', ')} };\n${outputFiles[0].text}`;
  } catch (cause) {
    const { errors } = cause as { errors?: Message[] };
    throw errors?.length ? new Error(describe(errors[0]), { cause }) : cause;
  }
}
