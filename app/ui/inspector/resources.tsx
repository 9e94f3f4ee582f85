import type { Resource } from '../../../src/ecs/index.js';
import { registryOf } from '../../../src/ecs/registry.js';
import { useGame } from '../../../systems/ui/game.js';
import { describe, membersOf } from './describe.js';
import { Filter, Rows, type Row, type SheetProps } from './rows.js';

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
export function ResourceSheet(props: SheetProps) {
  const made = [...registryOf(useGame().world).values];
  const chosen = props.selection.name;
  const rows = made
    .filter(([{ name }]) => !chosen || name === chosen)
    .sort(([a], [b]) => Number(a.saved === false) - Number(b.saved === false) || a.name.localeCompare(b.name))
    .flatMap(([definition, value]) => rowsOf(definition, value, chosen ? CHOSEN_ROWS : GLIMPSE_ROWS));
  return (
    <>
      <div class="hadal-row">
        <Filter label="Resource" names={made.map(([{ name }]) => name)} {...props} />
      </div>
      <Rows key={chosen} rows={rows} />
    </>
  );
}
