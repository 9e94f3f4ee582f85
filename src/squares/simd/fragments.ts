// Strings a strip's records into fragments of rings while they are in the cache. Following whole rings through a large
// grid's records would wait for memory at every step.
//
// A record is a crossed edge: x and y as floats, a link to the record before it along its ring, and a word for `gather`.
// A fragment is a link to the fragment before it, the address of its end, and its points, last first. Links run
// backward so that a scan of the rows meets the left side of a ring where a long walk begins, not where it ends.

export const RECORD_BYTES: usize = 16;
export const LINK = 8;
const FRAGMENT = 12;
export const END = 4;
export const HEADER_BYTES: usize = 8;

/** A link's low bits: a run of solid samples starts to the right of this point; the step to it is left out. */
export const STARTS_RUN: usize = 1;
export const IS_CUT: usize = 2;
export const FLAGS = STARTS_RUN | IS_CUT;

/**
 * Adds fragments at `pool` from a record back to one whose link is 0, and gives the pool's new end. Such a record either
 * heads a fragment, which its word names, or is linked by the next strip, and then its word names the one that waits.
 */
function gather(record: usize, pool: usize): usize {
  do {
    const fragment = pool;
    const waiting = load<usize>(record, FRAGMENT);
    if (waiting) store<usize>(waiting, load<usize>(waiting) | fragment);
    store<usize>(record, fragment, FRAGMENT);
    pool += HEADER_BYTES;

    let next = load<usize>(record, LINK);
    let link: usize;
    const start = next & STARTS_RUN;
    do {
      link = next;
      store<u64>(pool, load<u64>(record));
      pool += 8;
      store<usize>(record, 0, LINK);
      record = link & ~FLAGS;
      next = load<usize>(record, LINK);
    } while (next && !(link & IS_CUT));

    const before = load<usize>(record, FRAGMENT);
    store<usize>(fragment, before | start | (link & IS_CUT));
    store<usize>(fragment, pool, END);
    store<usize>(record, before ? before : fragment, FRAGMENT);
  } while (load<usize>(record, LINK));
  return pool;
}

/** Gathers from each record between `first` and `end` whose link is still there and has any bit of `wanted`. */
export function gatherFrom(first: usize, end: usize, wanted: usize, pool: usize): usize {
  for (let record = first; record < end; record += RECORD_BYTES) {
    if (load<usize>(record, LINK) & wanted) pool = gather(record, pool);
  }
  return pool;
}
