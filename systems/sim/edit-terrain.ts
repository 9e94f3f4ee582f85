import { Controls, Drill, headingOf, HULL_RADIUS, playerOf, positionOf } from '../../components/submarine.js';
import { Edits, Ground } from '../../components/terrain.js';
import { defineSystem, resource, store, type World } from '../../src/ecs/index.js';
import { applyBrush } from '../../src/edits/brush.js';
import { editBounds, hardEdit, MAX_RADIUS, type Edit } from '../../src/edits/edit.js';
import { NO_STROKE } from '../../src/edits/log.js';
import { along } from '../../src/math/vector.js';
import { gridWithin } from '../../src/terrain/grid.js';
import { refuse } from '../../src/validation/parse.js';
import { applyEdit } from '../actions/apply-edit.js';
import { admitEdits } from '../actions/edit-space.js';
import { raycast } from '../actions/raycast.js';

/** Ticks between bites, and between lumps of rock. */
const DRILL_INTERVAL = 4;
const DEPOSIT_INTERVAL = 12;
/** Metres ahead of the submarine's centre. */
const DRILL_REACH = 2.5;
const DEPOSIT_REACH = 14;
const DEPOSIT_RADIUS = 2.5;

/** Drilling open water leaves no trace in the log, and nothing to undo. */
function removesRock(world: World, edit: Edit): boolean {
  const ground = resource(world, Ground);
  const grid = gridWithin(editBounds(edit));
  const before = ground.read(grid);
  if (!before.some((sample) => sample >= 0)) return false;
  const after = before.slice();
  applyBrush(edit, { grid, samples: after }, ground.terrain.stepsPerMetre);
  return before.some((sample, n) => sample >= 0 && after[n] < 0);
}

function bite(world: World, radius: number): Edit | undefined {
  const position = positionOf(world);
  if (!(radius > 0 && radius <= MAX_RADIUS))
    refuse('drill', 'radius', radius, `a number above 0 and at most ${MAX_RADIUS}`);
  const edit = hardEdit('carve', position, along(position, headingOf(world), DRILL_REACH), radius);
  return removesRock(world, edit) ? edit : undefined;
}

/** On the rock ahead, or in open water at full reach; never on the submarine itself. */
function lump(world: World): Edit | undefined {
  const [position, heading] = [positionOf(world), headingOf(world)];
  const reach = raycast(world, position, heading, DEPOSIT_REACH)?.distance ?? DEPOSIT_REACH;
  const center = along(position, heading, reach);
  return reach > HULL_RADIUS + DEPOSIT_RADIUS ? hardEdit('fill', center, center, DEPOSIT_RADIUS) : undefined;
}

/** Drills or deposits while the button is held. One press is one stroke. */
export const editTerrain = defineSystem({
  name: 'editTerrain',
  run(world) {
    const player = playerOf(world);
    const controls = store(world, Controls);
    const { radius, cooldown, cutting, stroke } = store(world, Drill);
    const isDrilling = controls.drill[player] === 1;
    if (!isDrilling && !controls.deposit[player]) {
      cooldown[player] = cutting[player] = 0;
      stroke[player] = NO_STROKE;
      return;
    }
    if (cooldown[player] > 0 && --cooldown[player] > 0) return;
    cooldown[player] = isDrilling ? DRILL_INTERVAL : DEPOSIT_INTERVAL;
    const edit = isDrilling ? bite(world, radius[player]) : lump(world);
    const isMade = edit !== undefined && admitEdits(world, [edit], 'drill');
    cutting[player] = Number(isDrilling && isMade);
    if (!isMade) return;
    stroke[player] = resource(world, Edits).strokeAfter(stroke[player]);
    applyEdit(world, edit, 'drill', stroke[player]);
  },
});
