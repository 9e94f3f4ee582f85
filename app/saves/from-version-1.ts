// Format 1, written by release 0.1.0, to format 2.
import * as z from 'zod/mini';
import { migrateSnapshot } from '../../src/ecs/migrate-snapshot.js';
import { snapshotSchema } from '../../src/ecs/restore.js';
import type { SavedWorld } from '../../src/ecs/saved-data.js';
import { cellsAround, editBounds, type Edit } from '../../src/edits/edit.js';
import type { Vec3 } from '../../src/math/vector.js';
import { decodePlain, encodePlain } from '../../src/state/plain-data.js';
import { bytes } from '../../src/validation/fields.js';
import { parse } from '../../src/validation/parse.js';

/** The game's plugins that only draw. */
const VIEW_PLUGINS = ['view', 'brushes', 'inspector', 'pouring', 'map', 'visuals', 'plants'];

type Fields = Record<string, unknown>;

/** `id` is the stable id of the player's. */
function migrateSubmarine(saved: SavedWorld, id: number): void {
  for (const [each, old] of saved.members('submarine')) {
    const { x, y, z, yaw, pitch, yawRate, pitchRate, immersion } = old;
    saved.members('submarine').set(each, { yawRate, pitchRate, immersion });
    saved.members('hadal:transform').set(each, { x, y, z, yaw, pitch });
    saved.members('hadal:velocity').set(each, { x: old.velocityX, y: old.velocityY, z: old.velocityZ });
  }
  saved.members('hadal:player').set(id, { id: 1 });
  const latest = saved.members('latestEdit').get(id);
  saved.resources.set('hadal:latestStrokes', new Map(latest ? [[1, latest.stroke]] : []));
  saved.members('latestEdit').clear();
}

function take<Data = Fields>({ resources }: SavedWorld, name: string): Data {
  const data = resources.get(name);
  resources.delete(name);
  return data as Data;
}

const pendingEvents = ({ resources }: SavedWorld, ...names: string[]): object[] =>
  names.flatMap((name) => (resources.get('events') as Map<string, object[]>).get(name) ?? []);

function migrateExpedition(saved: SavedWorld, id: number): void {
  for (const event of pendingEvents(saved, 'findLocated', 'findTaken', 'hullFailed'))
    Object.assign(event, { entity: id });
  saved.members('hadal:hullState').set(id, take(saved, 'hullState'));
  for (const [each, { x, y, z, ...find }] of saved.members('find')) {
    saved.members('find').set(each, find);
    saved.members('hadal:transform').set(each, { x, y, z });
  }
}

function migrateLife(saved: SavedWorld): void {
  for (const { home, isWild, ...shoal } of take<{ home: Vec3; isWild: boolean }[]>(saved, 'shoals')) {
    const [id, [x, y, z]] = [saved.addEntity(), home];
    saved.members('hadal:shoal').set(id, { ...shoal, isWild: Number(isWild) });
    saved.members('hadal:transform').set(id, { x, y, z });
  }
}

/** A page's count and patches, then the columns of its edits' records. The stroke follows. */
const PAGE_FIELDS = 19;

function migrateEditLog(saved: SavedWorld): void {
  const { pages, strokeStates } = parse(
    'edit log',
    z.object({ pages: z.array(bytes), strokeStates: bytes }),
    take(saved, 'edits'),
  );
  const withRotation = (page: Uint8Array) =>
    encodePlain(parse('edit log: page', z.array(z.unknown()), decodePlain(page)).toSpliced(PAGE_FIELDS, 0, 0, 0, 0));
  const strokePlayers = new Uint32Array(strokeStates.length).fill(1, 1);
  saved.resources.set('edits', { pages: pages.map(withRotation), strokeStates, strokePlayers, volumes: [] });
}

function migrateEvents(saved: SavedWorld, entity: number): void {
  for (const edit of pendingEvents(saved, 'edit')) {
    const editor = (edit as Edit).tool === 'raise' ? { cause: 'system' } : { cause: 'edit', player: 1 };
    Object.assign(edit, { ...editor, bounds: cellsAround(editBounds(edit as Edit)), removed: {}, added: {} });
  }
  for (const event of pendingEvents(saved, 'collision', 'ping')) Object.assign(event, { entity });
}

function migrateLiquids(saved: SavedWorld): void {
  const { focus, tiles, ...liquids } = take<{ focus: unknown; tiles: [number, number, Int32Array][] }>(
    saved,
    'liquids',
  );
  // A layer had seven numbers, and gains its turn.
  const withTurns = (old: Int32Array) =>
    new Int32Array((old.length / 7) * 8).map((_, at) => (at % 8 < 7 ? old[at - (at >> 3)] : 0));
  const packed = tiles.map(([x, z, layers]) => [x, z, withTurns(layers)]);
  saved.resources.set('liquids', { ...liquids, tiles: packed, foci: [focus], jets: new Float64Array(0), step: 0 });
}

function migrateState(saved: SavedWorld, plugins: readonly string[]): void {
  const { id } = take<{ id: number }>(saved, 'player');
  migrateSubmarine(saved, id);
  saved.members('hadal:sonar').set(id, take(saved, 'sonar'));
  migrateEditLog(saved);
  migrateLiquids(saved);
  // A plugin of the user's own may have had one of these names, and other state.
  const has = (plugin: string, resource: string) => plugins.includes(plugin) && saved.resources.has(resource);
  if (has('expedition', 'training')) migrateExpedition(saved, id);
  if (has('life', 'addedShoals')) migrateLife(saved);
  migrateEvents(saved, id);
}

const saveSchema = z.looseObject({ plugins: z.array(z.string()), state: z.looseObject({}) });

function save(content: unknown) {
  const { plugins: names, state: older, ...rest } = parse('save', saveSchema, content);
  const entryFor = (name: string) => ({ version: 1, commands: [], affectsState: !VIEW_PLUGINS.includes(name) });
  const state = parse('save', snapshotSchema, { ...older, deletedKeys: new Map() });
  migrateSnapshot(state, (saved) => migrateState(saved, names));
  return {
    ...rest,
    plugins: new Map(['hadal:players', ...names].map((name) => [name, entryFor(name)])),
    without: [],
    state,
  };
}

function recording(content: unknown) {
  const { start, ...rest } = parse('recording', z.looseObject({ start: z.unknown() }), content);
  return { ...rest, rules: 1, start: save(start) };
}

export const fromVersion1: Record<'save' | 'recording', (content: unknown) => unknown> = { save, recording };
