// Frames fall between ticks, so what moves is shown between its last two states.
import { observe, onAdd } from 'bitecs';
import { defineResource, defineSystem, resource, store, type Component, type World } from '../../src/ecs/index.js';

interface History {
  /** Copies of the `f32` and `f64` columns, as the latest tick found them. */
  readonly columns: Map<string, Float64Array>;
  /** Entities that have gained the component since. What the copies hold under their numbers is not theirs. */
  readonly added: Set<number>;
}

const Histories = defineResource({ name: 'histories', saved: false, create: () => new Map<Component, History>() });

/** From now on, keeps the values that a component had before each tick. */
export function keepHistory(world: World, component: Component): void {
  const histories = resource(world, Histories);
  if (histories.has(component)) return;
  const floats = Object.entries(component.fields).filter(([, type]) => type === 'f32' || type === 'f64');
  const added = new Set<number>();
  histories.set(component, { columns: new Map(floats.map(([name]) => [name, new Float64Array()])), added });
  observe(world, onAdd(store(world, component)), (entity: number) => added.add(entity));
}

/** An entity's `f32` and `f64` fields before the latest tick. It has none if it is newer than that. */
export function previousValues(world: World, component: Component, entity: number): Record<string, number> {
  const history = resource(world, Histories).get(component);
  const values: Record<string, number> = {};
  if (!history || history.added.has(entity)) return values;
  for (const [name, column] of history.columns) if (entity < column.length) values[name] = column[entity];
  return values;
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
        const column = store(world, component)[name] as Float32Array | Float64Array;
        if (copy.length === column.length) copy.set(column);
        else columns.set(name, new Float64Array(column));
      }
    }
  },
});
