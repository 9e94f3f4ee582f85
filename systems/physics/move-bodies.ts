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
import { waterlineOf } from '../../src/liquid/grid.js';
import { IslandStepper, type Island, type OnImpact } from '../../src/physics/bodies/island.js';
import { TOUCHING, type Rigid } from '../../src/physics/bodies/rigid.js';
import { DIRECTIONS } from '../../src/physics/open-water.js';
import { seaLevelOf } from '../terrain/queries.js';
import { bodyStateOf } from './body-state.js';
import { IslandGatherer } from './gather-islands.js';

/** An island sleeps once all of it has been this slow, in metres a second, for this many ticks. A heap is allowed more. */
const STILL = { alone: 0.02, eachOther: 0.01, most: 0.12, ticks: TICKS_PER_SECOND / 2 };
/** Metres a second squared. A body that touches nothing sleeps only if it is this nearly in balance. */
const BALANCED = 0.002;
/** Metres that a body is moved, at most, to get it out of rock. */
const RESCUE_DISTANCE = 64;

export const fluidsOf = (world: World): FluidsAround =>
  new FluidsAround(isDeclared(world, Liquids) ? resource(world, Liquids) : undefined, waterlineOf(seaLevelOf(world)));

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

export function putToSleep(world: World, entity: number): void {
  const { x, y, z, shape } = bodyStateOf(world).read(entity, false);
  resource(world, SleepingBodies).add({ entity, x, y, z, reach: shape.reach + TOUCHING });
}

function stepIsland(world: World, stepper: IslandStepper, island: Island): void {
  const { bodies } = island;
  const state = bodyStateOf(world);
  const { stillFor } = store(world, Awake);
  stepper.advance(island, TICK_SECONDS);
  const slow = Math.min(STILL.most, STILL.alone + STILL.eachOther * (bodies.length - 1));
  let isAsleep = true;
  for (const body of bodies) {
    if (body.isHull) {
      isAsleep &&= body.speed < STILL.alone;
      continue;
    }
    if (body.isBuried) unbury(stepper, body);
    const isStill = body.speed < slow && (body.isSupported || body.acceleration < BALANCED);
    stillFor[body.entity] = body.isBuried ? STILL.ticks : isStill ? stillFor[body.entity] + 1 : 0;
    isAsleep &&= stillFor[body.entity] >= STILL.ticks;
  }
  for (const body of bodies) {
    const sleeps = isAsleep && !body.isHull;
    if (sleeps) body.motion.fill(0);
    state.write(body);
    if (!sleeps) continue;
    detach(world, body.entity, Awake);
    putToSleep(world, body.entity);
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
    gatherer.forEachIsland(awake, (island) => stepIsland(world, stepper, island));
  },
});
