import * as z from 'zod/mini';
import { materialName } from '../materials/material.js';
import { colour, numberIn, oneOf, positiveUpTo, withDefault } from '../validation/fields.js';
import { InputError, parse } from '../validation/parse.js';

/** Units to a cubic metre of liquid. A column is 1 m square, so these are also the units to a metre of height. */
export const UNITS = 255;
export const STEPS_PER_SECOND = 16;
/** Units left open between a new drop and the one before, so that a stream never closes up into a pipe. */
export const DROP_GAP = 32;

/** Kilograms a cubic metre. The sky is a hair heavier than air, so that air rises into it and is gone. */
export const SEA_DENSITY = 1025;
const SKY_DENSITY = 1.3;

export const liquidSchema = z.strictObject({
  name: z.string().check(z.minLength(1)),
  /** Kilograms a cubic metre; the sea's is 1025. No two kinds may share one. */
  density: positiveUpTo(1e5),
  /** Metres a second at which it sinks or rises through another fluid. */
  speed: withDefault(numberIn(0.1, 16), 8),
  /** Metres a second at which its surface can advance as it levels. */
  flow: withDefault(numberIn(0.1, 16), 4),
  /** Metres of depth that it needs before it spreads further. */
  film: withDefault(numberIn(0.02, 1), 0.125),
  /** The ambient that it becomes on reaching it. */
  joins: z.optional(oneOf(['sea', 'sky'])),
  /** At rest under a liquid or the sea, it turns to rock. */
  sets: z.optional(z.strictObject({ seconds: numberIn(0, 3600), material: withDefault(materialName, 'basalt') })),
  /** How hard it pushes a submarine away, in metres a second squared. */
  heat: withDefault(numberIn(0, 100), 0),
  colour: withDefault(colour, '#7A5C2E'),
  surface: withDefault(oneOf(['clear', 'mirror', 'murky', 'molten']), 'murky'),
});

/** A kind of liquid. Its density decides what it floats on, so no two kinds may share one. */
export type Liquid = z.input<typeof liquidSchema>;
export type LiquidKind = z.output<typeof liquidSchema>;

/** Types a liquid, for a plugin's `liquids`. It is checked when a world is made. */
export const defineLiquid = (liquid: Liquid): Liquid => liquid;

export const BUILT_IN_LIQUIDS: readonly Liquid[] = [
  // A hair heavier than the sea, so that it sinks into it and joins it rather than lie on top.
  { name: 'water', density: 1026, speed: 12, joins: 'sea', colour: '#3FA9D6', surface: 'clear' },
  { name: 'air', density: 1.2, joins: 'sky', colour: '#DCEBF2', surface: 'mirror' },
  { name: 'brine', density: 1250, colour: '#3E8F7A', surface: 'murky' },
  {
    name: 'lava',
    density: 2700,
    speed: 3,
    flow: 0.6,
    film: 0.8,
    sets: { seconds: 12 },
    heat: 30,
    colour: '#FF5A14',
    surface: 'molten',
  },
];

/** Whatever fills a layer of a column. Rates are in units a step. */
export interface Fluid {
  /** Its index among the world's liquids; -1 for ambient and rock, which are not saved. */
  readonly index: number;
  readonly kind: LiquidKind | undefined;
  /** NaN for walls, so that they are neither heavier nor lighter than anything. */
  readonly density: number;
  readonly speed: number;
  readonly flow: number;
  readonly film: number;
  /** Whether its density is between the sky's and the sea's, so that it comes to rest at the sea's surface. */
  readonly floats: boolean;
}

const unstored = (density: number): Fluid => ({
  index: -1,
  kind: undefined,
  density,
  speed: 0,
  flow: UNITS,
  film: 0,
  floats: false,
});

export const SEA = unstored(SEA_DENSITY);
export const SKY = unstored(SKY_DENSITY);
export const ROCK = unstored(NaN);

export const isAmbient = (fluid: Fluid): boolean => fluid === SEA || fluid === SKY;

const perStep = (metresPerSecond: number): number =>
  Math.min(UNITS, Math.ceil((metresPerSecond * UNITS) / STEPS_PER_SECOND));

export function createFluids(liquids: readonly Liquid[]): Fluid[] {
  const taken = new Map([
    [SEA_DENSITY, 'the sea'],
    [SKY_DENSITY, 'the sky'],
  ]);
  return liquids.map((liquid, index) => {
    const kind = parse(`liquid "${liquid.name}"`, liquidSchema, liquid);
    const { name, density } = kind;
    if (taken.has(density)) {
      throw new InputError(
        `liquid "${name}": density is ${density}, the same as ${taken.get(density)}; expected one of its own`,
      );
    }
    taken.set(density, name);
    const floats = density > SKY_DENSITY && density < SEA_DENSITY;
    return {
      index,
      kind,
      density,
      speed: perStep(kind.speed),
      flow: perStep(kind.flow),
      film: Math.min(UNITS - 2, Math.floor(kind.film * UNITS)),
      floats,
    };
  });
}
