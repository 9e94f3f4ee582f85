// What wakes a sleeping body, besides a touch: the rock or the liquid changing near it, or its support going.
import { observe, onRemove } from 'bitecs';
import { Awake, Body, SleepingBodies, wakeBodiesIn } from '../../components/body.js';
import { TerrainChanging } from '../../components/edits.js';
import { Liquids } from '../../components/liquid.js';
import { defineSystem, has, isDeclared, onHook, query, resource, store, type World } from '../../src/ecs/index.js';
import { currentAt, reachOf } from '../../src/liquid/current-at.js';
import { boxAround, grow } from '../../src/math/box.js';
import { length } from '../../src/math/vector.js';
import { addSleeper } from './move-bodies.js';

/** A jet of this many cubic metres a second wakes the bodies that it flows past this fast, in metres a second. */
const STIRRING = { flow: 2, speed: 0.3 };

export const wakeByRock = onHook(
  TerrainChanging,
  (world, { box }) =>
    () =>
      wakeBodiesIn(world, grow(box, 1)),
);

/** A column of liquid stays awake for at least two ticks after it changes, so this sees every change. */
export const wakeByLiquid = defineSystem({
  name: 'hadal:wakeBodies',
  every: 2,
  run(world) {
    const sleepers = resource(world, SleepingBodies);
    if (sleepers.size === 0 || !isDeclared(world, Liquids)) return;
    const field = resource(world, Liquids);
    for (const { x, z } of field.awake)
      wakeBodiesIn(world, { min: [x - 0.5, -Infinity, z - 0.5], max: [x + 0.5, Infinity, z + 0.5] });
    if (world.tick % 16 !== 0) return;
    const near = new Set(
      [...field.currents.jets.values()]
        .filter(({ weight }) => weight > STIRRING.flow)
        .flatMap((jet) => sleepers.within(boxAround([jet.x, jet.y, jet.z], reachOf(jet)))),
    );
    for (const { x, y, z } of near)
      if (length(currentAt(field, [x, y, z])) > STIRRING.speed) wakeBodiesIn(world, boxAround([x, y, z], 0));
  },
});

/** Finds the sleepers of a world that has been loaded, and has a body that goes wake those that lay on it. */
export function watchSleepers(world: World): void {
  const body = store(world, Body);
  for (const entity of query(world, [body])) if (!has(world, entity, Awake)) addSleeper(world, entity);
  observe(world, onRemove(body), (entity: number) => {
    const sleeper = resource(world, SleepingBodies).remove(entity);
    if (sleeper) wakeBodiesIn(world, boxAround([sleeper.x, sleeper.y, sleeper.z], sleeper.reach));
  });
}
