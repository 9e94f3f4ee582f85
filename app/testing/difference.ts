import type { Snapshot } from '../../src/ecs/saved-data.js';
import { capture } from '../../src/ecs/snapshot.js';
import { hashPlain } from '../../src/state/plain-data.js';
import type { Simulation } from '../simulation.js';

/** The first difference between two worlds. Components are searched before resources, each in order of name. */
export interface Difference {
  readonly component?: string;
  readonly resource?: string;
  /** With the path into it, as in `route[2].x`. */
  readonly field?: string;
  /** A stable id; `entityOf` finds the entity. */
  readonly entity?: number;
  readonly message: string;
}

interface Mismatch {
  readonly path: string;
  readonly expected: unknown;
  readonly found: unknown;
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const bothOf = <Key>(a: Iterable<Key>, b: Iterable<Key>): Key[] => [...new Set([...a, ...b])];

/** An object's parts, by the text that leads to each in a path. */
function partsOf(value: object): Map<string, unknown> {
  if (value instanceof Map) return new Map([...value].map(([key, part]) => [`[${JSON.stringify(key)}]`, part]));
  const entries = Object.entries(value instanceof Set ? [...value] : value);
  return new Map(entries.map(([key, part]) => [Symbol.iterator in value ? `[${key}]` : `.${key}`, part]));
}

function findMismatch(expected: unknown, found: unknown, path: string): Mismatch | undefined {
  if (!isObject(expected) || !isObject(found))
    return Object.is(expected, found) ? undefined : { path, expected, found };
  const [expectedParts, foundParts] = [partsOf(expected), partsOf(found)];
  for (const step of bothOf(expectedParts.keys(), foundParts.keys())) {
    const mismatch = findMismatch(expectedParts.get(step), foundParts.get(step), path + step);
    if (mismatch) return mismatch;
  }
  return undefined;
}

function show(value: unknown): string {
  if (value === undefined) return 'absent';
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : String(value);
  return JSON.stringify(value).slice(0, 80);
}

const describe = ({ expected, found }: Mismatch) => `is ${show(found)}; expected ${show(expected)}`;

function compareComponent(component: string, expected: Snapshot, found: Snapshot): Difference | undefined {
  const [a, b] = [expected, found].map(({ components }) => components.get(component));
  const [expectedIds, foundIds] = [new Set(a?.ids), new Set(b?.ids)];
  const odd = bothOf(expectedIds, foundIds).find((id) => expectedIds.has(id) !== foundIds.has(id));
  if (odd !== undefined) {
    const message = `component "${component}" is ${foundIds.has(odd) ? 'unexpected on' : 'missing from'} entity ${odd}`;
    return { component, entity: odd, message };
  }
  if (!a || !b) return undefined;
  for (const [index, entity] of a.ids.entries()) {
    for (const name of bothOf(Object.keys(a.fields), Object.keys(b.fields))) {
      const mismatch = findMismatch(a.fields[name]?.[index], b.fields[name]?.[index], name);
      if (!mismatch) continue;
      const message = `component "${component}", field "${mismatch.path}" of entity ${entity} ${describe(mismatch)}`;
      return { component, field: mismatch.path, entity, message };
    }
  }
  return undefined;
}

function compareResource(resource: string, expected: Snapshot, found: Snapshot): Difference | undefined {
  const [a, b] = [expected, found].map(({ resources }) => resources.get(resource) ?? null);
  const mismatch = findMismatch(a, b, '');
  if (!mismatch) {
    return hashPlain(a) === hashPlain(b)
      ? undefined
      : { resource, message: `resource "${resource}" has its keys in another order` };
  }
  const field = mismatch.path.replace(/^\./, '') || undefined;
  return {
    resource,
    field,
    message: `resource "${resource}"${field ? `, field "${field}"` : ''} ${describe(mismatch)}`,
  };
}

export function compareSnapshots(expected: Snapshot, found: Snapshot): Difference | undefined {
  if (hashPlain(expected) === hashPlain(found)) return undefined;
  for (const name of bothOf(expected.components.keys(), found.components.keys()).sort()) {
    const difference = compareComponent(name, expected, found);
    if (difference) return difference;
  }
  for (const name of bothOf(expected.resources.keys(), found.resources.keys()).sort()) {
    const difference = compareResource(name, expected, found);
    if (difference) return difference;
  }
  const mismatch = findMismatch(expected, found, 'world');
  return { message: mismatch ? `${mismatch.path} ${describe(mismatch)}` : 'a component holds keys in another order' };
}

/** Why two simulations have different hashes, or undefined if they have the same. */
export const firstDifference = (expected: Simulation, found: Simulation): Difference | undefined =>
  compareSnapshots(capture(expected.world, 'hash'), capture(found.world, 'hash'));
