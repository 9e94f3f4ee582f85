// Picks points by the signs of their values, for src/materials/placement.ts. A selection is the low end of a window:
// finite for the points that are in it, and infinite for the others, which are then not evaluated.
import { pairAt, splat } from './operands';

/** Writes the part of a selection whose values are 0 or more, and gives whether it has any point. */
export function selectPositive(out: usize, to: usize, selection: usize, values: usize): bool {
  let any = i64x2.splat(0);
  for (let at: usize = 0; at < to; at += 16) {
    const low = v128.bitselect(pairAt(selection, at), splat(Infinity), f64x2.ge(pairAt(values, at), splat(0)));
    v128.store(out + at, low);
    any = v128.or(any, f64x2.lt(low, splat(Infinity)));
  }
  return v128.any_true(any);
}

/** Gives the selected points a 16-bit mark, where they had 0, and takes them out of the selection `rest`. */
export function markSelected(marks: usize, rest: usize, to: usize, selection: usize, mark: i32): void {
  for (let at: usize = 0; at < to; at += 16, marks += 4) {
    const isSelected = f64x2.lt(v128.load(selection + at), splat(Infinity));
    v128.store(rest + at, v128.bitselect(splat(Infinity), v128.load(rest + at), isSelected));
    const lanes = i64x2.bitmask(isSelected);
    store<i32>(marks, load<i32>(marks) | (mark * ((lanes & 1) | ((lanes & 2) << 15))));
  }
}
