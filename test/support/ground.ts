import { EditedTerrain } from '../../src/edits/edited-terrain.js';
import { EditLog, NO_STROKE } from '../../src/edits/log.js';
import { editRequest, editsFor } from '../../src/edits/request.js';
import { resolveEdit } from '../../src/edits/resolve.js';
import { compileTerrain } from '../../src/terrain/compile.js';

/** Editable terrain with no world around it. */
export const groundOf = (terrain, log = new EditLog()) => new EditedTerrain(compileTerrain(terrain), log);

/** Logs what `sim.edit` would for a request. */
export function editGround(ground, request, stroke = NO_STROKE, player = 0) {
  for (const edit of editsFor(editRequest.parse(request))) ground.log.append(resolveEdit(ground, edit), stroke, player);
  return ground;
}
