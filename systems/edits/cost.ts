// What edits cost, for a host that rations its guests. The work goes by the samples within an edit's bounds, and by
// the bricks that hold them. Where those have first to be generated, it is several times the usual.
import { findPlayer, Guest, isGuestCopy } from '../../components/player.js';
import { Edits } from '../../components/terrain.js';
import { MAX_COST } from '../../src/ecs/definitions.js';
import { has, resource, senderOf, type World } from '../../src/ecs/index.js';
import { editBounds, type Edit } from '../../src/edits/edit.js';
import { footprintOf, type Rewind, type StrokeExtent } from '../../src/edits/strokes.js';
import { enclose, volumeOf } from '../../src/math/box.js';

const CUBIC_METRES_A_MILLISECOND = 4000;
/** Cubic metres: of a guest's command, and of their stroke. The slowest rock takes about a millisecond for 1,000. */
const MAX_FOOTPRINT = 150_000;
const MAX_STROKE_FOOTPRINT = 180_000;
/** Cubic metres: about a minute of drilling. */
const MAX_STROKE_VOLUME = 1_000_000;

const boundsOfAll = (edits: readonly Edit[]) => edits.map(editBounds).reduce(enclose);

/** The usual cost, or one beyond a guest's limit if the worst case would hold up the others. */
export function costOfEdits(edits: readonly Edit[]): number {
  if (edits.length === 0) return 0;
  const volume = edits.reduce((sum, edit) => sum + volumeOf(editBounds(edit)), 0);
  const footprint = volumeOf(footprintOf(boundsOfAll(edits)));
  const usual = Math.max(volume, footprint) / CUBIC_METRES_A_MILLISECOND;
  return footprint > MAX_FOOTPRINT ? Math.max(usual, (MAX_COST * footprint) / MAX_FOOTPRINT) : usual;
}

/** For tools: whether a host would refuse these as one command of the local player's. */
export const isTooLargeToSend = (world: World, edits: readonly Edit[]): boolean =>
  isGuestCopy(world) && costOfEdits(edits) > MAX_COST;

/** Never beyond the limit: an undo that was refused would bar all those under it. */
export function costOfRewind(world: World, way: Rewind): number {
  const { volume = 0, footprint = 0 } = resource(world, Edits).strokes.nextTo(way, senderOf(world)) ?? {};
  return Math.min(Math.max(volume, footprint) / CUBIC_METRES_A_MILLISECOND, MAX_COST);
}

/** The stroke for a player's next edits. An undo is made in one tick, so a guest's long stroke goes on as another. */
export function strokeAfter(world: World, player: number, current: number | undefined, edits: readonly Edit[]): number {
  const [entity, { strokes }] = [findPlayer(world, player), resource(world, Edits)];
  const isFull = ({ stroke, volume, footprint }: StrokeExtent) =>
    volume >= MAX_STROKE_VOLUME || footprint + strokes.growthOf(stroke, boundsOfAll(edits)) > MAX_STROKE_FOOTPRINT;
  return strokes.after(player, current, entity !== undefined && has(world, entity, Guest) ? isFull : undefined);
}
