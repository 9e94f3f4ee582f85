import {
  attach,
  defineSystem,
  despawn,
  emit,
  events,
  findPlayer,
  playerOf,
  playersOf,
  positionOf,
  resource,
  spawn,
  stableId,
  store,
  TerrainEdited,
  type EditReport,
  type ReadonlyVec3,
  type World,
} from '../../public.js';
import { equipmentOf } from '../base/upgrades.js';
import { isExpedition } from '../components.js';
import { nearest, placedAt } from '../places.js';
import { Cargo, Crate, loadOf, ORES, OreTaken, Prospects, type Load } from './components.js';

/** Cubic metres of ore in the rock that yield a tonne. */
const ROCK_PER_TONNE = 10;
/** Tonnes that are not worth a crate, or a warning. */
export const CRUMB = 0.05;
/** Metres within which a crate is taken, through rock too. */
const CRATE_REACH = 7;

export const weightOf = (load: Load): number => ORES.reduce((sum, ore) => sum + load[ore], 0);

/** A copy of what a submarine carries, in tonnes of each ore. */
export function cargoOf(world: World, entity = playerOf(world)): Load {
  const cargo = store(world, Cargo);
  return loadOf((ore) => cargo[ore][entity]);
}

/** Empties a hold or a crate, and gives what it held. */
export function unload(world: World, entity: number): Load {
  const load = cargoOf(world, entity);
  attach(
    world,
    entity,
    Cargo,
    loadOf(() => 0),
  );
  return load;
}

/** Tonnes. */
export const roomIn = (world: World, player: number): number =>
  Math.max(0, equipmentOf(world).hold - weightOf(cargoOf(world, player)));

/** Puts as much of a load aboard as fits, and gives the rest. */
function stow(world: World, player: number, load: Load, isCrate: boolean): Load {
  const weight = weightOf(load);
  if (weight === 0) return load;
  const share = Math.min(1, roomIn(world, player) / weight);
  for (const ore of ORES) store(world, Cargo)[ore][player] += share * load[ore];
  const taken = loadOf((ore) => share * load[ore]);
  emit(world, OreTaken, { entity: stableId(world, player), load: taken, spilt: (1 - share) * weight, isCrate });
  return loadOf((ore) => load[ore] - taken[ore]);
}

export function dropCrate(world: World, at: ReadonlyVec3, load: Load, isLost = false): void {
  if (weightOf(load) > CRUMB) spawn(world, [Crate, { isLost: Number(isLost) }], [Cargo, load], placedAt(at));
}

/** Negative where the rock has gained ore. */
export const yieldOf = ({ removed, added }: EditReport): Load =>
  loadOf((ore) => ((removed[ore] ?? 0) - (added[ore] ?? 0)) / ROCK_PER_TONNE);

/** Ore that an undo puts back comes out of the hold, or else out of what is mined next. So none is mined twice. */
function settleAccount(world: World, player: number, mined: Load): Load {
  const [{ owed }, cargo] = [resource(world, Prospects), store(world, Cargo)];
  return loadOf((ore) => {
    const returned = Math.min(cargo[ore][player], Math.max(0, -mined[ore]));
    cargo[ore][player] -= returned;
    const net = mined[ore] + returned - owed[ore];
    owed[ore] = Math.max(0, -net);
    return Math.max(0, net);
  });
}

/** Fills each hold from its drill, and from the crates that it comes to. */
export const fillHolds = defineSystem({
  name: 'hadal:fillHolds',
  run(world) {
    if (!isExpedition(world)) return;
    for (const change of events(world, TerrainEdited)) {
      if (change.player === undefined || !['drill', 'undo', 'redo'].includes(change.cause)) continue;
      const player = findPlayer(world, change.player);
      if (player !== undefined) stow(world, player, settleAccount(world, player, yieldOf(change)), false);
    }
    for (const player of playersOf(world)) {
      for (const { entity } of nearest(world, Crate, positionOf(world, player), CRATE_REACH)) {
        if (roomIn(world, player) < CRUMB) break;
        const left = stow(world, player, cargoOf(world, entity), true);
        if (weightOf(left) > CRUMB) attach(world, entity, Cargo, left);
        else despawn(world, entity);
      }
    }
  },
});
