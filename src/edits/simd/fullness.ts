// How much of each cell is rock. A cell's corners pull toward rock or toward open space, each side by the sum of its
// depths and half the greatest again, and the cell is shared as the pulls are. That is exact for level ground, does not
// depend on the field's slope, and never falls as a sample rises. Of a ball of radius 5 it loses 1%, where trilinear
// density loses 2%, so it is near both the ideal shape and the sampled one.

/** A full cell. src/edits/tally.ts has the same number. */
const FULL: f32 = 1024;

let rock = i32x4(0, 0, 0, 0);
let open = i32x4(0, 0, 0, 0);

/** Sums a pair of corners along x, for four cells. Gives the greater in each half: rock's depths, then open space's. */
function pullOfEdge(at: usize): v128 {
  const near = v128.load_ext<i16>(at);
  const far = v128.load_ext<i16>(at, 2);
  const zero = i32x4.splat(0);
  const nearRock = i32x4.max_s(near, zero);
  const farRock = i32x4.max_s(far, zero);
  const nearOpen = i32x4.sub(nearRock, near);
  const farOpen = i32x4.sub(farRock, far);
  rock = i32x4.add(rock, i32x4.add(nearRock, farRock));
  open = i32x4.add(open, i32x4.add(nearOpen, farOpen));
  return i16x8.narrow_i32x4_u(i32x4.max_s(nearRock, farRock), i32x4.max_s(nearOpen, farOpen));
}

/** Writes 16 bits for each cell, at the index of its lowest corner. What lies at other indices means nothing. */
export function measureFullness(samples: usize, width: i32, height: i32, depth: i32, out: usize): void {
  const row = 2 * width;
  const layer = row * height;
  for (let at = 0; at < layer * (depth - 1) - row; at += 8) {
    const first = samples + at;
    rock = open = i32x4.splat(0);
    const near = i16x8.max_u(pullOfEdge(first), pullOfEdge(first + row));
    const greatest = i16x8.max_u(near, i16x8.max_u(pullOfEdge(first + layer), pullOfEdge(first + layer + row)));
    const toOpen = i32x4.add(i32x4.shl(open, 1), i32x4.extend_high_i16x8_u(greatest));
    const both = i32x4.add(toOpen, i32x4.add(i32x4.shl(rock, 1), i32x4.extend_low_i16x8_u(greatest)));
    const emptiness = f32x4.div(
      f32x4.convert_i32x4_s(toOpen),
      f32x4.convert_i32x4_s(i32x4.max_s(both, i32x4.splat(1))),
    );
    const steps = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(emptiness, f32x4.splat(FULL))));
    const fullness = i32x4.sub(i32x4.splat(FULL as i32), steps);
    v128.store_lane<i64>(out + at, i16x8.narrow_i32x4_u(fullness, fullness), 0);
  }
}
