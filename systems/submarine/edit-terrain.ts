import { playerIdOf } from '../../components/player.js';
import { headingOf, positionOf } from '../../components/pose.js';
import { Controls, Drill, Hull } from '../../components/submarine.js';
import { Ground, MaterialsOfGround } from '../../components/terrain.js';
import { defineSystem, query, resource, stableId, store, type World } from '../../src/ecs/index.js';
import { hardEdit, MAX_RADIUS, type Edit } from '../../src/edits/edit.js';
import { NO_STROKE } from '../../src/edits/strokes.js';
import { rockWithin } from '../../src/edits/rock-within.js';
import { along } from '../../src/math/vector.js';
import { refuse } from '../../src/validation/parse.js';
import { admitEdits, applyEdit } from '../edits/apply-edit.js';
import { strokeAfter } from '../edits/cost.js';
import { materialsOf, raycast } from '../terrain/queries.js';

/** Ticks between bites, and between lumps of rock. */
const DRILL_INTERVAL = 4;
const DEPOSIT_INTERVAL = 12;
/** Just after a bite nothing is in reach. Hard rock holds the vehicle back for this many intervals all the same. */
const HARD_ROCK_GRACE = 4;
/** Metres ahead of the submarine's centre. */
const DRILL_REACH = 2.5;
const DEPOSIT_REACH = 14;
const DEPOSIT_RADIUS = 2.5;

/** The next bite, once the drill has worked long enough for rock of its hardness. */
function bite(world: World, entity: number): Edit | undefined {
  const { radius, hardness, effort } = store(world, Drill);
  const position = positionOf(world, entity);
  if (!(radius[entity] > 0 && radius[entity] <= MAX_RADIUS))
    refuse('drill', 'radius', radius[entity], `a number above 0 and at most ${MAX_RADIUS}`);
  const edit = hardEdit('carve', position, along(position, headingOf(world, entity), DRILL_REACH), radius[entity]);
  const materials = resource(world, MaterialsOfGround).at(rockWithin(resource(world, Ground), edit));
  const table = materialsOf(world);
  const total = materials.reduce((sum, material) => sum + table[material].hardness, 0);
  // Drilling open water leaves no trace in the log, and nothing to undo.
  if (materials.length === 0) {
    if (hardness[entity] === 1 || ++effort[entity] > HARD_ROCK_GRACE) idle(world, entity);
    return undefined;
  }
  hardness[entity] = Math.max(1, total / materials.length);
  if (++effort[entity] < hardness[entity]) return undefined;
  effort[entity] = (effort[entity] - hardness[entity]) % 1;
  return edit;
}

function idle(world: World, entity: number): void {
  const { cutting, hardness, effort } = store(world, Drill);
  cutting[entity] = effort[entity] = 0;
  hardness[entity] = 1;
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
  const { cooldown, cutting, effort, stroke } = store(world, Drill);
  const isDrilling = controls.drill[entity] === 1;
  if (!isDrilling) idle(world, entity);
  if (!isDrilling && !controls.deposit[entity]) {
    cooldown[entity] = 0;
    stroke[entity] = NO_STROKE;
    return;
  }
  if (cooldown[entity] > 0 && --cooldown[entity] > 0) return;
  cooldown[entity] = isDrilling ? DRILL_INTERVAL : DEPOSIT_INTERVAL;
  const edit = isDrilling ? bite(world, entity) : lump(world, entity);
  const player = playerIdOf(world, entity);
  const editor = { cause: 'drill', player, entity: stableId(world, entity) } as const;
  const isMade = edit !== undefined && admitEdits(world, [edit], editor);
  cutting[entity] = Number(isDrilling && (edit ? isMade : effort[entity] > 0));
  if (!isMade) return;
  stroke[entity] = player === undefined ? NO_STROKE : strokeAfter(world, player, stroke[entity], [edit]);
  applyEdit(world, edit, editor, stroke[entity]);
}

/** Drills or deposits while the button is held. For a player, one press is one stroke. */
export const editTerrain = defineSystem({
  name: 'editTerrain',
  run(world) {
    for (const entity of query(world, [store(world, Drill)])) work(world, entity);
  },
});
