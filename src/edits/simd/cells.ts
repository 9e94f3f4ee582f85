// Sorts a grid's cells for src/edits/tally.ts. Each array has 16 bits for a cell, at the index of its lowest corner.

const LABEL_MASK: i16 = 1023;

function labelsAt(stored: usize, natural: v128): v128 {
  const labels = v128.and(v128.load(stored), i16x8.splat(LABEL_MASK));
  return v128.bitselect(natural, labels, i16x8.eq(labels, i16x8.splat(0)));
}

function differencesAlongEdge(stored: usize, natural: v128, first: v128): v128 {
  return v128.or(v128.xor(labelsAt(stored, natural), first), v128.xor(labelsAt(stored + 2, natural), first));
}

/** Writes the label of all of a cell's corners, or -1 if they differ. The label 0 counts as `naturalLabel`. */
export function labelCells(stored: usize, width: i32, height: i32, depth: i32, naturalLabel: i32, out: usize): void {
  const row = 2 * width;
  const layer = row * height;
  const natural = i16x8.splat(naturalLabel as i16);
  for (let at = 0; at < layer * (depth - 1) - row; at += 16) {
    const near = stored + at;
    const first = labelsAt(near, natural);
    const low = v128.or(differencesAlongEdge(near, natural, first), differencesAlongEdge(near + layer, natural, first));
    const high = v128.or(
      differencesAlongEdge(near + row, natural, first),
      differencesAlongEdge(near + layer + row, natural, first),
    );
    v128.store(out + at, v128.or(first, i16x8.ne(v128.or(low, high), i16x8.splat(0))));
  }
}

/** Lists, as 32-bit indices, the cells whose content may differ, given their fullness and labels. Gives their number. */
export function listChangedCells(
  was: usize,
  is: usize,
  oldLabels: usize,
  newLabels: usize,
  width: i32,
  height: i32,
  depth: i32,
  out: usize,
): i32 {
  const zero = i16x8.splat(0);
  let count = 0;
  for (let z = 0; z < depth - 1; z++) {
    for (let y = 0; y < height - 1; y++) {
      const end = width * (y + height * z) + width - 1;
      for (let cell = end - width + 1; cell < end; cell += 8) {
        const fullness = v128.load(is + 2 * cell);
        const labels = v128.load(newLabels + 2 * cell);
        const isRepainted = v128.or(i16x8.ne(labels, v128.load(oldLabels + 2 * cell)), i16x8.lt_s(labels, zero));
        const differs = v128.or(
          i16x8.ne(fullness, v128.load(was + 2 * cell)),
          v128.and(isRepainted, i16x8.ne(fullness, zero)),
        );
        for (let bits = i16x8.bitmask(differs) & ((1 << min(8, end - cell)) - 1); bits !== 0; bits &= bits - 1) {
          store<i32>(out + 4 * count++, cell + ctz(bits));
        }
      }
    }
  }
  return count;
}
