// What the tab's address and history say about the open world.
import { BaseTerrain } from '../../components/terrain.js';
import { resource } from '../../src/ecs/index.js';
import { modeOf, MODES } from '../modes.js';
import type { Simulation } from '../simulation.js';
import type { LoadedExample } from './examples.js';
import { LINK_PARAMETERS, writeLink } from './link.js';
import { nameAmong } from './parameters.js';

/** In `history.state`, which outlives a reload, belongs to one tab, and is no part of a shared address. */
interface TabState {
  worldIds?: string[];
}

/** Where this tab's work is: in the first of these that is stored. */
export const worldIdsOfTab = (): string[] => (history.state as TabState | null)?.worldIds ?? [];

export const rememberInTab = (worldIds: string[]): void => history.replaceState({ worldIds } satisfies TabState, '');

export function dropFromAddress(...parameters: string[]): void {
  const address = new URL(location.href);
  for (const name of [...address.searchParams.keys()])
    if (nameAmong(name, parameters)) address.searchParams.delete(name);
  history.replaceState(history.state, '', address);
}

/** For when the address would name a world that is no longer the open one. */
export const forgetLink = (): void => dropFromAddress(...LINK_PARAMETERS);

/** The address that starts a new world like this one. */
export function linkTo({ world }: Simulation, example: LoadedExample | undefined): string {
  const terrain = resource(world, BaseTerrain);
  const query = example?.options.terrain ? `?seed=${terrain.seed}` : writeLink(terrain);
  const mode = modeOf(world);
  const needed = MODES[mode].terrain;
  const suffix = needed && query.endsWith(`terrain=${needed}`) ? `&mode=${mode}` : '';
  return new URL(example ? `${query}&example=${example.name}` : query + suffix, location.href).href;
}
