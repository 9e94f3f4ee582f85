import * as z from 'zod/mini';
import { numberIn, oneOf, withDefault } from '../validation/fields.js';

/** What lives in a world by nature. */
export const lifeSchema = z.strictObject({
  /** Wild shoals, as a multiple of the usual number. */
  fish: withDefault(numberIn(0, 4), 1),
  /** What grows on the rock. `ocean` follows the zones of that preset. */
  plants: withDefault(oneOf(['none', 'reef', 'kelp', 'glow', 'ocean']), 'none'),
});

export type Life = z.output<typeof lifeSchema>;
