// Makes a plan's moves, and notes the currents that they cause.
import { scrambleCell } from '../math/random.js';
import { blankRun, metresOf, SIDE_X, SIDE_Z, SIDES, type Column } from './column.js';
import type { LiquidField } from './field.js';
import type { Fluid } from './kinds.js';
import type { Move, Plan } from './plan.js';

const probe = blankRun();

function holds(field: LiquidField, column: Column, bottom: number, amount: number, fluid: Fluid): boolean {
  const run = field.readRun(column, bottom, bottom + amount, probe);
  return run.fluid === fluid && run.top === bottom + amount;
}

/** An earlier move may have taken its liquid or its room, and then it is dropped. */
function makeMove(
  field: LiquidField,
  { giver, from, taker, column, to, amount, side }: Move,
  isDriven: boolean,
): boolean {
  const { owner, medium } = taker.boundary;
  if (!holds(field, column, to, amount, medium)) return false;
  if (giver && !holds(field, giver.layer.column, from, amount, owner.fluid)) return false;
  const isSwap = medium.kind !== undefined && giver?.boundary.medium === medium;
  if (medium.kind && !isSwap) field.tallies[medium.index].escaped += amount;
  if (!giver) field.tallies[owner.fluid.index].added += amount;
  else if (isSwap) field.replace(giver.layer.column, from, from + amount, medium, isDriven);
  else field.create(giver.layer.column, from, from + amount, giver.boundary.medium, isDriven);
  const layer = field.replace(column, to, to + amount, owner.fluid, isDriven)!;
  if (side === SIDES) return true;
  // A front that waits a little, by lot, grows round. One that does not would follow the grid, as a diamond.
  layer.turn = field.step + 1 + ((scrambleCell(column.x, field.step, column.z) >>> 0) % 3);
  field.willChange(taker.layer.column);
  taker.layer.turn = field.step;
  return true;
}

export function carryOut(
  field: LiquidField,
  { moves, waitingEdge, boundaries: [{ way }] }: Plan,
  isDriven: boolean,
): void {
  const { currents } = field;
  // The heavier fluid is what carries things, so a light liquid's flow counts backward.
  const drift = { x: 0, z: 0, units: 0, at: [0, 0, 0] };
  for (const move of moves) {
    if (!makeMove(field, move, isDriven)) continue;
    const { giver, column, to, amount, side } = move;
    if (side < SIDES)
      currents.add(column.x, metresOf(to), column.z, way * amount * SIDE_X[side], 0, way * amount * SIDE_Z[side]);
    else if (giver) {
      const from = giver.layer.column;
      const share =
        (way * amount) /
        (Math.sqrt((column.x - from.x) * (column.x - from.x) + (column.z - from.z) * (column.z - from.z)) || 1);
      drift.x += share * (column.x - from.x);
      drift.z += share * (column.z - from.z);
      drift.units += amount;
      drift.at[0] += (amount * (column.x + from.x)) / 2;
      drift.at[1] += amount * metresOf(to);
      drift.at[2] += (amount * (column.z + from.z)) / 2;
    }
  }
  const [x, y, z] = drift.at.map((sum) => sum / drift.units);
  if (drift.units > 0) currents.add(x, y, z, drift.x, 0, drift.z);
  if (waitingEdge) field.wake(waitingEdge.layer.column, isDriven);
}
