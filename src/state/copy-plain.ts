// The gate to the hash and to files: a save gives back its copies exactly.
import * as z from 'zod/mini';
import { isData } from './deferred.js';
import { InputError } from '../validation/parse.js';
import { MAX_DEPTH, TYPED_ARRAYS } from './plain-data.js';

const PLAIN_KINDS = 'only numbers, strings, booleans, plain objects, arrays, typed arrays, Maps and Sets';

interface Views {
  readonly all: Set<ArrayBufferView>;
  /** The byte at which the furthest of them ends. */
  end: number;
}

const endOf = ({ byteOffset, byteLength }: ArrayBufferView): number => byteOffset + byteLength;

/** A NaN that was computed may have other bits than the literal, and processors differ in which. */
export const oneNaN = (value: number): number => (Number.isNaN(value) ? NaN : value);

/** Copies plain data, and refuses all else. */
export class PlainCopier {
  private readonly copies = new Map<object, object>();
  private readonly ancestors: object[] = [];
  private readonly viewsByBuffer = new Map<ArrayBufferLike, Views>();
  private owner = '';
  private path: PropertyKey[] = [];

  /**
   * For a save, an object met twice, in one call or in two, has one copy. A hash goes by value, but refuses all that a
   * save would. Only the copy of a command is ever applied, so that need not act just as its original does.
   */
  constructor(private readonly purpose: 'save' | 'hash' | 'command') {}

  /** An error names `owner`, and the way from there to the fault, which begins with `path`. */
  copy<Value>(value: Value, owner: string, ...path: PropertyKey[]): Value {
    this.owner = owner;
    this.path = path;
    return this.copyValue(value) as Value;
  }

  private refuse(found: string, expected = PLAIN_KINDS): never {
    const place = this.path.length > 0 ? ` at ${z.core.toDotPath(this.path.slice(0, 12))}` : '';
    throw new InputError(`${this.owner} cannot be saved: it holds ${found}${place}; expected ${expected}`);
  }

  private copyValue(value: unknown): unknown {
    const type = typeof value;
    if (type === 'number') return oneNaN(value as number);
    if (type === 'function' || type === 'symbol' || type === 'bigint') this.refuse(`a ${type}`);
    if (typeof value !== 'object' || value === null) return value;
    const { ancestors } = this;
    const known = this.purpose === 'save' && this.copies.get(value);
    if (known) return known;
    if (ancestors.includes(value)) this.refuse('an object inside itself', 'a key or a stable id in its place');
    if (ancestors.push(value) > MAX_DEPTH) this.refuse('deeply nested objects', `at most ${MAX_DEPTH} levels`);
    const copy = this.copyObject(value);
    ancestors.pop();
    if (this.purpose === 'save') this.copies.set(value, copy);
    return copy;
  }

  private copyPart(key: PropertyKey, part: unknown): unknown {
    this.path.push(key);
    const copy = this.copyValue(part);
    this.path.pop();
    return copy;
  }

  private copyObject(value: object): object {
    const prototype = Object.getPrototypeOf(value) as object | null;
    const isState = this.purpose !== 'command';
    if (!prototype && isState) this.refuse('an object with no prototype', 'a plain object or a Map');
    if (!prototype || prototype === Object.prototype) return this.copyFields(value);
    // By name, because a test runner's sandbox may have an Object and an Array of its own.
    const kind = prototype.constructor?.name;
    if (kind === 'Object' && !Object.getPrototypeOf(prototype)) return this.copyFields(value);
    if (kind === 'Array') return this.copyList(value as unknown[]);
    if (prototype === Set.prototype) return new Set(this.copyList([...(value as Set<unknown>)]));
    if (prototype === Map.prototype) return this.copyMap(value as Map<unknown, unknown>);
    const Numbers = TYPED_ARRAYS.find((array) => value instanceof array);
    if (!Numbers) this.refuse(kind && kind !== 'Object' ? `a ${kind}` : 'an object that inherits');
    if (isState) this.claimBytes(value as ArrayBufferView);
    return new Numbers(value as ArrayLike<number>);
  }

  private copyFields(fields: object): object {
    const copy: Record<string, unknown> = {};
    for (const key of this.purpose === 'command' ? Object.keys(fields) : Reflect.ownKeys(fields)) {
      if (typeof key === 'symbol') this.refuse(`the key ${String(key)}`, 'a string');
      const field = Object.getOwnPropertyDescriptor(fields, key)!;
      if (!field.enumerable) this.refuse(`the non-enumerable field "${key}"`, 'an ordinary field');
      if (!isData(field)) this.refuse(`the getter "${key}"`, 'an ordinary field');
      const value = this.copyPart(key, Reflect.get(fields, key));
      if (key === '__proto__') Object.defineProperty(copy, key, { ...field, value });
      else copy[key] = value;
    }
    return copy;
  }

  private copyList(list: unknown[]): unknown[] {
    let items = 0;
    // `map` keeps holes.
    const copy = list.map((item, index) => {
      items++;
      return typeof item === 'number' ? oneNaN(item) : this.copyPart(index, item);
    });
    if (Object.values(list).length > items) {
      this.refuse(`an array with the field "${Object.keys(list)[items]}"`, 'only indices from 0, or a Map');
    }
    return copy;
  }

  private copyMap(map: Map<unknown, unknown>): Map<unknown, unknown> {
    const copy = new Map<unknown, unknown>();
    for (const [key, part] of map) {
      const step = typeof key === 'string' || typeof key === 'number' ? key : copy.size;
      copy.set(this.copyPart(step, key), this.copyPart(step, part));
    }
    return copy;
  }

  /** Views of the same bytes would load as separate arrays. */
  private claimBytes(view: ArrayBufferView): void {
    const views = this.viewsByBuffer.get(view.buffer) ?? { all: new Set(), end: 0 };
    const overlaps = (other: ArrayBufferView) =>
      Math.max(view.byteOffset, other.byteOffset) < Math.min(endOf(view), endOf(other));
    if (view.byteOffset < views.end && !views.all.has(view) && [...views.all].some(overlaps)) {
      this.refuse('a typed array that overlaps another', 'a copy, as from slice()');
    }
    views.all.add(view);
    views.end = Math.max(views.end, endOf(view));
    this.viewsByBuffer.set(view.buffer, views);
  }
}

export const copyCommand = <Value>(value: Value, owner: string): Value => new PlainCopier('command').copy(value, owner);
