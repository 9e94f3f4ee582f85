// Layers of one liquid are linked where their sides touch.
import { SIDES, type Layer } from './column.js';
import type { LiquidGrid } from './grid.js';

/** Adds the layers that are linked to one to a list. */
export function addLinks(grid: LiquidGrid, { column, fluid, bottom, top }: Layer, links: Layer[]): Layer[] {
  for (let side = 0; side < SIDES; side++) {
    for (let other = grid.neighbour(column, side).layerFrom(bottom); other && other.bottom < top; other = other.above)
      if (other.fluid === fluid) links.push(other);
  }
  return links;
}

/** Every layer of the body that a layer belongs to, nearest first. */
export function layersOf(grid: LiquidGrid, first: Layer): Layer[] {
  const [found, links] = [[first], [] as Layer[]];
  const stamp = (first.stamp = grid.newStamps());
  for (const layer of found) {
    links.length = 0;
    for (const other of addLinks(grid, layer, links)) {
      if (other.body !== first.body || other.stamp === stamp) continue;
      other.stamp = stamp;
      found.push(other);
    }
  }
  return found;
}

/** One of the searches that look for a split. */
interface Search {
  seen: Layer[];
  frontier: Layer[];
  /** The search that it has met and become part of. */
  mergedInto: Search | undefined;
}

/**
 * Searches a body from several layers in turn, until the searches have met or all but one have run out. So it costs as much as
 * the smaller parts, each of which goes to `splitOff`.
 */
export function findSplits(grid: LiquidGrid, seeds: readonly Layer[], splitOff: (part: Layer[]) => void): void {
  const { body } = seeds[0];
  const firstStamp = grid.newStamps(seeds.length);
  const searches = seeds.map((seed, n): Search => {
    seed.stamp = firstStamp + n;
    return { seen: [seed], frontier: [seed], mergedInto: undefined };
  });
  const [links, done] = [[] as Layer[], seeds.map(() => 0)];
  for (let open = seeds.length, n = 0; open > 1; n = (n + 1) % seeds.length) {
    const search = searches[n];
    if (search.mergedInto) continue;
    if (done[n] === search.frontier.length) {
      splitOff(search.seen);
      search.mergedInto = search;
      open--;
      continue;
    }
    links.length = 0;
    for (const other of addLinks(grid, search.frontier[done[n]++], links)) {
      if (other.body !== body) continue;
      if (other.stamp < firstStamp) {
        other.stamp = firstStamp + n;
        search.seen.push(other);
        search.frontier.push(other);
        continue;
      }
      let met = searches[other.stamp - firstStamp];
      while (met.mergedInto) met = met.mergedInto;
      if (met === search) continue;
      met.mergedInto = search;
      search.seen = search.seen.concat(met.seen);
      search.frontier = search.frontier.concat(met.frontier.slice(done[searches.indexOf(met)]));
      open--;
    }
  }
}
