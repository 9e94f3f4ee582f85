import { grow, type Box } from '../math/box.js';
import { editBounds, roundEdit, type Edit } from './edit.js';
import type { EditedTerrain } from './edited-terrain.js';
import { bakeErosion } from './erode.js';
import { matchSteepness } from './flatten.js';
import { bakeSmoothing, MARGIN } from './smooth.js';

const GROUND_READERS: Partial<Record<Edit['tool'], (ground: EditedTerrain, edit: Edit) => Edit>> = {
  smooth: bakeSmoothing,
  erode: bakeErosion,
  flatten: matchSteepness,
};

/** Prepares an edit for the log: rounds it, and bakes in whatever depends on the current terrain. */
export function resolveEdit(ground: EditedTerrain, edit: Edit): Edit {
  const rounded = roundEdit(edit);
  return GROUND_READERS[edit.tool]?.(ground, rounded) ?? rounded;
}

/** The samples that resolving an edit, measuring it and applying it may read. Smoothing reads furthest. */
export const boundsRead = (edit: Edit): Box => grow(editBounds(edit), edit.tool in GROUND_READERS ? MARGIN : 1);
