// Steering is nearly all that crosses the wire, so it has a form of its own: a byte that says which controls change,
// then a signed byte for each.
import { InputError } from '../validation/parse.js';

export const CONTROL = 'control';

const NAMES = ['throttle', 'yaw', 'pitch', 'lift', 'drill', 'deposit'] as const;
export const BUTTONS = ['drill', 'deposit'] as const;
/** Each way along an axis. */
const STEPS = 64;

export type Held = Partial<Record<(typeof NAMES)[number], number | boolean>>;

const isButton = (name: string): boolean => (BUTTONS as readonly string[]).includes(name);
const namesIn = (held: Held) => NAMES.filter((name) => held[name] !== undefined);

export function packControls(held: Held): Int8Array<ArrayBuffer> {
  const names = namesIn(held);
  const mask = names.reduce((bits, name) => bits | (1 << NAMES.indexOf(name)), 0);
  return Int8Array.of(mask, ...names.map((name) => Math.round(Number(held[name]) * STEPS)));
}

export function unpackControls(packed: Int8Array): Held {
  const [mask, ...values] = packed;
  const names = NAMES.filter((_, bit) => mask & (1 << bit));
  if (mask >> NAMES.length !== 0 || values.length !== names.length || values.some((value) => Math.abs(value) > STEPS))
    throw new InputError('its controls are damaged');
  return Object.fromEntries(names.map((name, n) => [name, isButton(name) ? values[n] > 0 : values[n] / STEPS]));
}

/** Undefined unless unpacking gives back just this input, in its order, as it must for the hash of a queue. */
export function packExactly(input: unknown): Int8Array<ArrayBuffer> | undefined {
  if (typeof input !== 'object' || input === null) return undefined;
  const packed = packControls(input);
  if (packed.some((value) => Math.abs(value) > STEPS)) return undefined;
  const [given, back] = [input, unpackControls(packed)].map((held): unknown[] => Object.entries(held).flat());
  return given.length === back.length && given.every((part, n) => Object.is(part, back[n])) ? packed : undefined;
}
