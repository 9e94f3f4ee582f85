// Format 1, written by release 0.1.0, to format 2.
import * as z from 'zod/mini';
import { migrateSnapshot } from '../../src/ecs/migrate-snapshot.js';
import { snapshotSchema } from '../../src/ecs/restore.js';
import type { SavedWorld } from '../../src/ecs/saved-data.js';
import { cellsAround, editBounds, type Edit } from '../../src/edits/edit.js';
import { parse } from '../../src/validation/parse.js';

/** The game's plugins that only draw. */
const VIEW_PLUGINS = ['view', 'brushes', 'inspector', 'pouring', 'map', 'visuals', 'plants'];

function migrateEvents({ resources }: SavedWorld): void {
  const pending = resources.get('events') as Map<string, object[]>;
  for (const edit of pending.get('edit') ?? []) {
    Object.assign(edit, { cause: 'edit', bounds: cellsAround(editBounds(edit as Edit)) });
  }
}

const saveSchema = z.looseObject({ plugins: z.array(z.string()), state: z.looseObject({}) });

function save(content: unknown) {
  const { plugins: names, state: older, ...rest } = parse('save', saveSchema, content);
  const entryFor = (name: string) => ({ version: 1, commands: [], affectsState: !VIEW_PLUGINS.includes(name) });
  const state = parse('save', snapshotSchema, { ...older, deletedKeys: new Map() });
  migrateSnapshot(state, migrateEvents);
  return { ...rest, plugins: new Map(names.map((name) => [name, entryFor(name)])), state };
}

function recording(content: unknown) {
  const { start, ...rest } = parse('recording', z.looseObject({ start: z.unknown() }), content);
  return { ...rest, rules: 1, start: save(start) };
}

export const fromVersion1: Record<'save' | 'recording', (content: unknown) => unknown> = { save, recording };
