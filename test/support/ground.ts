import { editVoxels, type Voxels } from '../../src/edits/brush.js';
import { EditedTerrain } from '../../src/edits/edited-terrain.js';
import { EditLog } from '../../src/edits/log.js';
import { NO_STROKE } from '../../src/edits/strokes.js';
import { editRequest, editsFor } from '../../src/edits/request.js';
import { resolveEdit } from '../../src/edits/resolve.js';
import { MaterialTable } from '../../src/materials/table.js';
import { compileTerrain } from '../../src/terrain/compile.js';

/** Editable terrain with no world around it. */
export const groundOf = (terrain, log = new EditLog()) => new EditedTerrain(compileTerrain(terrain), log);

/** Logs what `sim.edit` would for a request. */
export function editGround(ground, request, stroke = NO_STROKE, player = 0) {
  for (const edit of editsFor(editRequest.parse(request), new MaterialTable()))
    ground.log.append(resolveEdit(ground, edit), stroke, player);
  return ground;
}

/** A copy of the voxels, with the edits applied in turn. */
export const withEdits = (voxels, edits, stepsPerMetre) =>
  editVoxels(voxels, stepsPerMetre, (editor) => {
    for (const edit of edits) editor.apply(edit);
    return editor.copy() as Voxels & { samples: Int16Array };
  });

export const pointsOf = ({ origin, size, stride }) =>
  Array.from({ length: size[0] * size[1] * size[2] }, (_, n) =>
    [n % size[0], Math.floor(n / size[0]) % size[1], Math.floor(n / size[0] / size[1])].map(
      (index, axis) => origin[axis] + stride * index,
    ),
  );
