import { defineSystem, despawn, emit, playersOf, query, resource, stableId, store, type World } from '../../public.js';
import { grant } from '../base/workshop.js';
import { Expedition, hasFound, isExpedition } from '../components.js';

import { Workshop } from '../base/components.js';
import { loadOf, ORES } from '../mining/components.js';
import { Find, FindTaken } from './components.js';
import { prizesLeft, obstacleTo, watchLiquid, type FindState } from './finds.js';
import { layOutContract } from './lay-out.js';
import { FINDS, LAST_FIND } from './plans.js';
import { isTrove } from './trove-plans.js';
import { crumble } from './troves.js';

/** Metres from the submarine's centre at which a find is taken, and within which its liquid is watched. */
const REACH = 6;
const WATCHED = 40;
/** The share of a trove's ore that is left after a charge. */
const SPOILT = 0.5;

function take(world: World, player: number, { entity, name, kind, position, landmarks }: FindState): void {
  const expedition = resource(world, Expedition);
  if (name === 'relic') expedition.contracts++;
  else if (isTrove(name)) expedition.troves.push(name);
  else expedition.logbook.push({ name, tick: world.tick, depth: Math.round(-position[1]) });
  const paid = loadOf((ore) => (FINDS[name].pays?.[ore] ?? 0) * (store(world, Find).isSpoilt[entity] ? SPOILT : 1));
  for (const ore of ORES) resource(world, Workshop).stores[ore] += paid[ore];
  if (name === 'bell') grant(world, 'sonar1');
  crumble(world, landmarks);
  despawn(world, entity);
  emit(world, FindTaken, { entity: stableId(world, player), name, kind, position, isLast: name === LAST_FIND, paid });
}

/** Takes a find that is near a player, with nothing in the way. */
export const takeFinds = defineSystem({
  name: 'takeFinds',
  run(world) {
    const isClear = new Map<number, boolean>();
    for (const player of playersOf(world)) {
      for (const find of prizesLeft(world, player)) {
        const { entity, range } = find;
        if (range > WATCHED || find.isTooDeep) continue;
        if (!isClear.has(entity)) isClear.set(entity, watchLiquid(world, find));
        // An outpost's winch takes what is too heavy for a hold.
        const isInReach = range <= REACH || find.kind === 'heavy';
        if (isInReach && isClear.get(entity) && !obstacleTo(world, find, player)) take(world, player, find);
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
