import {
  attach,
  defineCommand,
  Drill,
  emit,
  findPlayer,
  allPlayersOf,
  resource,
  schemas,
  Sonar,
  stableId,
  store,
  z,
  type World,
} from '../../public.js';
import { hasFound, HullState, isExpedition, Kit, Training } from '../components.js';
import { Cargo, loadOf, ORES, type Load } from '../mining/components.js';
import { UpgradeBuilt, Workshop } from './components.js';
import { equipmentOf, isBuilt, UPGRADE_NAMES, UPGRADES, type UpgradeName } from './upgrades.js';

/** Gives a player's submarine all that has been built. It keeps whatever a plugin has made better. */
export function equip(world: World, player: number): void {
  attach(world, player, HullState);
  attach(world, player, Kit);
  attach(world, player, Cargo);
  attach(world, player, Training);
  if (resource(world, Workshop).built.size === 0) return;
  const [{ rating }, { range }, { radius }] = [store(world, HullState), store(world, Sonar), store(world, Drill)];
  const { hull, sonar, drill } = equipmentOf(world);
  rating[player] = Math.max(rating[player], hull);
  range[player] = Math.max(range[player], sonar);
  radius[player] = Math.max(radius[player], drill);
}

export function grant(world: World, name: UpgradeName): void {
  resource(world, Workshop).built.add(name);
  for (const player of allPlayersOf(world)) equip(world, player);
}

/** Tonnes short of a cost that still count as enough, so that a gauge that reads 20 t builds what costs 20 t. */
const ROUNDING = 0.5;

/** The tonnes that the stores lack for an upgrade, with `besides` added to them. */
export function shortfallFor(world: World, name: UpgradeName, besides?: Load): Load {
  const { stores } = resource(world, Workshop);
  return loadOf((ore) => {
    const lacking = (UPGRADES[name].cost[ore] ?? 0) - stores[ore] - (besides?.[ore] ?? 0);
    return lacking > ROUNDING ? lacking : 0;
  });
}

export function statusOf(world: World, name: UpgradeName): 'built' | 'unknown' | 'short' | 'ready' {
  if (isBuilt(world, name)) return 'built';
  if (!hasFound(world, UPGRADES[name].plan)) return 'unknown';
  return Object.values(shortfallFor(world, name)).some(Boolean) ? 'short' : 'ready';
}

/** It does nothing unless the sender lies in an outpost and the upgrade is ready: another player may have got in first. */
export const Build = defineCommand({
  name: 'hadal:build',
  schema: z.strictObject({ upgrade: schemas.oneOf(UPGRADE_NAMES) }),
  apply(world, { upgrade }) {
    const player = findPlayer(world);
    if (player === undefined || !isExpedition(world) || !store(world, Kit).dockedAt[player]) return;
    if (statusOf(world, upgrade) !== 'ready') return;
    const { stores } = resource(world, Workshop);
    for (const ore of ORES) stores[ore] = Math.max(0, stores[ore] - (UPGRADES[upgrade].cost[ore] ?? 0));
    grant(world, upgrade);
    emit(world, UpgradeBuilt, { entity: stableId(world, player), name: upgrade });
  },
});
