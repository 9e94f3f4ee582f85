// Compares two arrays of `count` 16-bit samples, eight at a time.

function existing(index: i32, count: i32): v128 {
  return i16x8.lt_s(i16x8(0, 1, 2, 3, 4, 5, 6, 7), i16x8.splat(min(8, count - index) as i16));
}

export function differ(before: usize, after: usize, count: i32): bool {
  for (let at = 0; at < count; at += 8) {
    const changed = v128.xor(v128.load(before + 2 * at), v128.load(after + 2 * at));
    if (v128.any_true(v128.and(changed, existing(at, count)))) return true;
  }
  return false;
}

/** Lists, as ascending 32-bit indices, the places where one is rock and the other is open. Gives their number. */
export function listSignChanges(before: usize, after: usize, count: i32, out: usize): i32 {
  let listed = 0;
  for (let at = 0; at < count; at += 8) {
    let bits = i16x8.bitmask(v128.xor(v128.load(before + 2 * at), v128.load(after + 2 * at)));
    if (bits === 0) continue;
    for (bits &= (1 << min(8, count - at)) - 1; bits !== 0; bits &= bits - 1)
      store<i32>(out + 4 * listed++, at + ctz(bits));
  }
  return listed;
}
