// Any value as a short line of text. The work is bounded however large or circular the value is.
import { isData } from '../../../src/state/deferred.js';

const MAX_ITEMS = 6;
const MAX_CHARACTERS = 160;

type Member = [name: string, value: unknown];

const isList = (value: object): value is Iterable<unknown> & { length: number } =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));

function* eachMember(value: object): Generator<Member> {
  if (value instanceof Map) {
    for (const [key, item] of value) yield [typeof key === 'string' ? key : describe(key, 0), item];
  } else if (value instanceof Set || isList(value)) {
    let index = 0;
    for (const item of value) yield [String(index++), item];
  } else {
    for (const name in value) {
      // Getters are not called: looking must change nothing.
      const property = Object.getOwnPropertyDescriptor(value, name);
      if (property && isData(property)) yield [name, Reflect.get(value, name)];
    }
  }
}

/** The first `limit` properties, entries or items. */
export function membersOf(value: object, limit: number): { members: Member[]; hasMore: boolean } {
  const members: Member[] = [];
  for (const member of eachMember(value)) {
    if (members.length === limit) return { members, hasMore: true };
    members.push(member);
  }
  return { members, hasMore: false };
}

const shorten = (text: string) => (text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text);

function kindOf(value: object): string {
  const name = (Object.getPrototypeOf(value) as object | null)?.constructor?.name ?? 'Object';
  if (value instanceof Map || value instanceof Set) return `${name}(${value.size})`;
  return isList(value) ? `${name}(${value.length})` : name;
}

export function describe(value: unknown, depth = 2): string {
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
  if (typeof value === 'string') return `"${shorten(value)}"`;
  if (typeof value === 'function') return 'function';
  if (typeof value !== 'object' || value === null) return String(value);

  const kind = kindOf(value);
  const isSequence = value instanceof Set || isList(value);
  const isOpaque = !isSequence && !(value instanceof Map) && kind !== 'Object';
  if (depth === 0 || isOpaque) return kind === 'Object' ? '{…}' : kind;

  const { members, hasMore } = membersOf(value, MAX_ITEMS);
  const parts = members.map(([name, item]) => (isSequence ? '' : `${name}: `) + describe(item, depth - 1));
  const inside = [...parts, ...(hasMore ? ['…'] : [])].join(', ');
  const goesWithoutSaying = kind === 'Object' || (Array.isArray(value) && !hasMore);
  return shorten((goesWithoutSaying ? '' : `${kind} `) + (isSequence ? `[${inside}]` : `{${inside}}`));
}
