// Where a ball fits, measured as a search asks, with a count of the measurements.
import { along, distance, length, perAxis, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import type { NearestRock } from '../physics/nearest-rock.js';
import { isInRock } from '../physics/raycast.js';
import type { BarredFluids } from './barred-fluids.js';

/** A point, with the metres that are known to be open all round it. */
export interface Place {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly clearance: number;
}

/** Metres. A place that proves less of a run clear than this is grazing, and counts as blocked. */
const SHORTEST_PIECE = 1 / 32;
/** Metres beyond the radius that a measurement along a run looks. Further ones cost more than they save. */
const RUN_REACH = 3;
/** Metres of room that an end is given when it is moved off the rock. */
const END_ROOM = 0.05;
const MOST_NUDGES = 12;

export const pointOf = ({ x, y, z }: Place): Vec3 => [x, y, z];

export const between = (a: Place, x: number, y: number, z: number): number =>
  Math.sqrt((a.x - x) * (a.x - x) + (a.y - y) * (a.y - y) + (a.z - z) * (a.z - z));

export class FreeSpace {
  work = 0;

  constructor(
    private readonly nearest: NearestRock,
    private readonly fluids: BarredFluids,
    readonly radius: number,
    private readonly budget: number,
  ) {}

  get isSpent(): boolean {
    return this.work >= this.budget;
  }

  /** Metres to rock or barred fluid, up to `reach`, and never overstated. In rock it is negative, down to `-depth`. */
  clearanceAt(x: number, y: number, z: number, reach: number, depth = 0): number {
    this.work++;
    if (isInRock(this.nearest.rock, x, y, z)) return depth > 0 ? -this.nearest.distance(x, y, z, depth, 0) : 0;
    return this.fluids.distance(x, y, z, this.nearest.distance(x, y, z, reach, this.radius + 2 * END_ROOM));
  }

  placeAt(x: number, y: number, z: number, reach = this.radius + RUN_REACH): Place {
    return { x, y, z, clearance: this.clearanceAt(x, y, z, reach) };
  }

  /** How far along any line the swimmer stays within the open ball around a place. */
  private cover({ clearance }: Place): number {
    return Math.sqrt(clearance * clearance - this.radius * this.radius);
  }

  /** Whether the swimmer can go straight from one place to another. It halves the run until open balls cover it. */
  isClear(a: Place, b: Place): boolean {
    const { radius } = this;
    if (a.clearance < radius || b.clearance < radius) return false;
    const span = between(a, b.x, b.y, b.z);
    const fromA = this.cover(a);
    const fromB = this.cover(b);
    const bare = span - fromA - fromB;
    if (bare <= 0) return true;
    if (Math.min(fromA, fromB) < SHORTEST_PIECE / 2 || this.isSpent) return false;
    const share = (fromA + bare / 2) / span;
    const reach = Math.min(radius + RUN_REACH, Math.sqrt(radius * radius + (bare * bare) / 4) + SHORTEST_PIECE);
    const middle = this.placeAt(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), a.z + share * (b.z - a.z), reach);
    return this.isClear(a, middle) && this.isClear(middle, b);
  }

  /** The point itself if the swimmer fits there; or, if it is open but too tight, a place near it that does. */
  fit(point: ReadonlyVec3): Place | undefined {
    const { radius } = this;
    let place = this.placeAt(...point);
    if (place.clearance > radius + END_ROOM / 10) return place;
    for (let nudge = 0; nudge < MOST_NUDGES && place.clearance > 0; nudge++) {
      const [here, step] = [pointOf(place), Math.min(place.clearance, END_ROOM)];
      const aside = (axis: number, way: number) =>
        this.placeAt(...perAxis((each) => here[each] + (each === axis ? way : 0))).clearance;
      const slope = perAxis((axis) => aside(axis, step) - aside(axis, -step));
      if (length(slope) < step / 100) return undefined;
      // No further than is known to be open, and so never through a wall.
      const move = Math.min(radius + END_ROOM - place.clearance, Math.max(place.clearance, END_ROOM));
      place = this.placeAt(...along(here, slope, move / length(slope)));
      if (distance(point, pointOf(place)) > 2 * radius + END_ROOM) return undefined;
      if (place.clearance > radius + END_ROOM / 2) return place;
    }
    return undefined;
  }
}
