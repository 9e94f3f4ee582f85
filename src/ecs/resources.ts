import { InputError } from '../validation/parse.js';
import type { Resource, World } from './definitions.js';
import { isDeclared, refuseIfLeftOut } from './plugins.js';
import { registryOf } from './registry.js';

function checkDeclared(world: World, definition: Resource): void {
  const { name, saved } = definition;
  if ('fields' in definition) throw new InputError(`"${name}" is a component, not a resource; use store(world, ...)`);
  if (saved === false || isDeclared(world, definition)) return;
  refuseIfLeftOut(world, 'resource', name);
  throw new InputError(`resource "${name}" is not declared; list it in a plugin's \`resources\``);
}

/** This world's value of a resource, made on first use. */
export function resource<Value>(world: World, definition: Resource<Value>): Value {
  const { values } = registryOf(world);
  if (!values.has(definition)) {
    checkDeclared(world, definition);
    values.set(definition, definition.create(world));
  }
  return values.get(definition) as Value;
}

/** Replaces a resource's whole value. The old one is not disposed. */
export function setResource<Value>(world: World, definition: Resource<Value>, value: Value): void {
  checkDeclared(world, definition);
  registryOf(world).values.set(definition, value);
}

/** A `create` for resources whose value comes from whoever assembles the world. */
export const provided = (name: string) => (): never => {
  throw new Error(`resource "${name}" has not been set`);
};

/** Last made, first disposed, so that nothing outlives what it was made from. */
export async function disposeResources(world: World): Promise<void> {
  const { values } = registryOf(world);
  await Promise.all([...values].reverse().map(async ([definition, value]) => definition.dispose?.(value)));
  values.clear();
}
