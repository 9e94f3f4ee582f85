import { LiquidChunk, Liquids, LiquidSettled } from '../../components/liquids.js';
import { positionOf } from '../../components/submarine.js';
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
import { fall } from '../../src/liquid/fall.js';
import { moveFocus } from '../../src/liquid/freezing.js';
import { STEPS_PER_SECOND } from '../../src/liquid/kinds.js';
import { level } from '../../src/liquid/level.js';
import { runHalfStep } from '../../src/liquid/step.js';

const TICKS_PER_STEP = TICKS_PER_SECOND / STEPS_PER_SECOND;
/** Steps that a tile stays unpacked after its last use. */
const IDLE_STEPS = 8 * STEPS_PER_SECOND;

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

/** Steps the liquid. The two halves of a step take different ticks, to keep each tick short. */
export const flowLiquids = defineSystem({
  name: 'flowLiquids',
  run(world) {
    const field = resource(world, Liquids);
    const phase = world.tick % TICKS_PER_STEP;
    const wasAwake = field.awake.length > 0;
    field.step = Math.floor(world.tick / TICKS_PER_STEP);
    if (phase === 0) {
      moveFocus(field, positionOf(world));
      runHalfStep(field, fall);
    } else if (phase === 2) runHalfStep(field, level);
    else if (world.tick % TICKS_PER_SECOND === 1) field.parkIdleTiles(IDLE_STEPS);
    matchLiquidChunks(world);
    if (wasAwake && field.awake.length === 0) emit(world, LiquidSettled, { tick: world.tick });
  },
});
