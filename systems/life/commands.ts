import * as z from 'zod/mini';
import { random } from '../../components/random.js';
import { Transform } from '../../components/transform.js';
import { countQueued } from '../../src/ecs/commands.js';
import { defineCommand, resource, setResource, spawn, type World } from '../../src/ecs/index.js';
import { FISH_STRIDE, createFish } from '../../src/life/shoal.js';
import { SPECIES, SPECIES_NAMES } from '../../src/life/species.js';
import { oneOf, position, wholeNumberIn, withDefault } from '../../src/validation/fields.js';
import { parse, refuse } from '../../src/validation/parse.js';
import { AddedShoals, habitatOf, listShoals, Shoal, Shoals } from './components.js';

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
  const fish = createFish(habitatOf(world), species, home, count, chance);
  const [x, y, z] = home;
  const shoal = { species, isWild: Number(isWild), since: world.tick, quirk: Math.floor(chance() * 0x1000000), fish };
  if (fish.length > 0) spawn(world, [Shoal, shoal], [Transform, { x, y, z }]);
  setResource(world, Shoals, listShoals(world));
  return fish.length / FISH_STRIDE;
}

function checkRoom(world: World): void {
  const added = listShoals(world).filter(({ isWild }) => !isWild).length + countQueued(world, 'addShoal');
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
