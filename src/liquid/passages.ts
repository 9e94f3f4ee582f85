// The way to a breach along a tunnel that bends. It depends on the rock alone, so it is kept until the rock changes.
import FlatQueue from 'flatqueue';
import { along, distance, normalize, perAxis, subtract, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import type { SampleReader } from './working-tile.js';

/** Metres between the points that are searched. */
const SPACING = 2;
/** Points that one search may visit: several times what 128 m of a submarine's tunnel has. */
const MOST_POINTS = 2048;
/** Metres. A place with no walls this near is open water. */
const WIDEST = 12;
/** Metres: the longest straight leg of a passage. */
const LONGEST_LEG = 24;
const MOST_KEPT = 4096;

const AXES: readonly ReadonlyVec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

const CUBE_CORNERS = Array.from({ length: 8 }, (_, bits) => perAxis((axis) => ((bits >> axis) & 1 ? 1 : -1)));

export interface Passage {
  /** The ends of its straight legs, up to the breach but without it. The first is near the point that was asked about. */
  readonly corners: readonly ReadonlyVec3[];
  /** A unit vector along the first leg. */
  readonly heading: Vec3;
  readonly metres: number;
}

/** Whether no rock lies between two points. The points themselves are not looked at. */
export function isInSight(rock: SampleReader, [x, y, z]: ReadonlyVec3, to: ReadonlyVec3): boolean {
  const [dx, dy, dz] = [to[0] - x, to[1] - y, to[2] - z];
  const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dz)));
  for (let n = 1; n < steps; n++) {
    const share = n / steps;
    if (rock.sample(Math.round(x + share * dx), Math.round(y + share * dy), Math.round(z + share * dz)) >= 0)
      return false;
  }
  return true;
}

/** Whether there is a wall along most diagonals. A tunnel leaves at most two clear, and a seabed four. */
const isInTunnel = (rock: SampleReader, at: ReadonlyVec3): boolean =>
  CUBE_CORNERS.filter((corner) => isInSight(rock, at, along(at, corner, WIDEST))).length <= 2;

interface Step {
  readonly at: ReadonlyVec3;
  readonly metres: number;
  readonly previous?: Step;
}

/** Yields the points that can be reached from one, lowest `rank` first, and none whose rank is Infinity. */
function* search(rock: SampleReader, start: ReadonlyVec3, rank: (step: Step) => number): Generator<Step, void> {
  const keyOf = ([x, y, z]: ReadonlyVec3) => ((x - start[0]) * 0x4000 + y - start[1]) * 0x4000 + z - start[2];
  const [queue, seen] = [new FlatQueue<Step>(), new Set([0])];
  for (let previous: Step | undefined = { at: start, metres: 0 }; previous; previous = queue.pop()) {
    yield previous;
    for (let side = 0; side < 2 * AXES.length; side++) {
      const at = along(previous.at, AXES[side >> 1], side & 1 ? SPACING : -SPACING);
      if (seen.has(keyOf(at)) || rock.sample(...at) >= 0 || !isInSight(rock, previous.at, at)) continue;
      seen.add(keyOf(at));
      const step = { at, metres: previous.metres + SPACING, previous };
      if (rank(step) < Infinity) queue.push(step, rank(step));
    }
  }
}

/** From the start to a point that is near the breach and sees it. */
function routeTo(rock: SampleReader, start: ReadonlyVec3, breach: ReadonlyVec3): ReadonlyVec3[] | undefined {
  let visited = 0;
  for (const step of search(rock, start, ({ at, metres }) => metres + 2 * distance(at, breach))) {
    if (++visited > MOST_POINTS) break;
    if (distance(step.at, breach) > 2 * SPACING || !isInSight(rock, step.at, breach)) continue;
    const route = [];
    for (let each: Step | undefined = step; each; each = each.previous) route.push(each.at);
    return route.reverse();
  }
  return undefined;
}

/** Whether the tunnel comes to an end on the side of `start` that is away from `toward`. Then nothing flows there. */
function isBlind(rock: SampleReader, start: ReadonlyVec3, toward: ReadonlyVec3): boolean {
  const plug = distance(start, toward) - SPACING;
  let visited = 0;
  for (const { at } of search(rock, start, ({ at }) => (distance(at, toward) < plug ? Infinity : -distance(at, start))))
    if (++visited > MOST_POINTS || !isInTunnel(rock, at)) return false;
  return true;
}

function findPassage(rock: SampleReader, start: ReadonlyVec3, breach: ReadonlyVec3): Passage | undefined {
  const route = distance(start, breach) > 0 && isInTunnel(rock, start) && routeTo(rock, start, breach);
  // Open water on the way feeds the breach by itself.
  if (!route || route.some((at) => distance(at, breach) > WIDEST && !isInTunnel(rock, at))) return undefined;
  route.push(breach);
  if (isBlind(rock, start, route.at(WIDEST / SPACING) ?? breach)) return undefined;
  const corners = [start];
  let metres = 0;
  for (let from = start; from !== breach; corners.push(from)) {
    const to = route.findLast((at) => distance(from, at) <= LONGEST_LEG && isInSight(rock, from, at))!;
    metres += distance(from, to);
    from = to;
  }
  return { corners: corners.slice(0, -1), heading: normalize(subtract(corners[1], start)), metres };
}

export class Passages {
  private readonly known = new Map<string, Passage | undefined>();

  constructor(private readonly rock: SampleReader) {}

  /** Undefined unless a tunnel leads all the way from a point to a breach, and is open at its other end. */
  between(point: ReadonlyVec3, breach: ReadonlyVec3): Passage | undefined {
    const { rock, known } = this;
    const middle = perAxis((axis) => SPACING * (Math.floor(point[axis] / SPACING) + 0.5));
    const start = CUBE_CORNERS.map((corner) => along(middle, corner, SPACING / 2))
      .sort((a, b) => distance(a, point) - distance(b, point))
      .find((corner) => rock.sample(...corner) < 0 && isInSight(rock, point, corner));
    if (!start) return undefined;
    const end = perAxis((axis) => Math.round(breach[axis]));
    const key = [start, end].join();
    if (known.size >= MOST_KEPT) this.forget();
    if (!known.has(key)) known.set(key, findPassage(rock, start, end));
    return known.get(key);
  }

  /** Call it when the rock has changed. */
  forget(): void {
    this.known.clear();
  }
}
