// A stream costs in proportion to its drops. So the more of a liquid is falling, the larger are the slugs in which it goes
// over each brink, as roll waves do in a real torrent. A light stream keeps its fine drops.
import { thickness } from './column.js';
import type { LiquidField } from './field.js';
import { isFrozen } from './freezing.js';
import { STEPS_PER_SECOND } from './kinds.js';

/** A slug is what is falling, divided by this. */
const SLUGS_IN_FLIGHT = 96;
/** Units. Anything less would be no larger than an ordinary drop. */
const SMALLEST_SLUG = 48;

/** Units, for each of the field's fluids: at most a second's flow, and 0 while little is falling. */
export function slugSizes(field: LiquidField): number[] {
  const largest = field.fluids.map(({ flow }) => flow * STEPS_PER_SECOND);
  const falling = largest.map(() => 0);
  for (const column of field.awake) {
    for (let layer = column.lowest; layer; layer = layer.above) {
      const { index } = layer.fluid;
      // Frozen liquid may be awake or asleep, which must change nothing.
      if (layer.drift > 0 && (column.isDriven || !isFrozen(field, column, layer.bottom)))
        falling[index] += Math.min(thickness(layer), largest[index]);
    }
  }
  return falling.map((units, index) => {
    const slug = Math.min(largest[index], Math.floor(units / SLUGS_IN_FLIGHT));
    return slug < SMALLEST_SLUG ? 0 : slug;
  });
}
