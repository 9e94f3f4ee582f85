import * as z from 'zod/mini';

export const named = z.string({ error: 'a name' }).check(z.minLength(1, { error: 'a name' }));

const isRange = (value: unknown): value is readonly [number, number] =>
  Array.isArray(value) && value.length === 2 && value.every((end) => typeof end === 'number') && value[0] <= value[1];

/** Either end may be infinite. */
export const depthRange = z.custom<readonly [number, number]>(isRange, {
  error: 'two depths in metres, the lesser first',
});

export const sizeRange = z.custom<readonly [number, number]>(
  (value) => isRange(value) && value[0] > 0 && value[1] <= 64,
  {
    error: 'two sizes above 0 and at most 64 m, the lesser first',
  },
);

export const isWithin = (depth: number, [from, to]: readonly [number, number]): boolean => depth >= from && depth < to;

/** From `#RRGGBB` to 0xRRGGBB. */
export const colourNumber = (colour: string): number => parseInt(colour.slice(1), 16);
