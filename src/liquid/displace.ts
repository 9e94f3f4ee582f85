// Finds room for liquid that has been pushed out of its place.
import { blankRun, volumeOf, type Run } from './column.js';
import type { LiquidField } from './field.js';
import { flood, runsAround } from './flood.js';
import { isAmbient, SKY, UNITS, type Fluid } from './kinds.js';

/** Liquid takes the place of sea, sky or air. */
const isRoomFor = (field: LiquidField, fluid: Fluid, { fluid: present }: Run): boolean =>
  isAmbient(present) || (present === field.air && fluid !== field.air);

/** Up to a metre of the room that a run is part of, from the end at which the liquid would lie. */
function takeRoom(field: LiquidField, fluid: Fluid, { column, fluid: present, bottom, top }: Run, units: number): Run {
  const amount = Math.min(units, UNITS);
  return fluid.density > present.density
    ? field.readRun(column, bottom, bottom + amount, blankRun())
    : field.readRunDown(column, top, top - amount, blankRun());
}

/** Spreads units over the nearest room to some runs, a metre deep at a time. Gives what is left, and adds pushed air to a list. */
function place(
  field: LiquidField,
  fluid: Fluid,
  from: () => Run[],
  units: number,
  isDriven: boolean,
  pushed: Run[],
): number {
  for (let before = Infinity; units > 0 && units < before;) {
    before = units;
    const rooms: Run[] = [];
    for (const run of flood(field, from(), (run) => !isRoomFor(field, fluid, run))) {
      if (!isRoomFor(field, fluid, run)) continue;
      if (run.fluid === SKY && fluid.kind!.joins === 'sky') {
        field.tallies[fluid.index].escaped += units;
        return 0;
      }
      if (rooms.push(run) * UNITS > units) break;
    }
    for (const found of rooms) {
      const room = units > 0 && takeRoom(field, fluid, found, units);
      if (!room || !isRoomFor(field, fluid, room)) continue;
      field.replace(room.column, room.bottom, room.top, fluid, isDriven);
      if (room.fluid.kind) pushed.push(room);
      units -= room.top - room.bottom;
    }
  }
  return units;
}

/**
 * Moves the liquids that were in some runs, which touch each other, to the nearest room. `exits` gives other runs to
 * search from, if there is none around them. What finds no room is buried.
 */
export function displace(
  field: LiquidField,
  runs: readonly Run[],
  isDriven: boolean,
  exits?: (fluid: Fluid) => Run[],
): void {
  const pushed = [...runs];
  // Air goes last, since the others may push more of it.
  for (const fluid of [...field.fluids.filter((each) => each !== field.air), field.air]) {
    const own = pushed.filter((run) => run.fluid === fluid);
    const around = () => own.flatMap((run) => runsAround(field, run));
    let left = place(field, fluid, around, volumeOf(own), isDriven, pushed);
    if (exits) left = place(field, fluid, () => exits(fluid), left, isDriven, pushed);
    field.tallies[fluid.index].buried += left;
  }
}
