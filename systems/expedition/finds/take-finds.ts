import { defineSystem, despawn, emit, playersOf, query, resource, stableId, store, type World } from '../../public.js';
import { grant } from '../base/workshop.js';
import { Expedition, hasFound, isExpedition } from '../components.js';
import { Workshop } from '../base/components.js';
import { ORES } from '../mining/components.js';
import { Find, FindTaken } from './components.js';
import { findsLeft, obstacleTo, watchLiquid, type FindState } from './finds.js';
import { layOutContract } from './lay-out.js';
import { LAST_FIND } from './plans.js';

/** Metres from the submarine's centre at which a find is taken, and within which its liquid is watched. */
const REACH = 6;
const WATCHED = 40;
/** Tonnes of each ore that a contract pays. */
export const CONTRACT_FEE = 10;

function take(world: World, player: number, { entity, name, kind, position }: FindState): void {
  const expedition = resource(world, Expedition);
  if (name === 'relic') {
    expedition.contracts++;
    for (const ore of ORES) resource(world, Workshop).stores[ore] += CONTRACT_FEE;
  } else expedition.logbook.push({ name, tick: world.tick, depth: Math.round(-position[1]) });
  if (name === 'bell') grant(world, 'sonar1');
  despawn(world, entity);
  emit(world, FindTaken, { entity: stableId(world, player), name, kind, position, isLast: name === LAST_FIND });
}

/** Takes a find that is near a player, with nothing in the way. */
export const takeFinds = defineSystem({
  name: 'takeFinds',
  run(world) {
    const isClear = new Map<number, boolean>();
    for (const player of playersOf(world)) {
      for (const find of findsLeft(world, player)) {
        const { entity, range } = find;
        if (range > WATCHED || find.isTooDeep) continue;
        if (!isClear.has(entity)) isClear.set(entity, watchLiquid(world, find));
        if (range <= REACH && isClear.get(entity) && !obstacleTo(world, find, player)) take(world, player, find);
      }
    }
  },
});

/** After the ending there is always a contract, each further out than the last. */
export const offerContracts = defineSystem({
  name: 'hadal:offerContracts',
  every: 64,
  staggered: true,
  run(world) {
    if (!isExpedition(world) || !hasFound(world, LAST_FIND)) return;
    const find = store(world, Find);
    if (!query(world, [find]).some((entity) => find.name[entity] === 'relic'))
      layOutContract(world, resource(world, Expedition).contracts);
  },
});
