import { Liquids } from '../../components/liquids.js';
import { Edits, Ground, TerrainEdited } from '../../components/terrain.js';
import { emit, resource, type World } from '../../src/ecs/index.js';
import { editBounds, roundEdit, type Edit } from '../../src/edits/edit.js';
import { bakeErosion } from '../../src/edits/erode.js';
import { MAX_EDITS, sealPages } from '../../src/edits/log-codec.js';
import { bakeSmoothing } from '../../src/edits/smooth.js';
import { expectTerrainChange, followTerrain } from '../../src/liquid/displace.js';
import type { Box } from '../../src/math/box.js';
import { InputError } from '../../src/validation/parse.js';
import { markChunksIn } from './survey-chunks.js';

/** Runs `change`, which alters the terrain in a box, and tells the liquid and the chunks. */
export function changeTerrain(world: World, box: Box, change: () => void): void {
  expectTerrainChange(resource(world, Liquids), box);
  change();
  followTerrain(resource(world, Liquids), box);
  markChunksIn(world, box);
}

/** Logs an edit as it stands, with no regard for the submarine. */
export function logEdit(world: World, edit: Edit, stroke: number): void {
  const log = resource(world, Edits);
  if (log.length === MAX_EDITS) throw new InputError(`the edit log is full: it holds at most ${MAX_EDITS} edits`);
  let rounded = roundEdit(edit);
  if (rounded.tool === 'smooth') rounded = bakeSmoothing(resource(world, Ground), rounded);
  if (rounded.tool === 'erode') rounded = bakeErosion(resource(world, Ground), rounded);
  changeTerrain(world, editBounds(rounded), () => log.append(rounded, stroke));
  sealPages(log);
  emit(world, TerrainEdited, { ...rounded, patch: undefined } as Edit);
}
