import type { SavedWorld } from '../public.js';
import type { UpgradeName } from './base/upgrades.js';
import { loadOf } from './mining/components.js';
import type { FindKind, FindName } from './finds/plans.js';

/** In version 1 each find lay in one kind of housing, and fitted its upgrades at once. */
const VERSION_1: Partial<Record<FindName, [FindKind, ...UpgradeName[]]>> = {
  bell: ['rock', 'sonar1'],
  float: ['air', 'hull1'],
  chisel: ['ruin', 'drill1'],
  collar: ['brine', 'hull2'],
  chime: ['air', 'sonar2'],
  chart: ['rock', 'hull3'],
  pearl: ['brine', 'hull4', 'drill2'],
  keel: ['rock', 'hull5', 'sonar3'],
  answer: ['ruin'],
};

/** Such a world has no moon pool, and its rock must not move. So it gets an air tank, to make an outpost with. */
export function migrate(saved: SavedWorld): void {
  const { logbook, begunAt } = saved.resources.get('expedition') as { logbook: { name: FindName }[]; begunAt?: number };
  const isBegun = begunAt !== undefined;
  const built = logbook.flatMap(({ name }) => VERSION_1[name]!.slice(1));
  saved.resources.set('hadal:workshop', { stores: loadOf(() => 0), built: new Set(isBegun ? [...built, 'air'] : []) });
  for (const find of saved.members('find').values()) find.kind = VERSION_1[find.name as FindName]![0];
  for (const id of saved.members('hadal:hullState').keys()) {
    saved.members('hadal:kit').set(id, {});
    saved.members('hadal:cargo').set(id, {});
    saved.members('hadal:training').set(id, { ...(saved.resources.get('training') as object) });
  }
  saved.resources.delete('training');
}
