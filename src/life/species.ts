import * as z from 'zod/mini';
import { colour, numberIn, oneOf, positiveUpTo, wholeNumberIn, withDefault } from '../validation/fields.js';
import { depthRange, named } from './fields.js';

export const MAX_SHOAL = 500;

const lookSchema = z.strictObject({
  body: withDefault(oneOf(['fish', 'jelly']), 'fish'),
  /** Metres. */
  length: withDefault(numberIn(0.05, 20), 0.7),
  /** Half its height, in lengths. */
  depth: withDefault(numberIn(0.02, 1), 0.17),
  back: withDefault(colour, '#305880'),
  flank: withDefault(colour, '#D8E8F0'),
  belly: withDefault(colour, '#FFFFFF'),
  fins: withDefault(colour, '#90A8B8'),
  /** Each shoal's colours are multiplied by one of these. */
  tints: z.optional(z.array(colour).check(z.minLength(1))),
  /** Dark bars along its length. */
  bars: withDefault(wholeNumberIn(0, 20), 0),
  /** Of its belly and fins, which then have a halo. */
  glow: withDefault(numberIn(0, 100), 0),
  /** Strokes a second. */
  beat: withDefault(numberIn(0, 10), 2.5),
});

export const speciesSchema = z.strictObject({
  name: named,
  /** Metres under the surface, or under y = 0 in a world without one, between which it lives wild. Without them it does not. */
  depths: z.optional(depthRange),
  /** Metres over the seabed at which a wild shoal settles. Without it, the species keeps to open water. */
  hover: z.optional(positiveUpTo(20)),
  /** The usual number in a shoal. */
  count: withDefault(wholeNumberIn(1, MAX_SHOAL), 30),
  /** Metres a second: normally, and when fleeing. */
  cruise: withDefault(numberIn(0.05, 20), 1.8),
  dash: withDefault(numberIn(0.05, 20), 8),
  /** Metres within which two fish notice each other. */
  sight: withDefault(numberIn(0.2, 20), 1.8),
  /** Metres from its home at which a shoal circles. */
  range: withDefault(numberIn(1, 50), 8),
  look: z.prefault(lookSchema, {}),
});

/** A kind of fish: where it lives, how it swims and how it looks. Only `name` is required. */
export type SpeciesDefinition = z.input<typeof speciesSchema>;
export type Species = z.output<typeof speciesSchema>;
export type FishLook = Species['look'];

/** Types a species, for a plugin's `species`. It is checked when a world is made. */
export const defineSpecies = (species: SpeciesDefinition): SpeciesDefinition => species;

export const BUILT_IN_SPECIES: readonly SpeciesDefinition[] = [
  {
    ...{ name: 'anthias', depths: [0, 80], hover: 4, count: 60, cruise: 1.5, dash: 8, sight: 1.3, range: 6 },
    look: { length: 0.66, back: '#FF5A20', flank: '#FF8030', belly: '#FFA898', fins: '#FF4890', beat: 3 },
  },
  {
    ...{ name: 'butterflyfish', depths: [0, 90], hover: 3, count: 16, cruise: 1.2, dash: 7, sight: 1.9, range: 5 },
    look: { length: 0.95, depth: 0.32, bars: 3, back: '#FFD010', flank: '#FFE860', fins: '#FFC000', beat: 2.2 },
  },
  {
    ...{ name: 'tang', depths: [0, 110], hover: 5, count: 28, cruise: 1.8, dash: 8, sight: 1.9, range: 8 },
    look: {
      length: 1.05,
      depth: 0.25,
      back: '#1028B0',
      flank: '#2868FF',
      belly: '#50A0FF',
      fins: '#FFE010',
      beat: 2.2,
    },
  },
  {
    ...{ name: 'sardine', depths: [0, 140], count: 110, cruise: 3, dash: 11, sight: 1.3, range: 11 },
    look: { depth: 0.1, beat: 3.5 },
  },
  {
    ...{ name: 'jack', depths: [45, 150], count: 14, cruise: 2.8, dash: 10, sight: 3.4, range: 13 },
    look: { length: 1.7, back: '#385868', flank: '#B0C4C8', belly: '#F0F0E8', fins: '#E0C040', beat: 1.5 },
  },
  {
    ...{ name: 'lanternfish', depths: [130, Infinity], count: 50, cruise: 1.6, dash: 8, sight: 1.8, range: 8 },
    look: { length: 0.6, depth: 0.13, glow: 3, back: '#102038', flank: '#204868', belly: '#40F0FF', fins: '#2890E0' },
  },
  {
    ...{ name: 'jellyfish', depths: [140, Infinity], count: 4, cruise: 0.35, dash: 1.2, sight: 6, range: 5 },
    look: {
      ...{ body: 'jelly', length: 2.6, depth: 0.22, glow: 1.6, beat: 0.45 },
      ...{ back: '#FFFFFF', flank: '#8878C0', fins: '#9090FF' },
      tints: ['#FF70D8', '#70B8FF', '#FFA868', '#B890FF', '#80FFD8'],
    },
  },
];
