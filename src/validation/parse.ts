import type * as z from 'zod/mini';

/** Input that Hadal refuses. The message names the place, what was found and what was expected. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A value as an error message shows it. */
export function describe(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  if (Array.isArray(value)) {
    const isShort = value.length <= 6 && !value.some(Array.isArray);
    return isShort ? `[${value.map(describe).join(', ')}]` : `a list of ${value.length}`;
  }
  // eslint-disable-next-line @typescript-eslint/no-base-to-string -- objects take the other branch
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** For checks too hot or too particular for a schema. */
export function refuse(place: string, field: string, found: unknown, expected: string): never {
  throw new InputError(`${place}: ${field} is ${describe(found)}; expected ${expected}`);
}

export function parse<Schema extends z.ZodMiniType>(place: string, schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new InputError(`${place}: ${result.error.message}`);
}
