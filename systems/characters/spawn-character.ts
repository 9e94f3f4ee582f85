import * as z from 'zod/mini';
import { Character } from '../../components/character.js';
import { requirePlugin } from '../../components/plugin.js';
import { Transform } from '../../components/transform.js';
import { attach, spawn, type World } from '../../src/ecs/index.js';
import { numberIn, position, withDefault } from '../../src/validation/fields.js';
import { parse } from '../../src/validation/parse.js';

/** The least and greatest of each field of `Character` that may be set. */
export const LIMITS = {
  radius: [0.1, 4],
  height: [0.2, 16],
  mass: [0.1, 1e6],
  density: [100, 1e5],
  walkSpeed: [0, 100],
  swimSpeed: [0, 100],
  jumpHeight: [0, 100],
  stepHeight: [0, 8],
  maxSlope: [0.1, 1.4],
} as const;

export type Trait = keyof typeof LIMITS;

const requestSchema = z.strictObject({
  at: position,
  yaw: withDefault(z.number(), 0),
  ...Object.fromEntries(
    Object.entries(LIMITS).map(([name, [least, most]]) => [name, z.optional(numberIn(least, most))]),
  ),
});

/** Where a character's middle is, which way it faces, and any fields of `Character` that differ from their defaults. */
export type CharacterRequest = Pick<z.input<typeof requestSchema>, 'at' | 'yaw'> & Partial<Record<Trait, number>>;

/** Makes a character that is no player's, with its middle at `at`. A system works its `CharacterControls`. */
export function spawnCharacter(world: World, request: CharacterRequest): number {
  requirePlugin(world, 'characters', 'spawnCharacter');
  const { at, yaw, ...traits } = parse('spawnCharacter', requestSchema, request);
  const [x, y, z] = at;
  const entity = spawn(world, [Transform, { x, y, z, yaw }]);
  attach(
    world,
    entity,
    Character,
    Object.fromEntries(Object.entries(traits).filter(([, value]) => value !== undefined)),
  );
  return entity;
}
