import type { Resource, World } from '../../../src/ecs/index.js';
import { registryOf } from '../../../src/ecs/registry.js';
import { createFilter } from './controls.js';
import { describe, membersOf } from './describe.js';
import type { Row, Sheet } from './rows.js';

/** Rows for a resource among all the others, and for one that is chosen. */
const GLIMPSE_ROWS = 6;
const CHOSEN_ROWS = 200;

function rowsOf({ name, saved }: Resource, value: unknown, limit: number): Row[] {
  const heading: Row = { kind: 'heading', name, value: saved === false ? 'not saved' : 'saved' };
  const { members, hasMore } = membersOf(typeof value === 'object' && value ? value : {}, limit);
  if (members.length === 0) members.push(['value', value]);
  const fields = members.map(([name, member]): Row => ({ kind: 'field', name, value: describe(member) }));
  return [heading, ...fields, ...(hasMore ? [{ kind: 'field', name: '…' } as const] : [])];
}

/** The resources that have been made so far, saved ones first. Looking makes none. */
export function createResourceSheet(world: World): Sheet {
  const filter = createFilter('Resource', 'All resources');

  function read(): Row[] {
    const made = [...registryOf(world).values];
    filter.offer(made.map(([{ name }]) => name));
    const chosen = filter.node.value;
    return made
      .filter(([{ name }]) => !chosen || name === chosen)
      .sort(([a], [b]) => Number(a.saved === false) - Number(b.saved === false) || a.name.localeCompare(b.name))
      .flatMap(([definition, value]) => rowsOf(definition, value, chosen ? CHOSEN_ROWS : GLIMPSE_ROWS));
  }

  return { title: 'Resources', controls: [filter.node], read };
}
