// Frames fall between ticks, so what moves is shown between its last two states.
import { observe, onAdd } from 'bitecs';
import {
  defineResource,
  defineSystem,
  resource,
  store,
  TICK_SECONDS,
  type Component,
  type World,
} from '../../src/ecs/index.js';

/** The clock of animations: the world's, between ticks, so that they stop with it. */
export const shownSeconds = ({ tick, frame }: World): number => (tick + frame.alpha) * TICK_SECONDS;

export interface History {
  /** Copies of the `f32` and `f64` columns, as the latest tick found them. */
  readonly columns: Map<string, Float64Array>;
  /** Entities that have gained the component since. What the copies hold under their numbers is not theirs. */
  readonly added: Set<number>;
}

const Histories = defineResource({ name: 'histories', saved: false, create: () => new Map<Component, History>() });

/** From now on, keeps the values that a component's fields, or some of them, had before each tick. */
export function keepHistory(world: World, component: Component, fields = Object.keys(component.fields)): History {
  const histories = resource(world, Histories);
  const history = histories.get(component) ?? { columns: new Map<string, Float64Array>(), added: new Set<number>() };
  if (!histories.has(component))
    observe(world, onAdd(store(world, component)), (entity: number) => history.added.add(entity));
  histories.set(component, history);
  for (const name of fields) {
    const isFloat = component.fields[name] === 'f32' || component.fields[name] === 'f64';
    if (isFloat && !history.columns.has(name)) history.columns.set(name, new Float64Array());
  }
  return history;
}

/** An entity's `f32` and `f64` fields before the latest tick. It has none if it is newer than that. */
export function previousValues(world: World, component: Component, entity: number): Record<string, number> {
  const history = resource(world, Histories).get(component);
  const values: Record<string, number> = {};
  if (!history || history.added.has(entity)) return values;
  for (const [name, column] of history.columns) if (entity < column.length) values[name] = column[entity];
  return values;
}

/** `set` reads an `f64` column, which is not a typed array, some ten times as slowly as this loop. */
function copyColumn(column: Float32Array | number[], copy: Float64Array): void {
  if (!Array.isArray(column)) return copy.set(column);
  for (let entity = 0; entity < copy.length; entity++) copy[entity] = column[entity];
}

/** Copies those components as a tick begins, so that they need no fields for their previous values. */
export const rememberVisuals = defineSystem({
  name: 'rememberVisuals',
  phase: 'first',
  readOnly: true,
  run(world) {
    for (const [component, { columns, added }] of resource(world, Histories)) {
      added.clear();
      for (const [name, copy] of columns) {
        const column = store(world, component)[name] as Float32Array | number[];
        if (copy.length === column.length) copyColumn(column, copy);
        else columns.set(name, new Float64Array(column));
      }
    }
  },
});
