// Liquid that no pour or edit woke is simulated only near a player. Further out it is frozen.
import { perAxis, type ReadonlyVec3 } from '../math/vector.js';
import { metresOf, type Column } from './column.js';
import type { LiquidField } from './field.js';

/** A focus is a player's position rounded to this many metres, so that the waiting columns are seldom rechecked. */
const FOCUS_GRID = 8;
/** Metres from a focus within which liquid is simulated. A focus is within 7 m of its player. */
const REACH = 121;

/** Whether a point is near any focus. Without `y`, the distance is horizontal. */
function isInReach({ foci }: LiquidField, x: number, y: number | undefined, z: number): boolean {
  for (const focus of foci) {
    const dx = x - focus[0];
    const dy = y === undefined ? 0 : y - focus[1];
    const dz = z - focus[2];
    if (dx * dx + dy * dy + dz * dz <= REACH * REACH) return true;
  }
  return false;
}

export const isFrozen = (field: LiquidField, { x, z }: Column, height: number): boolean =>
  !isInReach(field, x, metresOf(height), z);

/** Notes a frozen column, to be woken when a player comes near. */
export const noteWaiting = (field: LiquidField, { x, z }: Column) => void field.waiting.set(`${x},${z}`, [x, z]);

export function moveFoci(field: LiquidField, positions: readonly ReadonlyVec3[]): void {
  const foci = positions.map((position) => perAxis((axis) => FOCUS_GRID * Math.round(position[axis] / FOCUS_GRID) + 0));
  const isSame = (focus: ReadonlyVec3, n: number) => focus.every((part, axis) => part === field.foci[n][axis]);
  if (foci.length === field.foci.length && foci.every(isSame)) return;
  field.foci = foci;
  for (const [key, [x, z]] of field.waiting) {
    if (!isInReach(field, x, undefined, z)) continue;
    field.waiting.delete(key);
    field.disturb(field.columnAt(x, z), false);
  }
}
