// Joins the fragments of fragments.ts into paths, and clears their links. A ring's first point in the order of the rows
// that starts a run heads a fragment, and that comes before the fragments of any ring inside it.
import { END, FLAGS, HEADER_BYTES, IS_CUT, STARTS_RUN } from './fragments';

function has(fragment: usize, flag: usize): bool {
  return (load<usize>(fragment) & flag) !== 0;
}

function before(fragment: usize): usize {
  return load<usize>(fragment) & ~FLAGS;
}

/** Going backward, the last fragment before a cut or `stop`. */
function farEnd(fragment: usize, stop: usize): usize {
  while (!has(fragment, IS_CUT) && before(fragment) !== stop) fragment = before(fragment);
  return fragment;
}

/** Of the points of the fragments from `near` back to `far`. */
function bytesBetween(near: usize, far: usize): usize {
  let bytes = load<usize>(far, END) - far - HEADER_BYTES;
  for (; near !== far; near = before(near)) bytes += load<usize>(near, END) - near - HEADER_BYTES;
  return bytes;
}

/** Writes the points of the fragments from `near` back to `far` in their true order, so that they end at `end`. */
function copyReversed(near: usize, far: usize, end: usize): void {
  for (let fragment: usize = 0; fragment !== far;) {
    fragment = near;
    near = before(fragment);
    store<usize>(fragment, 0);
    const first = fragment + HEADER_BYTES;
    const last = load<usize>(fragment, END) - 8;
    for (let point = first, to = end - 16; point < last; point += 16, to -= 16) {
      const pair = v128.load(point);
      v128.store(to, i64x2.shuffle(pair, pair, 1, 0));
    }
    // An odd number leaves one.
    end -= last + 8 - first;
    store<u64>(end, load<u64>(last));
  }
}

/**
 * Writes each path's points to `out`, and where they end, in floats, to `ends`, and gives the number of paths.
 * A ring that is not cut repeats its first point if `isOpen`.
 */
export function tracePaths(pool: usize, poolEnd: usize, isOpen: i32, out: usize, ends: usize): i32 {
  let path = out;
  let paths = 0;
  for (let ring = pool; ring < poolEnd; ring = load<usize>(ring, END)) {
    if (!has(ring, STARTS_RUN)) continue;
    const start = before(farEnd(ring, ring));
    let near = start;
    do {
      const far = farEnd(near, start);
      const next = before(far);
      // Reversed, a ring ends with the point that it should start with.
      const repeated: usize = has(far, IS_CUT) ? 0 : 8;
      const bytes = bytesBetween(near, far);
      store<u64>(path, load<u64>(near, HEADER_BYTES));
      copyReversed(near, far, path + repeated + bytes);
      if (bytes > 8) {
        path += isOpen ? bytes + repeated : bytes;
        store<usize>(ends + 4 * paths++, (path - out) >> 2);
      }
      near = next;
    } while (near !== start);
  }
  return paths;
}
