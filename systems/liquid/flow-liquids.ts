import { LiquidChunk, Liquids, LiquidSettled } from '../../components/liquid.js';
import { playersOf } from '../../components/player.js';
import { positionOf } from '../../components/pose.js';
import {
  defineSystem,
  despawn,
  emit,
  query,
  resource,
  spawn,
  store,
  TICKS_PER_SECOND,
  type World,
} from '../../src/ecs/index.js';
import { moveFoci } from '../../src/liquid/freezing.js';
import { STEPS_PER_SECOND } from '../../src/liquid/kinds.js';
import { advanceLiquid, partOfStep } from '../../src/liquid/step.js';

/** Steps that a tile stays unpacked after its last use. */
const IDLE_STEPS = 8 * STEPS_PER_SECOND;
/** The tick of each second in which idle tiles are packed. It is in the lightest part of a step. */
const PACKING_TICK = 36;

/** Gives each tile an entity, and removes those of tiles that are gone. */
export function matchLiquidChunks(world: World): void {
  const field = resource(world, Liquids);
  if (!field.hasNewTileSet) return;
  field.hasNewTileSet = false;
  const chunks = store(world, LiquidChunk);
  const unmatched = new Set(field.tiles.values());
  for (const entity of query(world, [chunks])) if (!unmatched.delete(chunks.tile[entity]!)) despawn(world, entity);
  for (const tile of unmatched) spawn(world, [LiquidChunk, { tile }]);
}

/** Steps the liquid. A step is spread over four ticks, to keep each one short. Idle tiles are packed, to free memory. */
export const flowLiquids = defineSystem({
  name: 'flowLiquids',
  run(world) {
    const field = resource(world, Liquids);
    if (partOfStep(world.tick) === 0)
      moveFoci(
        field,
        playersOf(world).map((player) => positionOf(world, player)),
      );
    const wasAwake = field.awake.length > 0;
    advanceLiquid(field, world.tick);
    if (world.tick % TICKS_PER_SECOND === PACKING_TICK) field.packIdleTiles(IDLE_STEPS);
    matchLiquidChunks(world);
    if (wasAwake && field.awake.length === 0) emit(world, LiquidSettled, { tick: world.tick });
  },
});
