import { between, type FreeSpace, type Place } from './free-space.js';

/** Metres between the points at which a second pass may cut a corner. */
const CUT_SPACING = 6;

/** Keeps only the places at which the way must turn. Strides grow while the run is clear, and then halve. */
function pullTight(space: FreeSpace, places: readonly Place[]): Place[] {
  const kept = [places[0]];
  for (let from = 0, last = places.length - 1; from < last;) {
    let [seen, hidden] = [from + 1, last + 1];
    while (seen + 1 < hidden) {
      const next = hidden > last ? Math.min(last, from + 4 * (seen - from)) : (seen + hidden) >> 1;
      if (space.isClear(places[from], places[next])) seen = next;
      else hidden = next;
    }
    kept.push(places[(from = seen)]);
  }
  return kept;
}

function divide(space: FreeSpace, places: readonly Place[]): Place[] {
  return places.flatMap((a, n) => {
    const b = places[n + 1] ?? a;
    const pieces = space.isSpent ? 1 : Math.max(1, Math.ceil(between(a, b.x, b.y, b.z) / CUT_SPACING));
    const at = (share: number) =>
      space.placeAt(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), a.z + share * (b.z - a.z));
    return Array.from({ length: pieces }, (_, piece) => (piece === 0 ? a : at(piece / pieces)));
  });
}

/** A shorter way with fewer turns, pulled tight from each end in turn. It stays clear even if the budget runs out. */
export function straighten(space: FreeSpace, places: readonly Place[]): Place[] {
  const once = pullTight(space, places);
  return once.length <= 2 ? once : pullTight(space, divide(space, once).reverse()).reverse();
}
