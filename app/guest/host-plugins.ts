// The plugins that `hadal serve --plugin` has bundled. They must use this page's copy of Hadal, since components are
// known by identity, so their imports of it are answered from here.
import { examples } from '../../examples/index.js';
import * as game from '../game/index.js';
import type { GameOptions } from '../game/index.js';
import { PAGE_MODULES_HOOK, type PageModuleName } from '../net/page-modules.js';

type Plugins = NonNullable<GameOptions['plugins']>;

const MODULES: Record<PageModuleName, () => Promise<unknown>> = {
  hadal: () => import('../index.js'),
  'hadal/game': () => Promise.resolve(game),
  'hadal/kernels': () => import('../kernels.js'),
  preact: () => import('preact'),
  'preact/hooks': () => import('preact/hooks'),
  'preact/jsx-runtime': () => import('preact/jsx-runtime'),
  '@preact/signals': () => import('@preact/signals'),
};

export interface HostModule extends Pick<GameOptions, 'terrain'> {
  readonly plugins: Plugins;
}

export function fetchHostModule(invitation: string): Promise<HostModule> {
  Object.assign(globalThis, { [PAGE_MODULES_HOOK]: (name: PageModuleName) => MODULES[name]() });
  return import(/* @vite-ignore */ `${invitation}/plugins.js`) as Promise<HostModule>;
}

/** The host's plugins, and any example that its world has and its module lacks. */
export async function withExamples({ plugins }: HostModule, names: readonly string[]): Promise<Plugins> {
  const has = (name: string) => plugins.some((plugin) => plugin.name === name);
  const wanted = examples.filter(({ name }) => names.includes(name) && !has(name));
  const loaded = await Promise.all(wanted.map((example) => example.load()));
  return [...loaded.flatMap(({ options }) => options.plugins ?? []).filter(({ name }) => !has(name)), ...plugins];
}
