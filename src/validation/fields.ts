// Schemas whose error text completes "expected ...". They abort, so that no later rule computes with a bad number.
import * as z from 'zod/mini';
import type { ReadonlyVec3 } from '../math/vector.js';

/** How far the world reaches from the origin along each axis, in metres. */
export const WORLD_REACH = 10_000_000;

/** Both ends are included. NaN is refused. */
export function numberIn(min: number, max: number) {
  const error = `a number from ${min} to ${max}`;
  return z.number({ error }).check(z.gte(min, { error, abort: true }), z.lte(max, { error, abort: true }));
}

/** Both ends are included. A fraction is refused, not rounded. */
export function wholeNumberIn(min: number, max: number) {
  const error = `a whole number from ${min} to ${max}`;
  return z.int({ error }).check(z.gte(min, { error, abort: true }), z.lte(max, { error, abort: true }));
}

/** Above 0, and at most `max`. */
export function positiveUpTo(max: number) {
  const error = `a number above 0 and at most ${max}`;
  return z.number({ error }).check(z.gt(0, { error, abort: true }), z.lte(max, { error, abort: true }));
}

/** One of these strings. An error lists them. */
export const oneOf = <const Names extends readonly string[]>(names: Names) => z.enum(names);

/** `true` or `false`, and nothing that merely converts to one. */
export const flag = z.boolean({ error: 'true or false' });

/** Any function. It is not plain data, so it is for definitions and never for a command. */
export const callable = z.custom((value) => typeof value === 'function', { error: 'a function' });

const colourError = { error: 'a colour such as "#2970C0"' };
/** `#RRGGBB`, in either case. */
export const colour = z.string(colourError).check(z.regex(/^#[0-9a-fA-F]{6}$/, colourError));

/** `[x, y, z]`, each of which `item` checks. */
export const triple = (item: z.ZodMiniType<number, number>) =>
  z.tuple([item, item, item], { error: 'three numbers, [x, y, z]' }) as z.ZodMiniType<ReadonlyVec3, ReadonlyVec3>;

/** Metres along one axis, within the world's 10,000 km. */
export const coordinate = numberIn(-WORLD_REACH, WORLD_REACH);
/** `[x, y, z]` within the world. */
export const position = triple(coordinate);

/** Any vector but zero. It is not normalised. */
export const direction = position.check(
  z.refine((parts) => parts.some((part) => Math.abs(part) > 1e-100), { error: 'a direction other than [0, 0, 0]' }),
);

/** `withDefault(schema, value)` makes a field optional, and gives it that value when it is left out. */
export const withDefault = z._default;

/** A `Uint8Array`, which a Node `Buffer` is too. */
export const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array, { error: 'bytes' });
