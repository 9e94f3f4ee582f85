import { Awake, Body, BodyStruck, SleepingBodies, Tether } from '../../components/body.js';
import { Liquids } from '../../components/liquid.js';
import { Ground } from '../../components/terrain.js';
import {
  defineResource,
  defineSystem,
  detach,
  emit,
  isDeclared,
  query,
  resource,
  stableId,
  store,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  type World,
} from '../../src/ecs/index.js';
import { FluidsAround } from '../../src/liquid/fluids-around.js';
import { IslandStepper, type Island } from '../../src/physics/bodies/island.js';
import type { OnImpact } from '../../src/physics/bodies/solver.js';
import { TOUCHING, type Rigid } from '../../src/physics/bodies/rigid.js';
import { DIRECTIONS } from '../../src/physics/open-water.js';
import { seaLevelOf } from '../terrain/queries.js';
import { bodyStateOf, type BodyState } from './body-state.js';
import { IslandGatherer } from './gather-islands.js';

/** An island sleeps once all of it has been still for this many ticks. */
const STILL_TICKS = (3 * TICKS_PER_SECOND) / 4;
/** A body that touches something may tremble at this many metres a second, if it gets no further than so many metres. A heap may creep more. */
const RESTING = { speed: 0.35, creep: 0.01, eachOther: 0.002, mostCreep: 0.04 };
/** One that touches nothing must be this slow, and this nearly in balance, in metres a second squared. */
const FLOATING = { speed: 0.02, acceleration: 0.002 };
/** Metres that a body is moved, at most, to get it out of rock. */
const RESCUE_DISTANCE = 64;

export const fluidsOf = (world: World): FluidsAround =>
  new FluidsAround(isDeclared(world, Liquids) ? resource(world, Liquids) : undefined, seaLevelOf(world));

const Stepping = defineResource({
  name: 'hadal:bodyStepping',
  saved: false,
  create(world) {
    const onImpact: OnImpact = (a, b, point, normal, speed) => {
      if (a.isHull && !b) return;
      const [entity, other] = a.isHull ? [b!, a] : [a, b];
      if (a.isHull) normal = [-normal[0], -normal[1], -normal[2]];
      const id = stableId(world, entity.entity);
      emit(
        world,
        BodyStruck,
        other
          ? { entity: id, other: stableId(world, other.entity), point, normal, speed }
          : { entity: id, point, normal, speed },
      );
    };
    const stepper = new IslandStepper(resource(world, Ground), fluidsOf(world), onImpact);
    return { stepper, gatherer: new IslandGatherer(world, stepper.contacts) };
  },
});

/** Stops a buried body in the nearest open place, or where it is if there is none. */
function unbury({ rock }: IslandStepper, body: Rigid): void {
  const { x, y, z, shape } = body;
  const clearance = Math.min(1, shape.radius || Math.min(...shape.half));
  body.motion.fill(0);
  for (let distance = 0.25; distance <= RESCUE_DISTANCE; distance += Math.max(0.25, distance / 8)) {
    for (const direction of DIRECTIONS) {
      const place = { x: x + distance * direction[0], y: y + distance * direction[1], z: z + distance * direction[2] };
      if (rock.measure(place.x, place.y, place.z) >= 0.75 * clearance)
        return void Object.assign(body, place, { isBuried: false });
    }
  }
}

export function addSleeper(world: World, entity: number): void {
  const { x, y, z, shape } = bodyStateOf(world).read(entity, false);
  resource(world, SleepingBodies).add({ entity, x, y, z, reach: shape.reach + TOUCHING });
}

/** Call it before the body's new place is written. */
function countStillTicks({ awake, place }: BodyState, body: Rigid, mostCreep: number): number {
  const { entity } = body;
  const x = (awake.creepX[entity] += body.x - place.x[entity]);
  const y = (awake.creepY[entity] += body.y - place.y[entity]);
  const z = (awake.creepZ[entity] += body.z - place.z[entity]);
  const isFloating = body.speed < FLOATING.speed && body.acceleration < FLOATING.acceleration;
  const isResting = body.isSupported && body.speed < RESTING.speed && x * x + y * y + z * z < mostCreep * mostCreep;
  if (body.isBuried || isFloating || isResting) return ++awake.stillFor[entity];
  return (awake.stillFor[entity] = awake.creepX[entity] = awake.creepY[entity] = awake.creepZ[entity] = 0);
}

function stepIsland(world: World, state: BodyState, stepper: IslandStepper, island: Island): void {
  const { bodies } = island;
  stepper.advance(island, TICK_SECONDS);
  const mostCreep = Math.min(RESTING.mostCreep, RESTING.creep + RESTING.eachOther * (bodies.length - 1));
  let isAsleep = true;
  for (const body of bodies) {
    if (body.isBuried && !body.isHull) unbury(stepper, body);
    const isStill = body.isHull ? body.speed < FLOATING.speed : countStillTicks(state, body, mostCreep) >= STILL_TICKS;
    isAsleep &&= isStill;
  }
  for (const body of bodies) {
    const sleeps = isAsleep && !body.isHull;
    if (sleeps) body.motion.fill(0);
    state.write(body);
    if (!sleeps) continue;
    detach(world, body.entity, Awake);
    addSleeper(world, body.entity);
  }
}

/** Steps the bodies that are awake. A hull that they push only has its velocity changed. */
export const moveBodies = defineSystem({
  name: 'hadal:moveBodies',
  run(world) {
    const awake = query(world, [store(world, Awake), store(world, Body)]);
    if (awake.length + resource(world, SleepingBodies).size === 0 && query(world, [store(world, Tether)]).length === 0)
      return;
    const { stepper, gatherer } = resource(world, Stepping);
    const state = bodyStateOf(world);
    gatherer.forEachIsland(awake, (island) => stepIsland(world, state, stepper, island));
  },
});
