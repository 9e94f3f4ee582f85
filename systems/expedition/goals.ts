// What a player could do next. It is advice alone: nothing in the rules depends on it. It tells only what sonar has shown.
import {
  densityAt,
  findPlayer,
  oceanPlaces,
  positionOf,
  resource,
  store,
  vec,
  type ReadonlyVec3,
  type World,
} from '../public.js';
import { Outpost, Workshop } from './base/components.js';
import { equipmentOf, isBuilt, UPGRADE_NAMES, UPGRADES, type UpgradeName } from './base/upgrades.js';
import { shortfallFor, statusOf } from './base/workshop.js';
import { hasFound, isExpedition, Kit } from './components.js';
import { ECHO, Find } from './finds/components.js';
import {
  findsLeft,
  isBoulderFalling,
  obstacleTo,
  trovesLeft,
  wayTo,
  wreckHolding,
  type FindState,
} from './finds/finds.js';
import { FINDS, LAST_FIND, type FindName } from './finds/plans.js';
import { TROVES, type TroveName } from './finds/trove-plans.js';
import { isBuoyant } from './finds/wrecks.js';
import { isTowing } from './gear/tow-line.js';
import { cargoOf, roomIn, weightOf } from './mining/cargo.js';
import { Crate, loadOf, ORES, type Ore } from './mining/components.js';
import { knownLodes, type LodeState } from './mining/lodes.js';
import { nearest } from './places.js';

/** The gear that runs out. */
type Refill = 'air' | 'charges';

/** What the guide suggests next. Nothing depends on following it. */
export type Goal =
  /** Nothing has been heard yet. */
  | { kind: 'ping' }
  /** Unless its `echo` is `located`, only the direction of `position` is known. */
  | { kind: 'find'; position: ReadonlyVec3; find: FindState }
  /** The same, for a trove that pays toward an upgrade. */
  | { kind: 'trove'; position: ReadonlyVec3; find: FindState; upgrade: UpgradeName; ore: Ore; tonnes: number }
  /** `tonnes` is what the upgrade lacks. It is 0 where the rest of the vein is for later ones. */
  | { kind: 'mine'; position: ReadonlyVec3; upgrade: UpgradeName; ore: Ore; tonnes: number; lode: LodeState }
  /** No lode of the ore is known. `position` is in the zone that has it. */
  | { kind: 'prospect'; position: ReadonlyVec3; upgrade: UpgradeName; ore: Ore; tonnes: number }
  | { kind: 'dock'; position: ReadonlyVec3; reason: 'battery' | 'full' | 'build' | Refill }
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
  ...(['bell', 'battery1', 'float', 'air', 'chisel', 'hull1', 'charges'] as const),
  ...(['drill1', 'line', 'collar', 'hold1', 'hull2'] as const),
  ...(['chime', 'sonar2', 'chart', 'lamps', 'hull3'] as const),
  ...(['battery2', 'pearl', 'pump', 'drill2', 'hull4'] as const),
  ...(['hold2', 'keel', 'sonar3', 'hull5', 'answer', 'relic'] as const),
];

/** Upgrades that nothing waits on. Once the stores hold their cost, they are not worth a trip of their own. */
const MINOR: typeof STORY = ['charges', 'hold1', 'sonar2', 'lamps', 'battery2', 'pump', 'drill2', 'hold2', 'sonar3'];

/** Tonnes of room in a hold that are worth filling before a trip home. */
const ROOMY = 10;
/** Metres within which a lode that is being dug is kept to. */
const AT_WORK = 30;
/** Metres by which a trove may be further off than an outpost, and still be on the way. */
const BY_THE_WAY = 40;
/** Metres that a lost crate is worth going back for. */
const RECOVERY_REACH = 400;
/** Metres from a place of work to the nearest outpost beyond which it is worth making another, and the cubic metres of air for that. */
const LONG_HAUL = 90;
const OUTPOST_AIR = 120;
/** Metres from that place within which to make it. */
const ARRIVING = 55;

/** Seconds spent near a trove after which the guide turns to the veins instead. */
const PATIENCE = 300;

/** The gear without which a find cannot be freed, as things stand around it. */
function gearFor(world: World, player: number, find: FindState): Refill | undefined {
  if (find.echo !== ECHO.located) return undefined;
  const wreck = wreckHolding(world, find.entity);
  if (wreck !== undefined) return isBuoyant(world, wreck) || isTowing(world, player) ? undefined : 'air';
  const [obstacle, { load }] = [obstacleTo(world, find, player), find.landmarks];
  if (obstacle === 'sea') return 'air';

  return obstacle === 'crust' && load && densityAt(world, ...load) < 0 && !isBoulderFalling(world, find)
    ? 'charges'
    : undefined;
}

function goalForFind(world: World, player: number, name: FindName): Goal | 'build' | 'full' | undefined {
  const find = findsLeft(world, player).find((each) => each.name === name);
  if (!find) return undefined;
  if (!isBuilt(world, 'charges') && gearFor(world, player, find) === 'charges')
    return goalForUpgrade(world, player, 'charges');
  return find.echo === ECHO.none ? { kind: 'ping' } : { kind: 'find', position: find.position, find };
}

const isUpgrade = (step: string): step is UpgradeName => step in UPGRADES;

const isDone = (world: World, step: FindName | UpgradeName): boolean =>
  isUpgrade(step) ? isBuilt(world, step) : hasFound(world, step);

const trovesToTry = (world: World, player: number): FindState[] =>
  trovesLeft(world, player).filter(({ entity }) => store(world, Find).tried[entity] < PATIENCE);

/** The first that pays in an ore, and that the player has the means for. By range, the marker would swing between two. */
function troveOf(world: World, player: number, ore: Ore): FindState | undefined {
  return trovesToTry(world, player).find(({ name, echo, isTooDeep }) => {
    const { pays, after } = TROVES[name as TroveName];
    return pays[ore] && echo !== ECHO.none && !isTooDeep && isDone(world, after);
  });
}

const costOf = (names: readonly UpgradeName[], ore: Ore): number =>
  names.reduce((sum, name) => sum + (UPGRADES[name].cost[ore] ?? 0), 0);

/** The tonnes of an ore that the rest of the story needs, beyond the stores, a hold and the troves that are left. */
function stillWanted(world: World, player: number, ore: Ore): number {
  const unbuilt = STORY.filter(isUpgrade).filter((name) => !isBuilt(world, name));

  const troves = trovesToTry(world, player).reduce((sum, { name }) => sum + (FINDS[name].pays![ore] ?? 0), 0);
  return costOf(unbuilt, ore) - troves - resource(world, Workshop).stores[ore] - cargoOf(world, player)[ore];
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

/** For a pilot who is coming up to a place of work that is far from any outpost. */
function outpostBefore(world: World, player: number, place: ReadonlyVec3): Goal | undefined {
  const isDue =
    store(world, Kit).air[player] >= OUTPOST_AIR &&
    vec.distance(positionOf(world, player), place) < ARRIVING &&
    nearest(world, Outpost, place, LONG_HAUL).length === 0;
  return isDue ? { kind: 'outpost' } : undefined;
}

/** `waiting` are the upgrades that have first call on the stores. */
function goalForUpgrade(
  world: World,
  player: number,
  upgrade: UpgradeName,
  waiting: readonly UpgradeName[] = [],
): Goal | 'build' | 'full' {
  const kit = store(world, Kit);
  if (statusOf(world, upgrade) === 'ready' && kit.dockedAt[player]) return { kind: 'build', upgrade };
  const cargo = cargoOf(world, player);
  const short = shortfallFor(
    world,
    upgrade,
    loadOf((ore) => cargo[ore] - costOf(waiting, ore)),
  );
  const lacking = ORES.find((each) => short[each] > 0);
  const ore = lacking ?? ORES.find((each) => UPGRADES[upgrade].cost[each]);
  if (!ore || roomIn(world, player) < 0.5) return lacking ? 'full' : 'build';
  const [lode, need] = [bestLode(world, player, ore), { upgrade, ore, tonnes: short[ore] }];
  // A vein that is being dug is worth following until the hold is full.
  const isMining = lode && isAtWork(lode) && cargo[ore] > 0;
  const trove = isMining ? undefined : troveOf(world, player, ore);
  const toOutpost = nearest(world, Outpost, positionOf(world, player)).at(0)?.range ?? Infinity;
  // So is a trove that would save a trip.
  if (trove && (lacking || trove.range < toOutpost + BY_THE_WAY))
    return { kind: 'trove', position: wayTo(trove), find: trove, ...need };
  if (!lacking && !(isMining && stillWanted(world, player, ore) > 0)) return 'build';
  if (!lode) return { kind: 'prospect', position: GROUNDS[ore], ...need };
  return outpostBefore(world, player, lode.position) ?? { kind: 'mine', position: lode.position, lode, ...need };
}

function storyGoal(world: World, player: number): Goal | 'build' | 'full' | undefined {
  // After the ending, what is left to build is the player's own affair.
  const isDue = (name: UpgradeName) =>
    !isBuilt(world, name) && hasFound(world, UPGRADES[name].plan) && !hasFound(world, LAST_FIND);
  const waiting: UpgradeName[] = [];
  for (const step of STORY) {
    const goal = isUpgrade(step)
      ? isDue(step) && goalForUpgrade(world, player, step, waiting)
      : goalForFind(world, player, step);
    const canWait =
      goal === 'build' &&
      MINOR.includes(step) &&
      statusOf(world, step as UpgradeName) === 'ready' &&
      roomIn(world, player) > ROOMY;
    if (canWait) waiting.push(step as UpgradeName);
    else if (goal) return goal;
  }
  return undefined;
}

/** Undefined in Sandbox, and for the moment between two contracts. */
export function nextGoal(world: World, player = findPlayer(world)): Goal | undefined {
  if (!isExpedition(world) || player === undefined) return undefined;
  const [position, kit] = [positionOf(world, player), store(world, Kit)];
  const goal = storyGoal(world, player);
  const [outpost] = nearest(world, Outpost, position);
  if (!outpost) return typeof goal === 'string' ? { kind: 'outpost' } : goal;
  const dock = (reason: 'battery' | 'full' | 'build' | Refill): Goal => ({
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
  const gear = goal && 'find' in goal && gearFor(world, player, goal.find);
  const isSpent = gear && equipmentOf(world)[gear] > 0 && kit[gear][player] === 0 && kit.bubbling[player] === 0;
  return isSpent ? dock(gear) : goal;
}
