import * as z from 'zod/mini';
import { random } from '../../components/random.js';
import { Transform } from '../../components/transform.js';
import { countQueued } from '../../src/ecs/commands.js';
import { defineCommand, resource, setResource, spawn, type World } from '../../src/ecs/index.js';
import { named } from '../../src/life/fields.js';
import { FISH_STRIDE, createFish } from '../../src/life/shoal.js';
import { MAX_SHOAL, type Species } from '../../src/life/species.js';
import { position, wholeNumberIn, withDefault } from '../../src/validation/fields.js';
import { oneOfNames, parse, refuse } from '../../src/validation/parse.js';
import { AddedShoals, AllSpecies, habitatOf, listShoals, Shoal, Shoals } from './components.js';

const MAX_ADDED_SHOALS = 1000;

const requestSchema = z.strictObject({
  at: position,
  species: withDefault(named, 'sardine'),
  count: z.optional(wholeNumberIn(1, MAX_SHOAL)),
});

/** Up to 500 fish of one species, and the place that they circle. */
export type ShoalRequest = z.input<typeof requestSchema>;

/** Puts a shoal in the world, if any of it fits in the sea there, and gives the number of fish that did. */
export function settleShoal(
  world: World,
  species: Species,
  { home, isWild }: Pick<Shoal, 'home' | 'isWild'>,
  count: number,
  chance: () => number,
): number {
  const fish = createFish(habitatOf(world), species, home, count, chance);
  const [x, y, z] = home;
  const quirk = Math.floor(chance() * 0x1000000);
  const shoal = { species: species.name, isWild: Number(isWild), since: world.tick, quirk, fish };
  if (fish.length > 0) spawn(world, [Shoal, shoal], [Transform, { x, y, z }]);
  setResource(world, Shoals, listShoals(world));
  return fish.length / FISH_STRIDE;
}

function check(world: World, { species }: z.output<typeof requestSchema>): void {
  const known = resource(world, AllSpecies);
  if (!known.has(species)) refuse('addShoal', 'species', species, oneOfNames(species, [...known.keys()]));
  const added = listShoals(world).filter(({ isWild }) => !isWild).length + countQueued(world, 'addShoal');
  if (added >= MAX_ADDED_SHOALS)
    refuse('addShoal', 'the number of added shoals', added, `fewer than ${MAX_ADDED_SHOALS}`);
}

/** Adds a shoal that stays for good, at once. It gives the number of fish for which there was room. */
export function addShoal(world: World, request: ShoalRequest): number {
  const parsed = parse('addShoal', requestSchema, request);
  check(world, parsed);
  const species = resource(world, AllSpecies).get(parsed.species)!;
  resource(world, AddedShoals).count++;
  return settleShoal(world, species, { home: parsed.at, isWild: false }, parsed.count ?? species.count, () =>
    random(world),
  );
}

/** The command that adds a shoal for good. In co-op only the host may send it. */
export const AddShoal = defineCommand({
  name: 'addShoal',
  hostOnly: true,
  schema: requestSchema,
  check,
  apply: addShoal,
});
