import * as z from 'zod/mini';
import { colour, numberIn, oneOf, positiveUpTo, wholeNumberIn, withDefault } from '../../../src/validation/fields.js';
import { parse } from '../../../src/validation/parse.js';

const range = (most: number) =>
  z.readonly(z.tuple([positiveUpTo(most), positiveUpTo(most)], { error: 'two numbers, the least and the most' }));

const kindSchema = z.strictObject({
  name: z.string({ error: 'a name' }).check(z.minLength(1, { error: 'a name' })),
  look: withDefault(oneOf(['cloud', 'bubble', 'spark', 'chip']), 'cloud'),
  colour: withDefault(colour, '#FFFFFF'),
  /** Light of its own: 1 shows its colour in full in the dark. */
  glow: withDefault(numberIn(0, 100), 0),
  /** Metres. Most are nearer the least. */
  radius: withDefault(range(100), [0.1, 0.3]),
  seconds: withDefault(range(600), [1, 2]),
  /** Metres that each may be thrown in any direction. */
  spread: withDefault(numberIn(0, 1000), 1),
  /** Metres a second; negative sinks. */
  rise: withDefault(numberIn(-100, 100), 0),
  /** Alive at once. The oldest make room. */
  most: withDefault(wholeNumberIn(1, 100_000), 512),
});

/** A kind of particle, as a plugin writes it. Only `name` is required. */
export type ParticlesDefinition = z.input<typeof kindSchema>;
/** What `defineParticles` gives, with every default filled in. Each kind is one draw call. */
export type ParticleKind = Readonly<z.output<typeof kindSchema>>;

const defined = new WeakSet<object>();

/** A kind of particle, for `emitParticles`. */
export function defineParticles(definition: ParticlesDefinition): ParticleKind {
  const kind = Object.freeze(parse('defineParticles', kindSchema, definition));
  defined.add(kind);
  return kind;
}

export const isParticleKind = (value: object): boolean => defined.has(value);

/** Stirred up from the seabed. */
export const silt = defineParticles({ name: 'silt', radius: [0.7, 1.1], seconds: [2, 3.8], most: 64 });

/** Chips of broken rock. */
export const debris = defineParticles({
  ...{ name: 'debris', look: 'chip', radius: [0.04, 0.14], seconds: [1.4, 1.6] },
  ...{ spread: 0.5, rise: -1.8, most: 200 },
});

/** The game's own rising bubbles, for `emitParticles`. They show only under water. */
export const bubbles = defineParticles({
  ...{ name: 'bubbles', look: 'bubble', colour: '#D5F5FF', radius: [0.025, 0.095], seconds: [1.5, 1.9] },
  ...{ spread: 0.8, rise: 1.3, most: 1024 },
});
