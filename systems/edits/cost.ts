// What edits cost, for a host that rations its guests. The work goes by the samples within an edit's bounds.
import { findPlayer, Guest } from '../../components/player.js';
import { Edits } from '../../components/terrain.js';
import { has, resource, senderOf, type World } from '../../src/ecs/index.js';
import { editBounds, type Edit } from '../../src/edits/edit.js';
import type { Rewind } from '../../src/edits/strokes.js';
import { volumeOf } from '../../src/math/box.js';

const CUBIC_METRES_A_MILLISECOND = 4000;
/** Cubic metres: about a minute of drilling. */
const MAX_GUEST_STROKE = 1_000_000;
/** Milliseconds. An undo that was refused as too dear would bar all those under it. */
const MAX_REWIND_COST = 100;

export const costOfEdits = (edits: readonly Edit[]): number =>
  edits.reduce((sum, edit) => sum + volumeOf(editBounds(edit)), 0) / CUBIC_METRES_A_MILLISECOND;

export function costOfRewind(world: World, way: Rewind): number {
  const volume = resource(world, Edits).strokes.nextTo(way, senderOf(world))?.volume ?? 0;
  return Math.min(volume / CUBIC_METRES_A_MILLISECOND, MAX_REWIND_COST);
}

/** The stroke for a player's next edit. An undo is made in one tick, so a guest's long stroke goes on as another. */
export function strokeAfter(world: World, player: number, current?: number): number {
  const entity = findPlayer(world, player);
  const isGuest = entity !== undefined && has(world, entity, Guest);
  return resource(world, Edits).strokes.after(player, current, isGuest ? MAX_GUEST_STROKE : Infinity);
}
