// What a player could do next. It is advice alone: nothing in the rules depends on it. It tells only what sonar has shown.
import { findPlayer, oceanPlaces, positionOf, store, type ReadonlyVec3, type World } from '../public.js';
import { batteryToReturn } from './base/battery.js';
import { Outpost } from './base/components.js';
import { equipmentOf, isBuilt, UPGRADES, type UpgradeName } from './base/upgrades.js';
import { shortfallFor, statusOf } from './base/workshop.js';
import { hasFound, isExpedition, Kit } from './components.js';
import { ECHO } from './finds/components.js';
import { findsLeft, obstacleTo, type FindState } from './finds/finds.js';
import { FINDS, type FindName } from './finds/plans.js';
import { cargoOf, roomIn, weightOf } from './mining/cargo.js';
import { Crate, ORES, type Ore } from './mining/components.js';
import { knownLodes, type LodeState } from './mining/lodes.js';
import { nearest } from './places.js';

export type Goal =
  /** Nothing has been heard yet. */
  | { kind: 'ping' }
  /** Unless its `echo` is `located`, only the direction of `position` is known. */
  | { kind: 'find'; position: ReadonlyVec3; find: FindState }
  | { kind: 'mine'; position: ReadonlyVec3; upgrade: UpgradeName; ore: Ore; tonnes: number; lode: LodeState }
  /** No lode of the ore is known. `position` is in the zone that has it. */
  | { kind: 'prospect'; position: ReadonlyVec3; upgrade: UpgradeName; ore: Ore; tonnes: number }
  | { kind: 'dock'; position: ReadonlyVec3; reason: 'battery' | 'full' | 'build' | 'air' }
  /** The submarine lies in an outpost. */
  | { kind: 'build'; upgrade: UpgradeName }
  /** To dig a pocket and fill it with air: near `position`, or anywhere. */
  | { kind: 'outpost'; position?: ReadonlyVec3 }
  | { kind: 'recover'; position: ReadonlyVec3 };

/** Where to look for each ore. */
const GROUNDS: Readonly<Record<Ore, ReadonlyVec3>> = {
  copper: oceanPlaces.reef,
  iron: oceanPlaces.kelpForest,
  gold: oceanPlaces.caves,
  crystal: oceanPlaces.brineBasin,
  cobalt: [0, -440, -500],
};
/** Metres from the cobalt within which the way to it is short enough. */
const TRENCH_OUTPOST_REACH = 170;

/** The order that teaches each thing before it is needed. The workshop has more, and a player may take any order. */
const STORY: readonly (FindName | UpgradeName | 'outpost')[] = [
  ...(['bell', 'battery1', 'float', 'chisel', 'hull1'] as const),
  ...(['drill1', 'air', 'collar', 'hold1', 'hull2'] as const),
  ...(['chime', 'sonar2', 'chart', 'hull3'] as const),
  ...(['battery2', 'pearl', 'charges', 'hull4'] as const),
  ...(['outpost', 'hold2', 'keel', 'hull5', 'answer', 'relic'] as const),
];

/** Metres within which a lode that is being dug is kept to, and a find's need of air is known. */
const AT_WORK = 30;
/** Metres that a lost crate is worth going back for. */
const RECOVERY_REACH = 400;

function goalForFind(world: World, player: number, name: FindName): Goal | undefined {
  const find = findsLeft(world, player).find((each) => each.name === name);
  if (!find) return undefined;
  return find.echo === ECHO.none ? { kind: 'ping' } : { kind: 'find', position: find.position, find };
}

function goalForUpgrade(world: World, player: number, upgrade: UpgradeName): Goal | 'build' | 'full' {
  if (statusOf(world, upgrade) === 'ready' && store(world, Kit).dockedAt[player]) return { kind: 'build', upgrade };
  const short = shortfallFor(world, upgrade, cargoOf(world, player));
  const ore = ORES.find((each) => short[each] > 0);
  if (!ore) return 'build';
  if (roomIn(world, player) < 0.5) return 'full';
  const lodes = knownLodes(world, positionOf(world, player)).filter((each) => each.ore === ore);
  const lode = lodes.find(({ isOpened, range }) => isOpened && range < AT_WORK) ?? lodes[0];
  const need = { upgrade, ore, tonnes: short[ore] };
  return lode
    ? { kind: 'mine', position: lode.position, lode, ...need }
    : { kind: 'prospect', position: GROUNDS[ore], ...need };
}

function storyGoal(world: World, player: number): Goal | 'build' | 'full' | undefined {
  for (const step of STORY) {
    if (step === 'outpost') {
      const isServed = nearest(world, Outpost, GROUNDS.cobalt, TRENCH_OUTPOST_REACH).length > 0;
      if (!isServed && !isBuilt(world, 'hull5')) return { kind: 'outpost', position: GROUNDS.cobalt };
    } else if (step in FINDS) {
      const goal = goalForFind(world, player, step as FindName);
      if (goal) return goal;
    } else if (!isBuilt(world, step as UpgradeName) && hasFound(world, UPGRADES[step as UpgradeName].plan)) {
      // After the ending, what is left to build is the player's own affair.
      if (!hasFound(world, 'answer')) return goalForUpgrade(world, player, step as UpgradeName);
    }
  }
  return undefined;
}

function needsAir(world: World, player: number, goal: Goal): boolean {
  if (goal.kind !== 'find') return goal.kind === 'outpost';
  return goal.find.range < AT_WORK && obstacleTo(world, goal.find, player) === 'sea';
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
  if (kit.battery[player] < (kit.dockedAt[player] ? 0.9 : batteryToReturn(world, player))) return dock('battery');
  if (typeof goal === 'string') return dock(goal);
  if (goal?.kind === 'build') return goal;
  const crate = nearest(world, Crate, position, RECOVERY_REACH).find(
    ({ entity }) => store(world, Crate).isLost[entity],
  );
  if (crate && roomIn(world, player) > Math.min(5, weightOf(cargoOf(world, crate.entity))))
    return { kind: 'recover', position: crate.position };
  if (goal && equipmentOf(world).air > 0 && kit.air[player] === 0 && needsAir(world, player, goal)) return dock('air');
  return goal;
}
