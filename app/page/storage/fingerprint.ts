import type { World } from '../../../src/ecs/index.js';
import { registryOf } from '../../../src/ecs/registry.js';
import { capture } from '../../../src/ecs/snapshot.js';
import { hashPlain } from '../../../src/state/plain-data.js';

/** Differs whenever anything saved does, plugins' state included, except for the tick and what is ambient. */
export function fingerprintOf(world: World): string {
  const { components, resources } = registryOf(world);
  const state = capture(world, 'hash');
  for (const { name, ambient } of resources.values()) if (ambient) state.resources.delete(name);
  const ambientIds = [...state.components].flatMap(([name, { ids }]) =>
    components.get(name)!.ambient ? [...ids] : [],
  );
  const isAmbient = new Set(ambientIds);
  const members = [...state.components].flatMap(([name, { ids, fields }]) => {
    const isKept = (_value: unknown, n: number) => !isAmbient.has(ids[n]);
    const columns = [ids, ...Object.values(fields)].map((column) => column.filter(isKept));
    return columns[0].length > 0 ? [[name, columns]] : [];
  });
  return hashPlain([members, state.resources]);
}
