import type { ReadonlyVec3, Vec3 } from '../math/vector.js';
import { finish } from '../state/steps.js';
import { SIDE_X, SIDE_Z, SIDES } from './column.js';
import type { LiquidField, Rock } from './field.js';
import { isAmbient, UNITS, type Fluid } from './kinds.js';

/** Metres searched from a site for a floor, or for a roof. */
const SEARCH_DEPTH = 48;
/** A basin of fewer cells is skipped for the one that it spills into, up to MAX_SPILLS times. */
const SMALLEST_BASIN = 24;
const MAX_SPILLS = 12;
/** Units in a basin's top cells: under half, since the rock's true rim may be as low as their centres. */
const TOP_FILL = 115;
/** A search pauses after this many cells, which seldom reach more than one new brick of rock. */
const CELLS_PER_PAUSE = 16;

/** Finds the first open cell against rock, going down (-1) or up (1) from a site. It yields at each cell. */
export function* findRestingCell(rock: Rock, [x, y, z]: ReadonlyVec3, way: number): Generator<void, Vec3 | undefined> {
  for (let at = y; Math.abs(at - y) < SEARCH_DEPTH; at += way) {
    yield;
    if (rock.sample(x, at, z) < 0 && rock.sample(x, at + way, z) >= 0) return [x, at, z];
  }
  return undefined;
}

/** The same before any edit. Most sites have none, and one line of samples shows that for far less than its bricks. */
function findNaturalRestingCell(rock: Rock, [x, y, z]: ReadonlyVec3, way: number): Vec3 | undefined {
  const points = new Int32Array(3 * (SEARCH_DEPTH + 1));
  for (let n = 0; n <= SEARCH_DEPTH; n++) points.set([x, y + way * n, z], 3 * n);
  const samples = rock.sampleUnedited(points);
  for (let n = 0; n < SEARCH_DEPTH; n++) if (samples[n] < 0 && samples[n + 1] >= 0) return [x, y + way * n, z];
  return undefined;
}

/** Gives the open cells that are connected to one, a cell a call. Those furthest along `way` come first. */
function createFlood(rock: Rock, start: ReadonlyVec3, way: number): () => Vec3 | undefined {
  const levels = new Map<number, { seen: Set<number>; queue: Vec3[]; taken: number }>();
  const levelAt = (y: number) => levels.get(y) ?? levels.set(y, { seen: new Set(), queue: [], taken: 0 }).get(y)!;
  let [deepest, waiting] = [start[1], 0];

  function offer(level: ReturnType<typeof levelAt>, x: number, y: number, z: number): void {
    // No basin is 32,768 cells across.
    const key = ((x & 0x7fff) << 15) | (z & 0x7fff);
    if (level.seen.size === level.seen.add(key).size || rock.sample(x, y, z) >= 0) return;
    level.queue.push([x, y, z]);
    waiting++;
  }

  offer(levelAt(deepest), ...start);
  return () => {
    if (waiting === 0) return undefined;
    let level = levelAt(deepest);
    while (level.taken === level.queue.length) level = levelAt((deepest -= way));
    const cell = level.queue[level.taken++];
    const [x, y, z] = cell;
    waiting--;
    for (let side = 0; side < SIDES; side++) offer(level, x + SIDE_X[side], y, z + SIDE_Z[side]);
    offer(levelAt(y - way), x, y - way, z);
    offer(levelAt((deepest += way)), x, y + way, z);
    return cell;
  };
}

const settlingDirection = (field: LiquidField, fluid: Fluid, [, y]: ReadonlyVec3): number =>
  fluid.density > field.ambientAt(y * UNITS).density ? -1 : 1;

/**
 * Flood-fills the hollow under a site, or for a light liquid the dome above it, and returns the whole levels that fit
 * in `maxCells`. It changes nothing, and yields often, so that a prefetch can spread it over frames.
 */
export function* searchBasin(
  field: LiquidField,
  fluid: Fluid,
  site: ReadonlyVec3,
  maxCells: number,
): Generator<void, Vec3[]> {
  const { rock } = field;
  const way = settlingDirection(field, fluid, site);
  let from = findNaturalRestingCell(rock, site, way);
  for (let spills = 0; from && spills <= MAX_SPILLS; spills++) {
    const start: Vec3 | undefined = yield* findRestingCell(rock, from, way);
    if (!start) break;
    const cells: Vec3[] = [];
    let [level, complete] = [start[1], 0];
    const nextCell = createFlood(rock, start, way);
    from = undefined;
    for (let cell = nextCell(); cell; cell = nextCell()) {
      if (cells.length % CELLS_PER_PAUSE === 0) yield;
      // Moves on only to a deeper hollow, or two small ones side by side would pass the search back and forth.
      if (way * (cell[1] - start[1]) > 0 && complete < SMALLEST_BASIN) {
        from = cell;
        break;
      }
      if (way * (cell[1] - level) < 0) [level, complete] = [cell[1], cells.length];
      if (cells.push(cell) > maxCells) break;
    }
    if (complete >= SMALLEST_BASIN) return cells.slice(0, complete);
  }
  return [];
}

/** Fills what `searchBasin` finds with liquid at rest, and gives whether it found anything. */
export function fillBasin(field: LiquidField, fluid: Fluid, site: ReadonlyVec3, maxCells: number): boolean {
  const way = settlingDirection(field, fluid, site);
  const cells = finish(searchBasin(field, fluid, site, maxCells));
  const surface = way * cells.reduce((least, [, y]) => Math.min(least, way * y), Infinity);
  cells.sort((a, b) => a[0] - b[0] || a[2] - b[2] || a[1] - b[1]);
  for (let first = 0, last = 0; first < cells.length; first = ++last) {
    const [x, low, z] = cells[first];
    const isNextAbove = (next?: Vec3) => next?.[0] === x && next[2] === z && next[1] === cells[last][1] + 1;
    while (isNextAbove(cells[last + 1])) last++;
    const high = cells[last][1];
    const from = low * UNITS + (way > 0 && low === surface ? UNITS - TOP_FILL : 0);
    const to = high * UNITS + (way < 0 && high === surface ? TOP_FILL : UNITS);
    const column = field.columnAt(x, z);
    for (const { fluid: present, bottom, top } of field.runsIn(column, from, to)) {
      if (!isAmbient(present)) continue;
      field.replace(column, bottom, top, fluid, false);
      field.tallies[fluid.index].added += top - bottom;
    }
  }
  return cells.length > 0;
}
