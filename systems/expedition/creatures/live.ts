import {
  defineSystem,
  oceanPlaces,
  playersOf,
  positionOf,
  query,
  stableId,
  store,
  TICK_SECONDS,
  type World,
} from '../../public.js';
import { equipmentOf } from '../base/upgrades.js';
import { between, eitherWay } from '../chance.js';
import { isExpedition, Kit } from '../components.js';
import { Find } from '../finds/components.js';
import { isNoted, note } from '../notes.js';
import { above, isInSight, nearest, playersNear, seabedAt } from '../places.js';
import { chartSights } from '../sights.js';
import { Creature, SPECIES, type SpeciesName } from './components.js';
import { liveAsEel } from './eel.js';
import { liveAsLeviathan } from './leviathan.js';
import { liveAsNautilus } from './nautilus.js';
import { liveAsRay } from './ray.js';
import { isAhead } from './senses.js';
import { addCreature } from './swim.js';

/** Each lives only while a player is within so many metres. */
const LIVES: Record<SpeciesName, { live: (world: World, entity: number) => void; reach: number }> = {
  nautilus: { live: liveAsNautilus, reach: 110 },
  ray: { live: liveAsRay, reach: 130 },
  eel: { live: liveAsEel, reach: 120 },
  leviathan: { live: liveAsLeviathan, reach: 330 },
};

export function stockCreatures(world: World): void {
  const over = (z: number, height: number) =>
    above(seabedAt(world, eitherWay(world, 15, 40), z + between(world, -12, 12)), height);
  for (const z of [-165, -225, -395]) addCreature(world, 'nautilus', over(z, 7));
  for (const z of [-130, -240, -455]) addCreature(world, 'ray', over(z, 12));
  const hoard = query(world, [store(world, Find)]).find((find) => store(world, Find).name[find] === 'hoard')!;
  addCreature(world, 'eel', above(positionOf(world, hoard), 3));
  addCreature(world, 'leviathan', [eitherWay(world, 60, 120), -520, oceanPlaces.trenchMouth[2]]);
}

export const liveCreatures = defineSystem({
  name: 'hadal:liveCreatures',
  run(world) {
    if (!isExpedition(world)) return;
    const { species, moodTicks, cooldown } = store(world, Creature);
    for (const entity of query(world, [store(world, Creature)])) {
      const { live, reach } = LIVES[species[entity]!];
      if (playersNear(world, positionOf(world, entity), reach).length === 0) continue;
      for (const ticks of [moodTicks, cooldown]) if (ticks[entity] > 0) ticks[entity]--;
      live(world, entity);
    }
  },
});

const SCAN = { seconds: 3, ticks: 4 };

/** The creature that a submarine could scan now: a new species that is ahead, near, in sight and not shut in a shell. */
function subjectFor(world: World, player: number): number | undefined {
  const { species, mood } = store(world, Creature);
  const [own, { lamps }] = [positionOf(world, player), equipmentOf(world)];
  return nearest(world, Creature, own, lamps * SPECIES.leviathan.scanReach).find(({ entity, position, range }) => {
    const name = species[entity]!;
    if (isNoted(world, name) || range > lamps * SPECIES[name].scanReach) return false;
    if (name === 'nautilus' && mood[entity] !== 'calm') return false;
    return isAhead(world, { entity: player, position: own, range }, position) && isInSight(world, own, position);
  })?.entity;
}

/** A scan takes some seconds of looking at a creature. Its progress fades slowly when that is out of view. */
export const scanCreatures = defineSystem({
  name: 'hadal:scanCreatures',
  every: SCAN.ticks,
  run(world) {
    if (!isExpedition(world)) return;
    const { scanning, scanned } = store(world, Kit);
    for (const player of playersOf(world)) {
      const subject = subjectFor(world, player);
      scanning[player] = subject === undefined ? 0 : stableId(world, subject);
      const step = (SCAN.ticks * TICK_SECONDS) / SCAN.seconds;
      scanned[player] = Math.max(0, scanned[player] + (subject === undefined ? -step / 4 : step));
      if (subject === undefined || scanned[player] < 1) continue;
      const name = store(world, Creature).species[subject]!;
      scanning[player] = scanned[player] = 0;
      note(world, player, name);
      if (name === 'nautilus') chartSights(world);
    }
  },
});
