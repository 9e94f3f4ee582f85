// Iteration passes a heavy load through a light body very slowly, so a pebble under a boulder would be crushed into the floor,
// and a light link in a chain would stretch. For its contacts in one step, such a body counts as heavier than it is.
import { CONTACT_LENGTH } from '../simd/layout.js';
import { TOUCHING, type Rigid } from './rigid.js';

/** Two things, and where their contacts are in the list. Without `b`, the second is the rock or a fixed point. */
export interface Touch {
  a: Rigid;
  b: Rigid | undefined;
  first: number;
  end: number;
  /** A line has no friction or bounce, and strikes nothing. */
  isLine: boolean;
}

/** A body counts as at least this share of the mass that it bears. */
const LEAST_SHARE = 0.25;
/** Lighter loads than this many times its mass are no trouble. */
const HEAVY = 8;
/** Metres a second. A body that is this much faster than its load is striking it, with only the mass that it has. */
const STRIKING = 1;
/** Of a contact's normal, where one body lies on another. */
const UPWARD = 0.5;

/** The pairs in which the first may bear the second: ends of a taut line, either way round, or one under another. */
function findBearers(touches: readonly Touch[], contacts: Float64Array): [Rigid | undefined, Rigid][] {
  return touches.flatMap(({ a, b, first, isLine }): [Rigid | undefined, Rigid][] => {
    const [upward, gap] = [contacts[CONTACT_LENGTH * first + 4], contacts[CONTACT_LENGTH * first + 6]];
    if (isLine && gap > TOUCHING + a.travel) return [];
    if (!b) return [[undefined, a]];
    const pairs: [Rigid, Rigid][] = [];
    if (isLine || upward > UPWARD) pairs.push([b, a]);
    if (isLine || upward < -UPWARD) pairs.push([a, b]);
    return pairs;
  });
}

/** Sets each body's `lightness`. Only one that is itself borne, by way of others or not, can bear. */
export function weighBearers(
  bodies: readonly Rigid[],
  touches: readonly Touch[],
  count: number,
  contacts: Float64Array,
): void {
  let [least, most] = [Infinity, 0];
  for (const body of bodies) {
    body.lightness = 1;
    least = Math.min(least, body.inverseMass);
    most = Math.max(most, body.inverseMass);
  }
  if (most <= HEAVY * least) return;

  const loads = new Map<Rigid | undefined, Rigid[]>();
  for (const [bearer, load] of findBearers(touches.slice(0, count), contacts))
    if (!loads.get(bearer)?.push(load)) loads.set(bearer, [load]);
  // Steps from the ground, in order of that.
  const depths = new Map<Rigid | undefined, number>([[undefined, 0]]);
  for (const [bearer, depth] of depths)
    for (const load of loads.get(bearer) ?? []) if (!depths.has(load)) depths.set(load, depth + 1);
  for (const [bearer, depth] of [...depths].reverse()) {
    if (!bearer || bearer.isHull) continue;
    for (const load of loads.get(bearer) ?? []) {
      const ratio = (load.lightness * load.inverseMass) / bearer.inverseMass;
      const isBorne = depths.get(load)! > depth || (depths.get(load) === depth && !loads.get(load)?.includes(bearer));
      if (isBorne && bearer.sweepSpeed < load.sweepSpeed + STRIKING)
        bearer.lightness = Math.min(bearer.lightness, ratio / LEAST_SHARE);
    }
  }
}
