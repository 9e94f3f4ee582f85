// MessagePack alone would lose -0, holes in arrays, lone surrogates, and that two places hold one object.
import { ExtData } from '@msgpack/msgpack';
import { bytesOf, encodePlain, EXTENSIONS, TYPED_ARRAYS, UNDEFINED } from './plain-data.js';

const NEGATIVE_ZERO = new ExtData(EXTENSIONS.negativeZero, new Uint8Array(0));

/** UTF-8 has no lone surrogates, and its decoder drops a byte-order mark at the start. */
const isAwkward = (text: string): boolean => !text.isWellFormed() || text.startsWith('\uFEFF');
/** The decoder refuses the key __proto__. */
const isAwkwardKey = (key: string): boolean => key === '__proto__' || isAwkward(key);

const wrap = (type: number, content: unknown): ExtData => new ExtData(type, encodePlain(content));

/** Deflate is slow on 32- and 64-bit numbers and on large maps of heights, and gains little unless they repeat. */
const isLongArray = (numbers: Int32Array | Uint16Array): boolean =>
  numbers instanceof Uint16Array
    ? numbers.byteLength >= 1 << 19
    : numbers.BYTES_PER_ELEMENT >= 4 && numbers.byteLength >= 1 << 16;

/** The last word is padded with zeros. */
function wordsOf(bytes: Uint8Array): Int32Array {
  const { buffer, byteOffset, length } = bytes;
  if (byteOffset % 4 === 0 && length % 4 === 0) return new Int32Array(buffer, byteOffset, length / 4);
  const words = new Int32Array(Math.ceil(length / 4));
  new Uint8Array(words.buffer).set(bytes);
  return words;
}

/** Numbers the objects that are held more than once. */
function findShared(root: unknown): Map<object, number> {
  const seen = new Set<object>();
  const shared = new Map<object, number>();
  function visit(value: unknown): void {
    if (typeof value !== 'object' || value === null) return;
    if (seen.has(value)) return void shared.set(value, shared.get(value) ?? shared.size);
    seen.add(value);
    if (ArrayBuffer.isView(value)) return;
    if (value instanceof Map) for (const entry of value) entry.forEach(visit);
    else if (Array.isArray(value) || value instanceof Set) value.forEach(visit);
    else Object.values(value).forEach(visit);
  }
  visit(root);
  return shared;
}

/** Bytes from which `decodePlain` gives back plain data just as it was. Long arrays go to `longArrays`, if given. */
export function encodeExactly(root: unknown, longArrays?: Int32Array[]): Uint8Array {
  const shared = findShared(root);

  function mark(value: unknown): unknown {
    if (value === undefined) return UNDEFINED;
    if (Object.is(value, -0)) return NEGATIVE_ZERO;
    if (typeof value === 'string' && isAwkward(value)) return wrap(EXTENSIONS.jsonText, JSON.stringify(value));
    if (typeof value !== 'object' || value === null) return value;
    const id = shared.get(value);
    return id === undefined ? markParts(value) : wrap(EXTENSIONS.shared, [id, markParts(value)]);
  }

  function markParts(value: object): unknown {
    if (ArrayBuffer.isView(value)) return longArrays && isLongArray(value as Int32Array) ? setAside(value) : value;
    if (Array.isArray(value)) return markList(value);
    if (value instanceof Set) return wrap(EXTENSIONS.set, [...value].map(mark));
    if (value instanceof Map) return wrap(EXTENSIONS.map, [...value].map(markList));
    const keys = Object.keys(value);
    if (keys.some(isAwkwardKey)) return wrap(EXTENSIONS.entries, Object.entries(value).map(markList));
    const marked: Record<string, unknown> = { ...value };
    for (const key of keys) marked[key] = mark(marked[key]);
    return marked;
  }

  function setAside(numbers: ArrayBufferView): ExtData {
    const { byteLength } = numbers;
    longArrays!.push(wordsOf(bytesOf(numbers)));
    return wrap(EXTENSIONS.longArray, [TYPED_ARRAYS.findIndex((array) => numbers instanceof array), byteLength]);
  }

  function markList(list: unknown[]): unknown {
    const marked = list.map(mark);
    const holes = list.includes(undefined) ? [...list.keys()].filter((index) => !(index in list)) : [];
    return holes.length > 0 ? wrap(EXTENSIONS.sparse, [marked, holes]) : marked;
  }

  return encodePlain(mark(root));
}
