// A volume crosses the queue of commands once, packed, ahead of its first stamp. The stamps name it by its id, so
// recordings and journals hold it once too. It joins the edit log only with a stamp that is made.
import { Edits } from '../../components/terrain.js';
import { defineQueueSummary, payloadOf } from '../../src/ecs/commands.js';
import { defineCommand, defineResource, resource, type World } from '../../src/ecs/index.js';
import { inflatePiece } from '../../src/state/inflate.js';
import { packedVolumeSchema, TILE_BYTES, type PackedVolume } from '../../src/volumes/packed.js';

/** Those that have come in one tick. Their stamps come in the same tick, so they need no saving. */
const Arrived = defineResource({
  name: 'hadal:arrivedVolumes',
  saved: false,
  create: () => ({ tick: -1, volumes: new Map<string, PackedVolume>() }),
});

export const SendVolume = defineCommand({
  name: 'hadal:volume',
  schema: packedVolumeSchema,
  // For one that another program packed: a damaged tile in the log would spoil the world for good.
  check(_world, { tiles }) {
    for (const tile of tiles) if (typeof tile !== 'number') inflatePiece(tile, TILE_BYTES);
  },
  cost: (_world, { tiles }) => 0.2 * tiles.filter((tile) => typeof tile !== 'number').length,
  apply(world, volume) {
    const arrived = resource(world, Arrived);
    if (arrived.tick !== world.tick) arrived.volumes.clear();
    arrived.tick = world.tick;
    arrived.volumes.set(volume.id, volume);
  },
});

const queuedVolumes = defineQueueSummary(
  'hadal:queuedVolumes',
  () => new Map<string, PackedVolume>(),
  (volumes, sent, world) => {
    if (sent.name !== SendVolume.name) return;
    const volume = payloadOf(world, SendVolume, sent) as PackedVolume;
    volumes.set(volume.id, volume);
  },
);

/** The volume of that id, for a stamp that is sent now. */
export const expectedVolume = (world: World, id: string): PackedVolume | undefined =>
  resource(world, Edits).volumes.get(id) ?? queuedVolumes(world).get(id);

/** The same for one that is applied now. */
export function arrivedVolume(world: World, id: string): PackedVolume | undefined {
  const { tick, volumes } = resource(world, Arrived);
  return resource(world, Edits).volumes.get(id) ?? (tick === world.tick ? volumes.get(id) : undefined);
}
