// Liquid that no pour or edit set moving runs only near the submarine. Further out it is a wall, and waits.
import { perAxis, type ReadonlyVec3 } from '../math/vector.js';
import { metresOf, type Column } from './column.js';
import type { LiquidField } from './field.js';

/** The focus moves in jumps of this many metres, so that waiting liquid is seldom looked at. */
const FOCUS_GRID = 8;
/** Metres from the focus, which is within 7 m of the submarine. */
const REACH = 121;

function isInReach({ focus }: LiquidField, x: number, dy: number, z: number): boolean {
  const dx = x - focus[0];
  const dz = z - focus[2];
  return dx * dx + dy * dy + dz * dz <= REACH * REACH;
}

export const isFrozen = (field: LiquidField, { x, z }: Column, height: number): boolean =>
  !isInReach(field, x, metresOf(height) - field.focus[1], z);

/** Notes a frozen column, to be woken when the submarine comes near. */
export const noteWaiting = (field: LiquidField, { x, z }: Column) => void field.waiting.set(`${x},${z}`, [x, z]);

export function moveFocus(field: LiquidField, position: ReadonlyVec3): void {
  const focus = perAxis((axis) => FOCUS_GRID * Math.round(position[axis] / FOCUS_GRID) + 0);
  if (focus.every((part, axis) => part === field.focus[axis])) return;
  field.focus = focus;
  field.changes++;
  for (const [key, [x, z]] of field.waiting) {
    if (!isInReach(field, x, 0, z)) continue;
    field.waiting.delete(key);
    field.wake(field.columnAt(x, z), false);
  }
}
