// Follows the records of link.ts, from `first` to `end`, and clears their links. It writes each path's points to `out`,
// and where they end, in floats, to `ends`, and gives the number of paths. Every ring has a record that starts a run,
// and the first of those comes before any record of a ring inside it.
import { BORDERS_HOLE, LINK, RECORD_BYTES, STARTS_RUN } from './link';

function linkOf(record: usize): usize {
  return load<usize>(record, LINK);
}

function after(record: usize): usize {
  return linkOf(record) & ~(STARTS_RUN | BORDERS_HOLE);
}

/** Copies a record's point, and gives the next record. */
function take(record: usize, point: usize): usize {
  const next = after(record);
  store<u64>(point, load<u64>(record));
  store<usize>(record, 0, LINK);
  return next;
}

export function traceRings(first: usize, end: usize, out: usize, ends: usize): i32 {
  let point = out;
  let rings = 0;
  for (let start = first; start < end; start += RECORD_BYTES) {
    if (!(linkOf(start) & STARTS_RUN)) continue;
    let record = start;
    do {
      record = take(record, point);
      point += 8;
    } while (record !== start);
    store<usize>(ends + 4 * rings++, (point - out) >> 2);
  }
  return rings;
}

/** The record after a ring's first step that borders a hole, or `start` if none does. */
function firstOfLine(start: usize): usize {
  let record = start;
  while (!(linkOf(record) & BORDERS_HOLE) && after(record) !== start) record = after(record);
  return after(record);
}

/** Leaves out the steps that border a hole. A ring that has none repeats its first point. */
export function traceLines(first: usize, end: usize, out: usize, ends: usize): i32 {
  let point = out;
  let lines = 0;
  for (let ring = first; ring < end; ring += RECORD_BYTES) {
    if (!(linkOf(ring) & STARTS_RUN)) continue;
    const start = firstOfLine(ring);
    let record = start;
    do {
      const line = point;
      let isCut: bool;
      do {
        isCut = (linkOf(record) & BORDERS_HOLE) !== 0;
        record = take(record, point);
        point += 8;
      } while (!isCut && record !== start);
      if (!isCut) {
        store<u64>(point, load<u64>(start));
        point += 8;
      }
      if (point - line > 8) store<usize>(ends + 4 * lines++, (point - out) >> 2);
      else point = line;
    } while (record !== start);
  }
  return lines;
}
