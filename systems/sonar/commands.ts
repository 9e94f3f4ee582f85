import * as z from 'zod/mini';
import { findPlayer, playerOf } from '../../components/player.js';
import { positionOf } from '../../components/pose.js';
import { FogOfWar, Markers, MAX_SONAR_RANGE, Pinged, Sonar } from '../../components/sonar.js';
import { countQueued } from '../../src/ecs/commands.js';
import { defineCommand, emit, has, resource, stableId, store, type World } from '../../src/ecs/index.js';
import { clamp } from '../../src/math/vector.js';
import { FOG_BITS, type Visibility } from '../../src/sonar/fog.js';
import { raysFor, type Reach } from '../../src/sonar/sweep.js';
import { position, withDefault } from '../../src/validation/fields.js';
import { refuse } from '../../src/validation/parse.js';
import { checkSender } from '../players/commands.js';
import { checkPoint } from '../terrain/queries.js';

/** A ping looks further down than up, since that is where the seabed is. */
export function pingReach(range: number): Reach {
  const radius = clamp(range, 4, MAX_SONAR_RANGE);
  return { radius, above: Math.min(16, radius), below: Math.min(40, radius) };
}

export const pingRays = (range: number): Float64Array => raysFor(pingReach(range));

/** Sends out a ping from an entity that has a `Sonar`, unless its last one is still spreading. */
export function ping(world: World, entity = playerOf(world)): void {
  const sonar = store(world, Sonar);
  if (!has(world, entity, Sonar) || sonar.ping[entity]) return;
  const [origin, range] = [positionOf(world, entity), sonar.range[entity]];
  sonar.ping[entity] = { origin, range, steps: 0, stopped: new Uint8Array(pingRays(range).length / 4) };
  emit(world, Pinged, { entity: stableId(world, entity), origin: [...origin], range });
}

/** The command behind `sim.ping`. A sonar has one ping out at a time. */
export const Ping = defineCommand({
  name: 'ping',
  schema: z.optional(z.strictObject({})),
  check: checkSender,
  apply(world) {
    const entity = findPlayer(world);
    if (entity !== undefined) ping(world, entity);
  },
});

/** What the players know of the 4 m cube around a point. It stays `visible` for three to six seconds after it was seen. */
export function fogAt(world: World, x: number, y: number, z: number): Visibility {
  checkPoint('fogAt', x, y, z);
  return resource(world, FogOfWar).visibility(
    Math.round(x) >> FOG_BITS,
    Math.round(y) >> FOG_BITS,
    Math.round(z) >> FOG_BITS,
  );
}

export const MAX_MARKERS = 1000;
export const MAX_LABEL_LENGTH = 80;
const labelError = { error: `text of at most ${MAX_LABEL_LENGTH} characters` };
const label = z.string(labelError).check(z.maxLength(MAX_LABEL_LENGTH, labelError));

/** With those that wait for the next tick. */
export const countMarkers = (world: World): number =>
  resource(world, Markers).byId.size + countQueued(world, 'placeMarker');

/** The command that adds a marker to the map that all players share. A world holds 1,000. */
export const PlaceMarker = defineCommand({
  name: 'placeMarker',
  schema: z.strictObject({ position, label: withDefault(label, '') }),
  check(world) {
    const size = countMarkers(world);
    if (size >= MAX_MARKERS) refuse('placeMarker', 'the number of markers', size, `fewer than ${MAX_MARKERS}`);
  },
  apply(world, { position, label }) {
    const markers = resource(world, Markers);
    markers.byId.set(++markers.lastId, { position: [...position], label });
  },
});

/** Does nothing if the marker has gone. */
export const RenameMarker = defineCommand({
  name: 'renameMarker',
  schema: z.strictObject({ id: z.int(), label }),
  apply(world, { id, label }) {
    const { byId } = resource(world, Markers);
    const marker = byId.get(id);
    if (marker) byId.set(id, { ...marker, label });
  },
});

/** The command that removes a marker by its id in `Markers`. An unknown id does nothing. */
export const RemoveMarker = defineCommand({
  name: 'removeMarker',
  schema: z.strictObject({ id: z.int() }),
  apply: (world, { id }) => void resource(world, Markers).byId.delete(id),
});
