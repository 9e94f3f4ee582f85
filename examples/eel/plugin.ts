// An eel that hunts the nearest player through the caves: `findPath` with a budget, steering, and giving up.
import {
  defineComponent,
  defineEvent,
  defineSystem,
  detach,
  emit,
  findPath,
  followPath,
  headingOf,
  oceanPlaces,
  PathFollower,
  playersOf,
  positionOf,
  query,
  setVelocity,
  spawn,
  stableId,
  steering,
  store,
  TICKS_PER_SECOND,
  Transform,
  vec,
  Velocity,
  velocityOf,
} from 'hadal';
import type { Plugin, SimulationOptions, Vec3, World } from 'hadal';

export const EEL_RADIUS = 1;
/** Metres a second: a submarine can outrun it, but not while it drills. */
const SPEED = 7;
/** Metres. */
const [BITE_RANGE, SCENT_RANGE] = [3.5, 400];
/** Measurements for one search: a few frames' worth at worst. */
const BUDGET = 6000;
/** Ticks until it thinks again. */
const WAITS = { hunting: TICKS_PER_SECOND / 2, thwarted: 3 * TICKS_PER_SECOND, fed: 4 * TICKS_PER_SECOND };

export const Eel = defineComponent({
  name: 'eel',
  fields: { thinksAt: 'f64', hasWay: 'u8', bites: 'u32' },
  requires: [Transform, Velocity],
});

/** `prey` is a stable id. */
export const Bitten = defineEvent<{ prey: number }>({ name: 'bitten' });

export const spawnEel = (world: World, [x, y, z]: Readonly<Vec3>): number =>
  spawn(world, Eel, [Transform, { x, y, z }]);

function stop(world: World, entity: number): void {
  detach(world, entity, PathFollower);
  setVelocity(world, [0, 0, 0], entity);
}

/** Gives the ticks to wait. */
function think(world: World, entity: number): number {
  const [eels, here] = [store(world, Eel), positionOf(world, entity)];
  const rangeOf = (player: number) => vec.distance(here, positionOf(world, player));
  const [prey] = playersOf(world)
    .filter((player) => rangeOf(player) < SCENT_RANGE)
    .sort((a, b) => rangeOf(a) - rangeOf(b));
  const found =
    prey === undefined
      ? undefined
      : findPath(world, here, positionOf(world, prey), { radius: EEL_RADIUS, budget: BUDGET });
  eels.hasWay[entity] = Number(Array.isArray(found));
  if (!found) {
    stop(world, entity);
    return WAITS.thwarted;
  }
  // Out of budget, it goes as near as it knows how, and tries again from there.
  followPath(world, entity, Array.isArray(found) ? found : found.partial, { speed: SPEED, radius: EEL_RADIUS });
  if (!Array.isArray(found)) return WAITS.thwarted;
  if (found.length > 2 || rangeOf(prey) > BITE_RANGE)
    return Math.min(WAITS.hunting * Math.ceil(rangeOf(prey) / 30), Math.ceil(4 * rangeOf(prey)));

  stop(world, entity);
  setVelocity(world, vec.along(velocityOf(world, prey), headingOf(world, entity), SPEED), prey);
  eels.bites[entity]++;
  emit(world, Bitten, { prey: stableId(world, prey) });
  return WAITS.fed;
}

const hunt = defineSystem({
  name: 'hunt',
  before: ['hadal:followPaths'],
  run(world) {
    const eels = store(world, Eel);
    for (const entity of query(world, [eels]))
      if (world.tick >= eels.thinksAt[entity]) eels.thinksAt[entity] = world.tick + think(world, entity);
  },
});

export const eel: Plugin = { name: 'eel', needs: ['steering'], components: [Eel], systems: [hunt] };

/** The player starts in the great cave, facing the gallery that the eel comes down. */
export const inTheCaves = {
  terrain: 'ocean',
  spawn: oceanPlaces.caves,
  plugins: [steering, { ...eel, setup: (world) => void spawnEel(world, vec.add(oceanPlaces.caves, [0, 0, -85])) }],
} satisfies SimulationOptions;
