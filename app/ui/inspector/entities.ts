import { getAllEntities, hasComponent } from 'bitecs';
import { stableId, type World } from '../../../src/ecs/index.js';
import { registryOf } from '../../../src/ecs/registry.js';
import { element, setText } from '../../../systems/render/element.js';
import { createButton, createFilter } from './controls.js';
import { describe } from './describe.js';
import type { Row, Sheet } from './rows.js';

const PAGE_SIZE = 20;

/** Saved entities first, oldest first. It makes no query, because bitecs would keep that up to date for ever. */
function listEntities(world: World, componentName: string): number[] {
  const stores = [...registryOf(world).stores].filter(([{ name }]) => name === componentName);
  const isWanted = (entity: number) => !componentName || stores.some(([, each]) => hasComponent(world, entity, each));
  const { stableIds, lastStableId } = registryOf(world);
  const rank = (entity: number) => stableIds[entity] || lastStableId + entity;
  return getAllEntities(world)
    .filter(isWanted)
    .sort((a, b) => rank(a) - rank(b));
}

function rowsOf(world: World, entity: number): Row[] {
  const id = stableId(world, entity);
  const rows: Row[] = [{ kind: 'heading', name: `Entity ${entity}`, value: id ? `stable id ${id}` : 'not saved' }];
  for (const [{ name }, columns] of registryOf(world).stores) {
    if (!hasComponent(world, entity, columns)) continue;
    rows.push({ kind: 'group', name });
    for (const [field, column] of Object.entries(columns)) {
      rows.push({ kind: 'field', name: field, value: describe(column[entity]) });
    }
  }
  return rows;
}

/** Entities with their components' fields. Only one page of them is read, however many there are. */
export function createEntitySheet(world: World): Sheet {
  let page = 0;
  const filter = createFilter('Component', 'All components');
  filter.node.addEventListener('change', () => (page = 0));
  const range = element('span', 'inspector-range');
  const previous = createButton('‹', () => page--, 'Previous page');
  const next = createButton('›', () => page++, 'Next page');

  function read(): Row[] {
    const { components, stores } = registryOf(world);
    filter.offer([...new Set([...components.keys(), ...[...stores.keys()].map(({ name }) => name)])]);
    const entities = listEntities(world, filter.node.value);
    const lastPage = Math.max(0, Math.ceil(entities.length / PAGE_SIZE) - 1);
    page = Math.max(0, Math.min(page, lastPage));
    previous.disabled = page === 0;
    next.disabled = page === lastPage;

    const start = page * PAGE_SIZE;
    const shown = entities.slice(start, start + PAGE_SIZE);
    const total = entities.length.toLocaleString('en');
    setText(range, shown.length ? `${start + 1}–${start + shown.length} of ${total}` : 'None');
    return shown.flatMap((entity) => rowsOf(world, entity));
  }

  return { title: 'Entities', controls: [filter.node, range, previous, next], read };
}
