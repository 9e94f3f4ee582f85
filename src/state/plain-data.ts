// Plain data is what the hash and saves can hold: JSON's values, undefined, NaN and infinities, typed arrays, Maps and Sets.
import { Decoder, Encoder, ExtData, type ExtensionCodecType } from '@msgpack/msgpack';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { InputError, messageOf } from '../validation/parse.js';

/** A typed array's MessagePack extension type is its place here, so the order is part of the file format. */
const TYPED_ARRAYS = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
];
const MAP = 16;
const SET = 17;
/** MessagePack has only null. Dropping a field that is undefined would move it among the keys once it is set. */
const UNDEFINED = new ExtData(18, new Uint8Array(0));
const WITH_UNDEFINED = 19;

function markUndefined(container: object): ExtData | null {
  if (!(Array.isArray(container) ? container : Object.values(container)).includes(undefined)) return null;
  const mark = (part: unknown) => (part === undefined ? UNDEFINED : part);
  const marked = Array.isArray(container)
    ? Array.from(container, mark)
    : Object.fromEntries(Object.entries(container).map(([key, part]) => [key, mark(part)]));
  return new ExtData(WITH_UNDEFINED, encodePlain(marked));
}

const extensionCodec: ExtensionCodecType<undefined> = {
  tryToEncode(value) {
    if (typeof value !== 'object') return null;
    if (value === UNDEFINED) return UNDEFINED;
    if (Array.isArray(value)) return markUndefined(value);
    if (value instanceof Map) return new ExtData(MAP, encodePlain([...value]));
    if (value instanceof Set) return new ExtData(SET, encodePlain([...value]));
    const prototype = Object.getPrototypeOf(value) as { constructor: { name: string } } | null;
    const kind = prototype?.constructor.name ?? 'Object';
    if (kind === 'Object') return markUndefined(value!);
    const type = TYPED_ARRAYS.findIndex((array) => value instanceof array);
    if (type < 0) throw new InputError(`it holds a ${kind}`);
    const { buffer, byteOffset, byteLength } = value as ArrayBufferView;
    return new ExtData(type, new Uint8Array(buffer, byteOffset, byteLength));
  },
  decode(bytes, type) {
    if (type === UNDEFINED.type) return undefined;
    if (type === WITH_UNDEFINED) return decodePlain(bytes);
    if (type === MAP) return new Map(decodePlain(bytes) as [unknown, unknown][]);
    if (type === SET) return new Set(decodePlain(bytes) as unknown[]);
    if (!(type in TYPED_ARRAYS)) throw new InputError(`unknown kind of value ${type}`);
    return new TYPED_ARRAYS[type](new Uint8Array(bytes).buffer);
  },
};

const encoder = new Encoder({ extensionCodec });

export const encodePlain = (value: unknown): Uint8Array => encoder.encode(value);

/** No list can be longer than the bytes that hold it, so a forged length cannot reserve more than the input. */
export const decodePlain = (bytes: Uint8Array): unknown =>
  new Decoder({ extensionCodec, maxArrayLength: bytes.length, maxMapLength: bytes.length }).decode(bytes);

/** A copy that is exactly what a save would give back. `owner` is named if the value is not plain data. */
export function clonePlain<Value>(value: Value, owner: string): Value {
  try {
    return decodePlain(encodePlain(value)) as Value;
  } catch (cause) {
    const expected = 'numbers, strings, booleans, plain objects, arrays, typed arrays, Maps and Sets';
    throw new InputError(`${owner} cannot be saved: ${messageOf(cause)}; expected only ${expected}`, { cause });
  }
}

/** 128 bits of SHA-256, as hex. */
export const hashBytes = (bytes: Uint8Array): string => bytesToHex(sha256(bytes).subarray(0, 16));
export const hashPlain = (value: unknown): string => hashBytes(encodePlain(value));
