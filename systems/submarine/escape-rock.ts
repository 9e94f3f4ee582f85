import { TerrainChanging } from '../../components/edits.js';
import { headingOf, positionOf, setPosition } from '../../components/pose.js';
import { Hull } from '../../components/submarine.js';
import { Ground } from '../../components/terrain.js';
import { hasSystem, onHook, query, resource, store, type World } from '../../src/ecs/index.js';
import { hardEdit, MAX_SWEEP, type Edit } from '../../src/edits/edit.js';
import { distanceToEdit } from '../../src/edits/shape.js';
import { along, type Vec3 } from '../../src/math/vector.js';
import { DIRECTIONS, findOpenWater } from '../../src/physics/open-water.js';
import { castRay } from '../../src/physics/raycast.js';
import { applyEdit, BY_SYSTEM } from '../edits/apply-edit.js';
import { moveSubmarine } from './move-submarine.js';
import { colliderOf, freeHull, POCKET_MARGIN } from './place-submarine.js';

/** Metres that new rock may push a hull aside. */
const MAX_NUDGE = 2;
/** Metres. An edit moves the surface up to a cell's diagonal beyond the samples that it changes. */
const SURFACE_SLACK = 2;

/** The end of a straight run through water that leaves the edit behind, ahead if possible. */
function findWayOut(world: World, entity: number, edit: Edit): Vec3 {
  const [start, { radius }] = [positionOf(world, entity), colliderOf(world, entity)];
  for (const direction of [headingOf(world, entity), ...DIRECTIONS]) {
    let run = 0;
    while (run < MAX_SWEEP && distanceToEdit(edit, along(start, direction, run)) < radius) run++;
    if (!castRay(resource(world, Ground), start, direction, run + radius)) return along(start, direction, run);
  }
  return start;
}

function escape(world: World, entity: number, wayOut: Vec3, stroke: number): void {
  const [position, collider] = [positionOf(world, entity), colliderOf(world, entity)];
  if (collider.fits(position)) return;
  const aside = findOpenWater(resource(world, Ground), collider, position, MAX_NUDGE);
  if (aside) return setPosition(world, aside, entity);
  applyEdit(world, hardEdit('carve', position, wayOut, collider.radius + POCKET_MARGIN), BY_SYSTEM, stroke);
  freeHull(world, entity, wayOut);
}

/** Rock that lands on a hull nudges it aside, or else leaves it a tunnel to get out by. */
export const escapeRock = onHook(TerrainChanging, (world, { edit, editor: { cause }, stroke }) => {
  const isRewind = cause === 'undo' || cause === 'redo';
  const addsRock = isRewind || (edit.tool !== 'carve' && edit.tool !== 'paint' && edit.stamp?.mode !== 'cut');
  // Without that system, hulls do not meet the rock at all.
  if (!addsRock || !hasSystem(world, moveSubmarine.name)) return undefined;
  const hull = store(world, Hull);
  const hulls = query(world, [hull]);
  // Undoing the tunnel that a hull is in can leave it far from any water but the tunnel's mouth.
  if (isRewind) return () => hulls.forEach((entity) => freeHull(world, entity, edit.from));
  const escapes = hulls
    .filter((entity) => distanceToEdit(edit, positionOf(world, entity)) < hull.radius[entity] + SURFACE_SLACK)
    .map((entity) => ({ entity, wayOut: findWayOut(world, entity, edit) }));
  return () => escapes.forEach(({ entity, wayOut }) => escape(world, entity, wayOut, stroke));
});
