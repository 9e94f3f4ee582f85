import { pluginSchema, type Plugin } from '../../components/plugin.js';
import { InputError, oneOfNames, parse, refuse } from '../../src/validation/parse.js';
import { importFile } from './modules.js';

const PLUGIN_PARTS = Object.keys(pluginSchema.shape).filter((key) => key !== 'name');

/** Components and systems have names too, so it is the other keys that tell. */
const looksLikePlugin = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && PLUGIN_PARTS.some((part) => part in value);

/** `FILE`, or `FILE#name` to pick one export. */
export function splitPluginSource(source: string): { path: string; name?: string } {
  const [, path = source, name] = /^(.+)#([\w$]+)$/.exec(source) ?? [];
  return { path, name };
}

export function soleExport(path: string, exports: Record<string, unknown>): string {
  if ('default' in exports) return 'default';
  const names = Object.keys(exports);
  const found = names.filter((name) => looksLikePlugin(exports[name]));
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    throw new InputError(`${path}: it exports the plugins ${found.join(', ')}; pick one, as in ${path}#${found[0]}`);
  }
  throw new InputError(
    `${path}: it exports ${names.length ? `${names.join(', ')} but no plugin` : 'nothing'}; ` +
      "expected an export such as: export default { name: 'mine', systems: [...] }",
  );
}

/** The checked plugins among a module's exports. The chosen export may be a plugin or a list of them. */
export function pluginsIn(path: string, exports: Record<string, unknown>, name = soleExport(path, exports)): Plugin[] {
  if (!(name in exports)) refuse(path, 'the export', name, oneOfNames(name, Object.keys(exports)));
  return [exports[name]].flat().map((plugin) => {
    if (typeof plugin !== 'object' || plugin === null) {
      refuse(path, `export "${name}"`, plugin, 'a plugin: an object such as { name, systems }');
    }
    parse(`${path}: export "${name}"`, pluginSchema, plugin);
    return plugin as Plugin;
  });
}

export async function loadPlugins(sources: readonly string[] = []): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const { path, name } of sources.map(splitPluginSource)) {
    plugins.push(...pluginsIn(path, await importFile(path), name));
  }
  return plugins;
}
