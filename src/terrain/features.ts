import * as z from 'zod/mini';
import { boxAround, forEachCell } from '../math/box.js';
import { scramble, scrambleCell } from '../math/random.js';
import { distance, perAxis, type ReadonlyVec3 } from '../math/vector.js';
import { coordinate, numberIn, oneOf, position, withDefault } from '../validation/fields.js';

/** Where a feature occurs: at fixed places, or scattered one to each square of `spacing` metres between two heights. */
export const placement = {
  at: withDefault(z.array(position), []),
  spacing: z.optional(numberIn(32, 1e6)),
  heights: withDefault(z.tuple([coordinate, coordinate]), [0, 0]),
};

type Placement = z.output<z.ZodMiniObject<typeof placement>>;

/** Liquid that is there by nature. */
export const featureSchema = z.strictObject({
  /** A pool fills the hollow under its site, or for a light liquid the dome above. A vent pours until it is spent. */
  type: oneOf(['pool', 'vent']),
  liquid: z.string(),
  /** Cubic metres at most. */
  volume: withDefault(numberIn(1, 20_000), 1500),
  ...placement,
});

/** The places within `reach` of a point, in a fixed order. `salt` tells one feature's from another's. */
export function placesNear(
  { at, spacing, heights: [low, high] }: Placement,
  salt: number,
  point: ReadonlyVec3,
  reach: number,
): ReadonlyVec3[] {
  const sites = at.filter((site) => distance(site, point) <= reach);
  if (spacing) {
    const { min, max } = boxAround(point, reach);
    forEachCell({ min: [min[0], 0, min[2]], max: [max[0], 0, max[2]] }, spacing, (x, _y, z) => {
      const share = (n: number) => (scramble(scrambleCell(x, salt, z) + n) >>> 0) / 0x100000000;
      const site: ReadonlyVec3 = [(x + share(0)) * spacing, low + share(1) * (high - low), (z + share(2)) * spacing];
      // What is placed by design is not built over.
      if (distance(site, point) <= reach && at.every((fixed) => distance(fixed, site) > spacing / 2)) sites.push(site);
    });
  }
  return sites;
}

export const siteAt = (place: ReadonlyVec3): ReadonlyVec3 => perAxis((axis) => Math.round(place[axis]) + 0);

/** The same places, rounded to whole metres. */
export const sitesNear = (...query: Parameters<typeof placesNear>): ReadonlyVec3[] => placesNear(...query).map(siteAt);
