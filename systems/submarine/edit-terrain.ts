import { playerIdOf } from '../../components/player.js';
import { headingOf, positionOf } from '../../components/pose.js';
import { Controls, Drill, Hull } from '../../components/submarine.js';
import { Edits, Ground } from '../../components/terrain.js';
import { defineSystem, query, resource, stableId, store, type World } from '../../src/ecs/index.js';
import { hardEdit, MAX_RADIUS, type Edit } from '../../src/edits/edit.js';
import { NO_STROKE } from '../../src/edits/log.js';
import { along } from '../../src/math/vector.js';
import { refuse } from '../../src/validation/parse.js';
import { admitEdits, applyEdit } from '../edits/apply-edit.js';
import { raycast } from '../terrain/queries.js';

/** Ticks between bites, and between lumps of rock. */
const DRILL_INTERVAL = 4;
const DEPOSIT_INTERVAL = 12;
/** Metres ahead of the submarine's centre. */
const DRILL_REACH = 2.5;
const DEPOSIT_REACH = 14;
const DEPOSIT_RADIUS = 2.5;

function bite(world: World, entity: number, radius: number): Edit | undefined {
  const position = positionOf(world, entity);
  if (!(radius > 0 && radius <= MAX_RADIUS))
    refuse('drill', 'radius', radius, `a number above 0 and at most ${MAX_RADIUS}`);
  const edit = hardEdit('carve', position, along(position, headingOf(world, entity), DRILL_REACH), radius);
  // Drilling open water leaves no trace in the log, and nothing to undo.
  return resource(world, Ground).preview(edit).removesRock ? edit : undefined;
}

/** On the rock ahead, or in open water at full reach; never on the submarine itself. */
function lump(world: World, entity: number): Edit | undefined {
  const [position, heading] = [positionOf(world, entity), headingOf(world, entity)];
  const reach = raycast(world, position, heading, DEPOSIT_REACH)?.distance ?? DEPOSIT_REACH;
  const center = along(position, heading, reach);
  return reach > store(world, Hull).radius[entity] + DEPOSIT_RADIUS
    ? hardEdit('fill', center, center, DEPOSIT_RADIUS)
    : undefined;
}

function work(world: World, entity: number): void {
  const controls = store(world, Controls);
  const { radius, cooldown, cutting, stroke } = store(world, Drill);
  const isDrilling = controls.drill[entity] === 1;
  if (!isDrilling && !controls.deposit[entity]) {
    cooldown[entity] = cutting[entity] = 0;
    stroke[entity] = NO_STROKE;
    return;
  }
  if (cooldown[entity] > 0 && --cooldown[entity] > 0) return;
  cooldown[entity] = isDrilling ? DRILL_INTERVAL : DEPOSIT_INTERVAL;
  const edit = isDrilling ? bite(world, entity, radius[entity]) : lump(world, entity);
  const player = playerIdOf(world, entity);
  const editor = { cause: 'drill', player, entity: stableId(world, entity) } as const;
  const isMade = edit !== undefined && admitEdits(world, [edit], editor);
  cutting[entity] = Number(isDrilling && isMade);
  if (!isMade) return;
  stroke[entity] = player === undefined ? NO_STROKE : resource(world, Edits).strokeAfter(player, stroke[entity]);
  applyEdit(world, edit, editor, stroke[entity]);
}

/** Drills or deposits while the button is held. For a player, one press is one stroke. */
export const editTerrain = defineSystem({
  name: 'editTerrain',
  run(world) {
    for (const entity of query(world, [store(world, Drill)])) work(world, entity);
  },
});
