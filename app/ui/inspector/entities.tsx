import { getAllEntities, hasComponent } from 'bitecs';
import { stableId, type World } from '../../../src/ecs/index.js';
import { registryOf } from '../../../src/ecs/registry.js';
import { Button } from '../../../systems/ui/controls.js';
import { useGame } from '../../../systems/ui/game.js';
import { describe } from './describe.js';
import { Filter, Rows, type Row, type SheetProps } from './rows.js';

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
export function EntitySheet({ selection, onSelect }: SheetProps) {
  const { world } = useGame();
  const { components, stores } = registryOf(world);
  const names = [...components.keys(), ...[...stores.keys()].map(({ name }) => name)];
  const entities = listEntities(world, selection.name);
  const lastPage = Math.max(0, Math.ceil(entities.length / PAGE_SIZE) - 1);
  const page = Math.min(selection.page, lastPage);
  const start = page * PAGE_SIZE;
  const shown = entities.slice(start, start + PAGE_SIZE);
  const turn = (pages: number) => () => onSelect({ ...selection, page: page + pages });
  return (
    <>
      <div class="hadal-row">
        <Filter label="Component" {...{ names, selection, onSelect }} />
        <span class="hadal-detail">
          {shown.length ? `${start + 1}–${start + shown.length} of ${entities.length.toLocaleString('en')}` : 'None'}
        </span>
        <Button label="Previous page" isDisabled={page === 0} onPress={turn(-1)}>
          ‹
        </Button>
        <Button label="Next page" isDisabled={page === lastPage} onPress={turn(1)}>
          ›
        </Button>
      </div>
      <Rows key={`${page} ${selection.name}`} rows={shown.flatMap((entity) => rowsOf(world, entity))} />
    </>
  );
}
