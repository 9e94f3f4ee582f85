// What a player could do next. It is advice alone: nothing in the rules depends on it. It tells only what sonar has shown.
import { findPlayer, oceanPlaces, positionOf, resource, store, type ReadonlyVec3, type World } from '../public.js';
import { Outpost, Workshop } from './base/components.js';
import { equipmentOf, isBuilt, UPGRADE_NAMES, UPGRADES, type UpgradeName } from './base/upgrades.js';
import { shortfallFor, statusOf } from './base/workshop.js';
import { hasFound, isExpedition, Kit } from './components.js';
import { ECHO } from './finds/components.js';
import { findsLeft, obstacleTo, wreckHolding, type FindState } from './finds/finds.js';
import { LAST_FIND, type FindName } from './finds/plans.js';
import { isBuoyant } from './finds/wrecks.js';
import { isTowing } from './gear/tow-line.js';
import { cargoOf, roomIn, weightOf } from './mining/cargo.js';
import { Crate, ORES, type Ore } from './mining/components.js';
import { knownLodes, type LodeState } from './mining/lodes.js';
import { nearest } from './places.js';

/** What the guide suggests next. Nothing depends on following it. */
export type Goal =
  /** Nothing has been heard yet. */
  | { kind: 'ping' }
  /** Unless its `echo` is `located`, only the direction of `position` is known. */
  | { kind: 'find'; position: ReadonlyVec3; find: FindState }
  /** `tonnes` is what the upgrade lacks. It is 0 where the rest of the vein is for later ones. */
  | { kind: 'mine'; position: ReadonlyVec3; upgrade: UpgradeName; ore: Ore; tonnes: number; lode: LodeState }
  /** No lode of the ore is known. `position` is in the zone that has it. */
  | { kind: 'prospect'; position: ReadonlyVec3; upgrade: UpgradeName; ore: Ore; tonnes: number }
  | { kind: 'dock'; position: ReadonlyVec3; reason: 'battery' | 'full' | 'build' | 'air' }
  /** The submarine lies in an outpost. */
  | { kind: 'build'; upgrade: UpgradeName }
  /** To dig a pocket hereabouts, and fill it with air. */
  | { kind: 'outpost' }
  | { kind: 'recover'; position: ReadonlyVec3 };

/** Where to look for each ore. */
const GROUNDS: Readonly<Record<Ore, ReadonlyVec3>> = {
  copper: oceanPlaces.reef,
  iron: oceanPlaces.kelpForest,
  gold: oceanPlaces.caves,
  crystal: oceanPlaces.brineBasin,
  cobalt: [0, -440, -500],
};

/** The order that teaches each thing before it is needed. The workshop has more, and a player may take any order. */
const STORY: readonly (FindName | UpgradeName)[] = [
  ...(['bell', 'battery1', 'float', 'air', 'chisel', 'hull1'] as const),
  ...(['drill1', 'collar', 'hold1', 'hull2'] as const),
  ...(['chime', 'sonar2', 'chart', 'lamps', 'hull3'] as const),
  ...(['battery2', 'pearl', 'drill2', 'hull4'] as const),
  ...(['hold2', 'keel', 'sonar3', 'hull5', 'answer', 'relic'] as const),
];

/** Metres within which a lode that is being dug is kept to. */
const AT_WORK = 30;
/** Metres that a lost crate is worth going back for. */
const RECOVERY_REACH = 400;
/** Metres from a lode to the nearest outpost beyond which it is worth making another, and the cubic metres of air for that. */
const LONG_HAUL = 105;
const OUTPOST_AIR = 120;

function goalForFind(world: World, player: number, name: FindName): Goal | undefined {
  const find = findsLeft(world, player).find((each) => each.name === name);
  if (!find) return undefined;
  return find.echo === ECHO.none ? { kind: 'ping' } : { kind: 'find', position: find.position, find };
}

const isUpgrade = (step: string): step is UpgradeName => step in UPGRADES;

/** The tonnes of an ore that the rest of the story needs, beyond the stores and a hold. */
function stillWanted(world: World, player: number, ore: Ore): number {
  const unbuilt = STORY.filter(isUpgrade).filter((name) => !isBuilt(world, name));
  const cost = unbuilt.reduce((sum, name) => sum + (UPGRADES[name].cost[ore] ?? 0), 0);
  return cost - resource(world, Workshop).stores[ore] - cargoOf(world, player)[ore];
}

/** Whether an upgrade can be built from ore that the story does not need. */
const isSpare = (world: World, player: number, name: UpgradeName): boolean =>
  statusOf(world, name) === 'ready' &&
  ORES.every((ore) => !UPGRADES[name].cost[ore] || stillWanted(world, player, ore) + UPGRADES[name].cost[ore] <= 0);

/** The one that is being dug, or else the one with the shortest round trip. */
function bestLode(world: World, player: number, ore: Ore): LodeState | undefined {
  const lodes = knownLodes(world, positionOf(world, player)).filter((each) => each.ore === ore);
  const tripTo = ({ range, position }: LodeState) => range + (nearest(world, Outpost, position)[0]?.range ?? 0);
  return lodes.find(isAtWork) ?? lodes.sort((a, b) => tripTo(a) - tripTo(b)).at(0);
}

const isAtWork = ({ isOpened, range }: LodeState): boolean => isOpened && range < AT_WORK;

function goalForUpgrade(world: World, player: number, upgrade: UpgradeName): Goal | 'build' | 'full' {
  const kit = store(world, Kit);
  if (statusOf(world, upgrade) === 'ready' && kit.dockedAt[player]) return { kind: 'build', upgrade };
  const short = shortfallFor(world, upgrade, cargoOf(world, player));
  const lacking = ORES.find((each) => short[each] > 0);
  const ore = lacking ?? ORES.find((each) => UPGRADES[upgrade].cost[each]);
  if (!ore || roomIn(world, player) < 0.5) return lacking ? 'full' : 'build';
  const [lode, need] = [bestLode(world, player, ore), { upgrade, ore, tonnes: short[ore] }];
  // A vein that is at hand is worth following until the hold is full.
  if (!lacking && !(lode && isAtWork(lode) && stillWanted(world, player, ore) > 0)) return 'build';
  if (!lode) return { kind: 'prospect', position: GROUNDS[ore], ...need };
  const isFar = nearest(world, Outpost, lode.position, LONG_HAUL).length === 0;
  const isWorthIt = stillWanted(world, player, ore) > roomIn(world, player) && kit.air[player] >= OUTPOST_AIR;
  if (isFar && isWorthIt && lode.range < 1.5 * AT_WORK) return { kind: 'outpost' };
  return { kind: 'mine', position: lode.position, lode, ...need };
}

function storyGoal(world: World, player: number): Goal | 'build' | 'full' | undefined {
  // After the ending, what is left to build is the player's own affair.
  const isDue = (name: UpgradeName) =>
    !isBuilt(world, name) && hasFound(world, UPGRADES[name].plan) && !hasFound(world, LAST_FIND);
  for (const step of STORY) {
    const goal = isUpgrade(step)
      ? isDue(step) && goalForUpgrade(world, player, step)
      : goalForFind(world, player, step);
    if (goal) return goal;
  }
  return undefined;
}

function needsAir(world: World, player: number, goal: Goal): boolean {
  if (goal.kind !== 'find' || goal.find.echo !== ECHO.located) return false;
  const wreck = wreckHolding(world, goal.find.entity);
  if (wreck !== undefined) return !isBuoyant(world, wreck) && !isTowing(world, player);
  return obstacleTo(world, goal.find, player) === 'sea';
}

/** Undefined in Sandbox, and for the moment between two contracts. */
export function nextGoal(world: World, player = findPlayer(world)): Goal | undefined {
  if (!isExpedition(world) || player === undefined) return undefined;
  const [position, kit] = [positionOf(world, player), store(world, Kit)];
  const goal = storyGoal(world, player);
  const [outpost] = nearest(world, Outpost, position);
  if (!outpost) return typeof goal === 'string' ? { kind: 'outpost' } : goal;
  const dock = (reason: 'battery' | 'full' | 'build' | 'air'): Goal => ({
    kind: 'dock',
    position: outpost.position,
    reason,
  });
  if (kit.isLow[player]) return dock('battery');
  if (typeof goal === 'string') return dock(goal);
  if (goal?.kind === 'build') return goal;
  const extra = kit.dockedAt[player] ? UPGRADE_NAMES.find((name) => isSpare(world, player, name)) : undefined;
  if (extra) return { kind: 'build', upgrade: extra };
  const crate = nearest(world, Crate, position, RECOVERY_REACH).find(
    ({ entity }) => store(world, Crate).isLost[entity],
  );
  if (crate && roomIn(world, player) > Math.min(5, weightOf(cargoOf(world, crate.entity))))
    return { kind: 'recover', position: crate.position };
  const isOutOfAir = equipmentOf(world).air > 0 && kit.air[player] === 0 && kit.bubbling[player] === 0;
  if (goal && isOutOfAir && needsAir(world, player, goal)) return dock('air');
  return goal;
}
