import * as z from 'zod/mini';
import { AddedShoals, habitatOf, Shoals } from '../../components/fish.js';
import { random } from '../../components/random.js';
import { countQueued } from '../../src/ecs/commands.js';
import { defineCommand, resource, type World } from '../../src/ecs/index.js';
import { countOf, hatch, type Shoal } from '../../src/life/shoal.js';
import { SPECIES, SPECIES_NAMES } from '../../src/life/species.js';
import { oneOf, position, wholeNumberIn, withDefault } from '../../src/validation/fields.js';
import { parse, refuse } from '../../src/validation/parse.js';

const MAX_SHOAL = 500;
const MAX_ADDED_SHOALS = 1000;

const requestSchema = z.strictObject({
  at: position,
  species: withDefault(oneOf(SPECIES_NAMES), 'sardine'),
  count: z.optional(wholeNumberIn(1, MAX_SHOAL)),
});

export type ShoalRequest = z.input<typeof requestSchema>;

/** Puts a shoal in the world, if any of it fits in the sea there, and gives the number of fish that did. */
export function settleShoal(
  world: World,
  { species, home, isWild }: Pick<Shoal, 'species' | 'home' | 'isWild'>,
  count: number,
  chance: () => number,
): number {
  const fish = hatch(habitatOf(world), species, home, count, chance);
  const shoal = { species, home, isWild, since: world.tick, quirk: Math.floor(chance() * 0x1000000), fish };
  if (fish.length > 0) resource(world, Shoals).push(shoal);
  return countOf(shoal);
}

function checkRoom(world: World): void {
  const added = resource(world, Shoals).filter(({ isWild }) => !isWild).length + countQueued(world, 'addShoal');
  if (added >= MAX_ADDED_SHOALS)
    refuse('addShoal', 'the number of added shoals', added, `fewer than ${MAX_ADDED_SHOALS}`);
}

/** Adds a shoal that stays for good, at once. It gives the number of fish for which there was room. */
export function addShoal(world: World, request: ShoalRequest): number {
  const { at, species, count } = parse('addShoal', requestSchema, request);
  checkRoom(world);
  resource(world, AddedShoals).count++;
  return settleShoal(world, { species, home: at, isWild: false }, count ?? SPECIES[species].count, () => random(world));
}

export const AddShoal = defineCommand({ name: 'addShoal', schema: requestSchema, check: checkRoom, apply: addShoal });
