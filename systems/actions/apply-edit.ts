import { headingOf, HULL_RADIUS, PlayerHull, positionOf, setPosition } from '../../components/submarine.js';
import { Ground, type EditCause } from '../../components/terrain.js';
import { resource, type World } from '../../src/ecs/index.js';
import { distanceToEdit } from '../../src/edits/brush.js';
import { hardEdit, MAX_SWEEP, type Edit } from '../../src/edits/edit.js';
import { NO_STROKE } from '../../src/edits/log.js';
import { editRequest, editsFor, type EditRequest } from '../../src/edits/request.js';
import { along, type Vec3 } from '../../src/math/vector.js';
import { DIRECTIONS, findOpenWater } from '../../src/physics/open-water.js';
import { castRay } from '../../src/physics/raycast.js';
import { parse } from '../../src/validation/parse.js';
import { logEdit } from './change-terrain.js';
import { admitEdits, checkSpace } from './edit-space.js';
import { freeSubmarine, POCKET_RADIUS } from './place-submarine.js';

/** Metres that new rock may push the submarine aside. */
const MAX_NUDGE = 2;

/** Entries that `applyEdit` may log: the edit, a tunnel for the submarine, and a hollow. */
export const MOST_ENTRIES = 3;

/** The end of a straight run through water that leaves the edit behind, ahead if possible. */
function findWayOut(world: World, edit: Edit, start: Vec3): Vec3 {
  for (const direction of [headingOf(world), ...DIRECTIONS]) {
    let run = 0;
    while (run < MAX_SWEEP && distanceToEdit(edit, along(start, direction, run)) < HULL_RADIUS) run++;
    if (!castRay(resource(world, Ground), start, direction, run + HULL_RADIUS)) return along(start, direction, run);
  }
  return start;
}

/** Changes the terrain. Rock that lands on the submarine nudges it aside, or else leaves it a tunnel to get out by. */
export function applyEdit(world: World, edit: Edit, cause: EditCause, stroke = NO_STROKE): void {
  const position = positionOf(world);
  // An edit moves the surface up to a cell's diagonal beyond the samples that it changes.
  const mayBury = edit.tool !== 'carve' && edit.tool !== 'paint' && distanceToEdit(edit, position) < HULL_RADIUS + 2;
  const wayOut = mayBury && findWayOut(world, edit, position);
  if (!logEdit(world, edit, cause, stroke)) return;
  const hull = resource(world, PlayerHull);
  if (!wayOut || hull.fits(position)) return;
  const aside = findOpenWater(resource(world, Ground), hull, position, MAX_NUDGE);
  if (aside) return setPosition(world, aside);
  logEdit(world, hardEdit('carve', position, wayOut, POCKET_RADIUS), 'system', stroke);
  freeSubmarine(world, wayOut);
}

/** For systems: edits at once, as `sim.edit` does at the next tick. The player's undo does not take it back. */
export function edit(world: World, request: EditRequest): void {
  const edits = editsFor(parse('edit', editRequest, request));
  checkSpace(world, 'edit', edits);
  if (admitEdits(world, edits, 'system')) for (const each of edits) applyEdit(world, each, 'system');
}
