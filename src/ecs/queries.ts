// Queries in order of stable id. bitecs's own order depends on past removals, so it would differ after a load.
import * as bitecs from 'bitecs';
import { withRoom } from '../state/with-room.js';
import { InputError } from '../validation/parse.js';
import type { Store } from './columns.js';
import type { Component, System, World } from './definitions.js';
import { registryOf, type CachedQuery } from './registry.js';

/** From this length V8 gives an array memory pages of its own, and a new copy costs more than a loop over it. */
const LONG_RESULT = 16_000;

const [UNCHANGED, LEFT, MAY_MATCH] = [0, 1, 2];

function orderOf(world: World): (a: number, b: number) => number {
  const { stableIds } = registryOf(world);
  return (a, b) => (stableIds[a] ?? 0) - (stableIds[b] ?? 0);
}

/** The entities that have all of some stores. Changes are noted as they happen, and merged in at the next read. */
class SortedQuery implements CachedQuery {
  private readonly entities: number[] = [];
  private changed: number[] = [];
  /** By entity. It covers all of `entities` and `changed`. */
  private states = new Uint8Array(0);
  private readonly longResults = new Map<System, { result: number[]; tick: number }>();

  constructor(
    private readonly world: World,
    readonly stores: readonly Store[],
  ) {
    for (const entity of bitecs.query(world, [stores[0]])) this.note(entity, true);
  }

  note(entity: number, mayMatch: boolean): void {
    if (entity >= this.states.length) this.states = withRoom(this.states, entity + 1);
    if (this.states[entity] === UNCHANGED) this.changed.push(entity);
    this.states[entity] = mayMatch ? MAY_MATCH : LEFT;
  }

  private mergeChanges(): void {
    const { world, stores, entities, changed, states } = this;
    const order = orderOf(world);
    const matches = (entity: number) => stores.every((store) => bitecs.hasComponent(world, entity, store));
    const added = changed.filter((entity) => states[entity] === MAY_MATCH && matches(entity)).sort(order);
    let kept = keepUnchanged(entities, states);
    while (entities.length < kept + added.length) entities.push(0);
    entities.length = kept + added.length;
    // From the end, where new entities belong.
    for (let left = added.length; left > 0;) {
      const place = kept + left - 1;
      entities[place] = kept > 0 && order(entities[kept - 1], added[left - 1]) > 0 ? entities[--kept] : added[--left];
    }
    for (const entity of changed) states[entity] = UNCHANGED;
    this.changed = [];
  }

  read(): number[] {
    if (this.changed.length > 0) this.mergeChanges();
    const { world, entities, longResults } = this;
    const { running, system } = registryOf(world);
    if (entities.length < LONG_RESULT || running !== 'tick') return entities.slice();
    const last = longResults.get(system!);
    if (last?.tick === world.tick) return entities.slice();
    const result = last && holdsSame(last.result, entities) ? last.result : entities.slice();
    longResults.set(system!, { result, tick: world.tick });
    return result;
  }
}

/** Moves the unchanged entities to the front, and gives their number. */
function keepUnchanged(entities: number[], states: Uint8Array): number {
  let kept = 0;
  for (let n = 0; n < entities.length; n++) if (states[entities[n]] === UNCHANGED) entities[kept++] = entities[n];
  return kept;
}

/** Apart from `isSameList`, so that V8 compiles this loop for small integers alone. */
function holdsSame(a: readonly number[], b: readonly number[]): boolean {
  if (a.length !== b.length) return false;
  for (let n = 0; n < a.length; n++) if (a[n] !== b[n]) return false;
  return true;
}

function isSameList(a: readonly Store[], b: readonly Store[]): boolean {
  for (let n = 0; n < a.length; n++) if (a[n] !== b[n]) return false;
  return a.length === b.length;
}

/** Only a query of nothing but components' stores is cached. */
function createCachedQuery(world: World, terms: Store[]): CachedQuery | undefined {
  const { queriesByStore, unsavedQueries, stores } = registryOf(world);
  if (terms.length === 0 || !terms.every((term) => queriesByStore.has(term))) return undefined;
  const created = new SortedQuery(world, [...terms]);
  for (const term of terms) queriesByStore.get(term)!.push(created);
  if ([...stores].every(([{ saved }, store]) => saved === false || !terms.includes(store)))
    unsavedQueries.push(created);
  return created;
}

/**
 * The entities that match bitecs query terms, in order of stable id. The array is the caller's to change, and a spawn or
 * despawn leaves it alone. A tick system gets a long one again at its next run, if that still holds just the answer.
 */
export function query(world: World, terms: bitecs.QueryTerm[]): number[] {
  for (const known of registryOf(world).queriesByStore.get(terms[0] as Store) ?? []) {
    if (isSameList(known.stores, terms as Store[])) return known.read();
  }
  const cached = createCachedQuery(world, terms as Store[]);
  if (cached) return cached.read();
  for (const term of terms as Component[]) {
    if (registryOf(world).components.get(term.name) !== term) continue;
    throw new InputError(`query: "${term.name}" is a definition; expected its store, as in store(world, ...)`);
  }
  return Array.from(bitecs.query(world, terms)).sort(orderOf(world));
}
