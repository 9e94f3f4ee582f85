// What a guest must have in common with its host: the rules, and the plugins that affect the world.
import type { Plugin } from '../../components/plugin.js';
import { BaseTerrain } from '../../components/terrain.js';
import { resource, type World } from '../../src/ecs/index.js';
import { affectsState, versionOf } from '../../src/ecs/plugin-manifest.js';
import { registryOf } from '../../src/ecs/registry.js';
import { createWorld } from '../../src/ecs/world.js';
import { PROTOCOL_VERSION, type Offer } from '../../src/net/protocol.js';
import { players } from '../../systems/players/plugin.js';
import { corePlugins } from '../core-plugins.js';
import { gamePlugins } from '../game-plugins.js';
import type { LoadOptions } from '../options.js';
import { RULES_VERSION } from '../saves/migrations.js';
import { schedule } from '../schedule.js';
import { JoinError } from './join-error.js';

export function offerOf(world: World): Offer {
  const { plugins, leftOut } = registryOf(world);
  return {
    type: 'offer',
    protocol: PROTOCOL_VERSION,
    rules: RULES_VERSION,
    plugins: plugins.filter((each) => affectsState(world, each)).map((each) => [each.name, versionOf(each)]),
    without: leftOut.map(({ name }) => name),
    needsTerrain: resource(world, BaseTerrain).source !== undefined,
  };
}

const placeIn = ({ plugins }: Offer, { name }: Pick<Plugin, 'name'>): number =>
  plugins.findIndex(([each]) => each === name);

/** The built-in plugins that the host lacks or replaces. One that affects nothing is the guest's own affair. */
export const leftOutBy = (offer: Offer): string[] =>
  [...corePlugins, ...gamePlugins]
    .filter(
      (plugin) => offer.without.includes(plugin.name) || (gamePlugins.includes(plugin) && placeIn(offer, plugin) < 0),
    )
    .map(({ name }) => name);

/** `given` and the bundled plugins that the host has. Those of the host come in its order, which breaks ties in the schedule. */
export function inOrderOf(offer: Offer, given: readonly Plugin[]): Plugin[] {
  const bundled = gamePlugins.filter(
    ({ name }) => !leftOutBy(offer).includes(name) && !given.some((each) => each.name === name),
  );
  const all = [...new Set([...given, ...bundled])];
  const shared = all.filter((each) => placeIn(offer, each) >= 0).sort((a, b) => placeIn(offer, a) - placeIn(offer, b));
  return all.map((each) => (placeIn(offer, each) < 0 ? each : shared.shift()!));
}

/** Whether a plugin affects a world is known once its systems have their phases. */
function isExtra(plugin: Plugin, others: readonly Plugin[]): boolean {
  const rest = [...corePlugins, ...gamePlugins].filter(({ name }) => !others.some((each) => each.name === name));
  return affectsState(createWorld({ plugins: [players, ...rest, ...others], schedule }), plugin);
}

function versionFault(what: string, theirs: number, ours: number): string {
  const advice = theirs > ours ? 'Update Hadal here' : 'The host must update Hadal';
  return `The host has version ${theirs} of ${what}, and this copy has version ${ours}. ${advice}.`;
}

function pluginFaults(offer: Offer, given: readonly Plugin[]): string[] {
  const builtIn = [players, ...corePlugins, ...gamePlugins].filter(({ name }) => !offer.without.includes(name));
  const faults = offer.plugins.flatMap(([name, version]) => {
    const own = [...given, ...builtIn].find((each) => each.name === name);
    if (!own) return [`This world needs the plugin "${name}", which is missing.`];
    if (versionOf(own) === version) return [];
    return [`The host has version ${version} of the plugin "${name}", and this copy has version ${versionOf(own)}.`];
  });
  if (faults.length > 0) return faults;
  return given
    .filter((plugin) => placeIn(offer, plugin) < 0 && !builtIn.includes(plugin) && isExtra(plugin, given))
    .map(({ name }) => `The plugin "${name}" would change the world, and the host does not have it.`);
}

export function checkVersions({ protocol, rules }: Offer): void {
  if (protocol !== PROTOCOL_VERSION)
    throw new JoinError('incompatible', versionFault('the protocol', protocol, PROTOCOL_VERSION));
  if (rules !== RULES_VERSION) throw new JoinError('incompatible', versionFault('the rules', rules, RULES_VERSION));
}

/** Throws an error that names each difference. */
export function checkEquipment(
  offer: Offer,
  { plugins = [], terrain }: Pick<LoadOptions, 'plugins' | 'terrain'>,
): void {
  const faults = pluginFaults(offer, plugins);
  if (offer.needsTerrain && typeof terrain !== 'function')
    faults.push("This world's terrain is a function, which is missing: pass the same one as `terrain`.");
  if (faults.length > 0) throw new JoinError('incompatible', faults.join(' '));
}
