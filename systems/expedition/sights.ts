// Places that reward a detour. A wreck holds a crate of ore, a vent recharges a battery, and a ruin shows the lodes around it.
import {
  defineComponent,
  defineSystem,
  events,
  Pinged,
  playersOf,
  positionOf,
  query,
  spawn,
  stableId,
  store,
  TICK_SECONDS,
  Transform,
  valueOf,
  type World,
} from '../public.js';
import { between, eitherWay } from './chance.js';
import { isExpedition, Kit } from './components.js';
import { levelSite } from './finds/level-site.js';
import { dropCrate } from './mining/cargo.js';
import { loadOf, type Load } from './mining/components.js';
import { showLodes } from './mining/lodes.js';
import { isNoted, note } from './notes.js';
import { above, nearest, placedAt, seabedAt } from './places.js';

export interface SightPlan {
  readonly kind: 'wreck' | 'vent' | 'ruin';
  readonly title: string;
  readonly text: string;
  /** Metres north of the spawn, give or take ten. */
  readonly north: number;
  /** Tonnes. */
  readonly salvage?: Partial<Load>;
}

const plans = {
  skiff: {
    kind: 'wreck',
    title: 'Ore skiff',
    text: 'Overloaded by someone who could not leave a vein half dug.',
    north: 85,
    salvage: { copper: 14 },
  },
  gate: {
    kind: 'ruin',
    title: 'Miners’ gate',
    text: 'Its lintel is scored with lines, and every line is a vein.',
    north: 150,
  },
  seep: {
    kind: 'vent',
    title: 'Warm seep',
    text: 'Hot water meets cold, and a battery left in it comes out full.',
    north: 215,
  },
  trawler: {
    kind: 'wreck',
    title: 'Trawler',
    text: 'Its net caught something in the caves that did not want to come up.',
    north: 290,
    salvage: { iron: 14, gold: 10 },
  },
  shrine: {
    kind: 'ruin',
    title: 'Salt shrine',
    text: 'Nine niches, and a bell carved over the first and the last.',
    north: 412,
  },
  smoker: {
    kind: 'vent',
    title: 'White smoker',
    text: 'The last warmth before the edge. Earlier divers left their tallies on it.',
    north: 435,
  },
  bathyscaphe: {
    kind: 'wreck',
    title: 'Bathyscaphe',
    text: 'The boat that the keel belonged to. Its log ends: “It answers.”',
    north: 530,
    salvage: { cobalt: 30, crystal: 15 },
  },
} satisfies Record<string, SightPlan>;

export type SightName = keyof typeof plans;
export const SIGHTS: Readonly<Record<SightName, SightPlan>> = plans;

/** Its `Transform` is on the seabed. */
export const Sight = defineComponent({
  name: 'hadal:sight',
  fields: { name: valueOf<SightName>(), /** Whether the maps show it. */ isCharted: 'u8' },
  requires: [Transform],
});

/** Metres within which a sight is visited, and within which a ruin shows lodes. */
const VISIT_REACH = 13;
const RUIN_REACH = 220;
const VENT_SECONDS = 6;
const CHECK_TICKS = 8;

export function placeSights(world: World): void {
  for (const [name, { north, salvage }] of Object.entries(SIGHTS) as [SightName, SightPlan][]) {
    const at = levelSite(world, () => seabedAt(world, eitherWay(world, 45, 80), between(world, -10, 10) - north));
    spawn(world, [Sight, { name }], placedAt(at));
    if (salvage)
      dropCrate(
        world,
        above(at, 4),
        loadOf((ore) => salvage[ore] ?? 0),
      );
  }
}

export function chartSights(world: World): void {
  for (const entity of query(world, [store(world, Sight)])) store(world, Sight).isCharted[entity] = 1;
}

function visit(world: World, player: number, sight: number): void {
  const name = store(world, Sight).name[sight]!;
  const [{ kind }, { battery }] = [SIGHTS[name], store(world, Kit)];
  if (kind === 'vent') battery[player] = Math.min(1, battery[player] + (CHECK_TICKS * TICK_SECONDS) / VENT_SECONDS);
  if (isNoted(world, name)) return;
  store(world, Sight).isCharted[sight] = 1;
  note(world, player, name);
  if (kind === 'ruin') showLodes(world, stableId(world, player), positionOf(world, sight), RUIN_REACH, RUIN_REACH);
}

export const visitSights = defineSystem({
  name: 'hadal:visitSights',
  run(world) {
    if (!isExpedition(world)) return;
    for (const { origin, range } of events(world, Pinged))
      for (const { entity } of nearest(world, Sight, origin, range)) store(world, Sight).isCharted[entity] = 1;
    if (world.tick % CHECK_TICKS !== 0) return;
    for (const player of playersOf(world))
      for (const { entity } of nearest(world, Sight, positionOf(world, player), VISIT_REACH))
        visit(world, player, entity);
  },
});
