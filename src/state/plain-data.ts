// Plain data is what the hash and saves can hold: JSON's values, undefined, NaN and infinities, typed arrays, Maps and Sets.
import { Decoder, Encoder, ExtData, type ExtensionCodecType } from '@msgpack/msgpack';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { InputError } from '../validation/parse.js';
import { murmurHash } from './murmur-hash.js';

/** A typed array's MessagePack extension type is its place here, so the order is part of the file format. */
export const TYPED_ARRAYS = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
];

/** The other extension types; docs/file-format.md describes them. Only `encodeExactly` writes those from 20 on. */
export const EXTENSIONS = {
  map: 16,
  set: 17,
  undefined: 18,
  withUndefined: 19,
  negativeZero: 20,
  jsonText: 21,
  sparse: 22,
  entries: 23,
  shared: 24,
  longArray: 25,
};

/** Levels of nesting in a component, resource or command. */
export const MAX_DEPTH = 128;

/** MessagePack has only null. Dropping a field that is undefined would move it among the keys once it is set. */
export const UNDEFINED = new ExtData(EXTENSIONS.undefined, new Uint8Array(0));

function markUndefined(container: object): ExtData | null {
  if (!(Array.isArray(container) ? container : Object.values(container)).includes(undefined)) return null;
  const mark = (part: unknown) => (part === undefined ? UNDEFINED : part);
  const marked = Array.isArray(container)
    ? Array.from(container, mark)
    : Object.fromEntries(Object.entries(container).map(([key, part]) => [key, mark(part)]));
  return new ExtData(EXTENSIONS.withUndefined, encodePlain(marked));
}

/** Processors differ in the bits of the NaNs that they compute, and a typed array keeps them. */
function withOneNaN(numbers: ArrayBufferView): ArrayBufferView {
  if (!(numbers instanceof Float32Array || numbers instanceof Float64Array) || !numbers.includes(NaN)) return numbers;
  return numbers.map((value) => (Number.isNaN(value) ? NaN : value));
}

export function bytesOf(numbers: ArrayBufferView): Uint8Array {
  const { buffer, byteOffset, byteLength } = withOneNaN(numbers);
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function tryToEncode(value: unknown): ExtData | null {
  if (typeof value !== 'object') return null;
  if (value instanceof ExtData) return value;
  if (Array.isArray(value)) return markUndefined(value);
  if (value instanceof Map) return new ExtData(EXTENSIONS.map, encodePlain([...value]));
  if (value instanceof Set) return new ExtData(EXTENSIONS.set, encodePlain([...value]));
  const prototype = Object.getPrototypeOf(value) as { constructor: { name: string } } | null;
  const kind = prototype?.constructor.name ?? 'Object';
  if (kind === 'Object') return markUndefined(value!);
  const type = TYPED_ARRAYS.findIndex((array) => value instanceof array);
  if (type < 0) throw new InputError(`it holds a ${kind}`);
  return new ExtData(type, bytesOf(value as ArrayBufferView));
}

/** The first of each shared object, and the bytes that it took. */
type Shared = Map<unknown, { value: unknown; length: number }>;

/** Gives the next of the arrays that `encodeExactly` set aside. */
export type TakeArray = (byteLength: number) => ArrayBuffer;

interface Context {
  readonly shared: Shared;
  readonly takeArray?: TakeArray;
}

/** A shared object is written in full each time. Holding the lengths equal keeps a forged file from outgrowing itself. */
function share([id, value]: unknown[], length: number, shared: Shared): unknown {
  const first = shared.get(id) ?? { value, length };
  if (first.length !== length) throw new InputError('two copies of one object differ');
  shared.set(id, first);
  return first.value;
}

function withHoles([list, holes]: [unknown[], number[]]): unknown[] {
  for (const hole of holes) Reflect.deleteProperty(list, hole);
  return list;
}

function decodeExtension(bytes: Uint8Array, type: number, context: Context): unknown {
  if (type in TYPED_ARRAYS) return new TYPED_ARRAYS[type](new Uint8Array(bytes).buffer);
  if (type === EXTENSIONS.undefined) return undefined;
  if (type === EXTENSIONS.negativeZero) return -0;
  const content = <Content>() => decode(bytes, context) as Content;
  if (type === EXTENSIONS.withUndefined) return content();
  if (type === EXTENSIONS.map) return new Map(content<[unknown, unknown][]>());
  if (type === EXTENSIONS.set) return new Set(content<unknown[]>());
  if (type === EXTENSIONS.jsonText) return JSON.parse(content());
  if (type === EXTENSIONS.sparse) return withHoles(content());
  if (type === EXTENSIONS.entries) return Object.fromEntries(content<[string, unknown][]>());
  if (type === EXTENSIONS.shared) return share(content(), bytes.length, context.shared);
  if (type === EXTENSIONS.longArray && context.takeArray) {
    const [arrayType, byteLength] = content<number[]>();
    return new TYPED_ARRAYS[arrayType](context.takeArray(byteLength));
  }
  throw new InputError(`unknown kind of value ${type}`);
}

const extensionCodec: ExtensionCodecType<Context> = { tryToEncode, decode: decodeExtension };
// A file nests its content a few levels deeper.
const encoder = new Encoder<Context>({ extensionCodec, context: { shared: new Map() }, maxDepth: 2 * MAX_DEPTH });

/** By value, as the hash wants it: -0 is 0, a hole is undefined, and an object held twice is two. */
export const encodePlain = (value: unknown): Uint8Array => encoder.encode(value);

/** No list can be longer than the bytes that hold it, so a forged length cannot reserve more than the input. */
function decode(bytes: Uint8Array, context: Context): unknown {
  const { length } = bytes;
  return new Decoder({ extensionCodec, context, maxArrayLength: length, maxMapLength: length }).decode(bytes);
}

export const decodePlain = (bytes: Uint8Array, takeArray?: TakeArray): unknown =>
  decode(bytes, { shared: new Map(), takeArray });

/** 128 bits, as hex, for comparing states. */
export const hashState = (value: unknown): string => bytesToHex(murmurHash(encodePlain(value)));

/** 128 bits of SHA-256, as hex. Links and saves hold these, so it must never change. */
export const hashPlain = (value: unknown): string => bytesToHex(sha256(encodePlain(value)).subarray(0, 16));
