import * as z from 'zod/mini';
import { perAxis, type Vec3 } from '../math/vector.js';
import { colour, coordinate, numberIn, position, withDefault } from '../validation/fields.js';
import { oceanLook } from './ocean-look.js';

/** Each colour, and each depth, lengthens the rock shader. */
const MAX_ROCK_COLOURS = 8;
const MAX_DEPTHS = 6;

const rockError = { error: `a list of 1 to ${MAX_ROCK_COLOURS} colours` };
const rockColours = z
  .array(colour, rockError)
  .check(z.minLength(1, rockError), z.maxLength(MAX_ROCK_COLOURS, rockError));

/** Colours that take over from those above, from the height `below` down, and fully `over` metres lower. */
const depthSchema = z.strictObject({
  below: coordinate,
  over: withDefault(numberIn(1, 1e4), 24),
  /** The water around an eye at this depth, as it is seen: daylight's fading does not dim it further. */
  fog: colour,
  fogAbove: colour,
  fogBelow: colour,
  haze: withDefault(numberIn(8, 4096), 240),
  /** Beds of rock pass between these two. */
  rock: z.tuple([colour, colour]),
  /** Without it, no sand is drawn at this depth. */
  sand: z.optional(colour),
  sandCover: withDefault(numberIn(0, 1), 0.8),
  growth: colour,
  growthCover: withDefault(numberIn(0, 1), 0.36),
  /** How brightly cracks in the rock glow with heat. */
  embers: withDefault(numberIn(0, 1), 0),
});

/** How a world is drawn. The simulation reads none of it. */
export const lookSchema = z.strictObject({
  /** The water's colour toward the horizon, into which distant rock fades. */
  fog: withDefault(colour, '#0E76A3'),
  /** The water's colour looking toward the light, and away from it. */
  fogAbove: withDefault(colour, '#56CFE0'),
  fogBelow: withDefault(colour, '#04234D'),
  /** Metres at which rock has faded away. A shorter view distance draws the fog in. */
  visibility: withDefault(numberIn(8, 4096), 1024),
  /** How clear near water is: in a long view, a little over half of a colour is lost in this many metres. */
  haze: withDefault(numberIn(8, 4096), 240),
  sunlight: withDefault(colour, '#FFF6DC'),
  /**
   * Daylight is at its fullest above this height, and is down to 1/e of that `daylightDepth` metres lower.
   * Where all is sea, the depth gauge counts from here.
   */
  daylightHeight: withDefault(coordinate, 10),
  daylightDepth: withDefault(numberIn(1, 1e5), 260),
  /** Strength of the rippling light on rock that faces up. */
  caustics: withDefault(numberIn(0, 1), 0.6),
  headlight: withDefault(colour, '#FFE9B0'),
  /** The whole width of the headlight's cone, in degrees. */
  headlightAngle: withDefault(numberIn(5, 170), 56),
  /** Rock runs through these colours, upward, once every `rockPeriod` metres. */
  rock: withDefault(rockColours, ['#7C6A9C', '#C4697A', '#E8935F', '#B8705F', '#96708F']),
  rockPeriod: withDefault(numberIn(1, 1e4), 38),
  /** A dusting on level ground, and how much of that ground it covers. It is only a colour of plain rock. */
  sand: withDefault(colour, '#F8D394'),
  sandCover: withDefault(numberIn(0, 1), 0.8),
  /** Patches of growth on slopes, and how much of them they cover. */
  growth: withDefault(colour, '#3FA37C'),
  growthCover: withDefault(numberIn(0, 1), 0.36),
  /** From the highest to the lowest. */
  depths: withDefault(z.array(depthSchema).check(z.maxLength(MAX_DEPTHS)), []),
  /** Makes rock layers and sand follow spheres about this point instead of level planes. */
  center: z.optional(position),
});

export type Look = z.output<typeof lookSchema>;

/** Colours are mixed and lit as the squares of their screen values, which is nearly linear and cheap to undo. */
export const linearChannels = (hex: string): Vec3 =>
  perAxis((channel) => {
    const value = parseInt(hex.slice(1 + 2 * channel, 3 + 2 * channel), 16) / 255;
    return value * value;
  });

export const looks = {
  classic: {
    fog: '#002B73',
    fogAbove: '#0F63B8',
    fogBelow: '#00143F',
    haze: 300,
    daylightHeight: 100,
    daylightDepth: 1200,
    caustics: 0.25,
    headlight: '#FFE166',
    headlightAngle: 46,
    rock: ['#D10101', '#D6AC0F', '#9569BE', '#2970C0', '#233680', '#5E1089'],
    rockPeriod: 31,
    sandCover: 0,
    growthCover: 0,
  },
  hills: {
    fog: '#1B8A94',
    fogAbove: '#9BEBD2',
    fogBelow: '#073B4E',
    daylightHeight: 60,
    rock: ['#8C7B68', '#B59B7A', '#6F6E72'],
    rockPeriod: 21,
    sandCover: 0.5,
    growth: '#5C9E52',
    growthCover: 0.55,
  },
  terraces: {
    fog: '#1F6FA8',
    fogAbove: '#8FDDF2',
    fogBelow: '#0B2A5C',
    haze: 300,
    daylightHeight: 70,
    rock: ['#C9552F', '#F0A35E', '#A8433F', '#E58A58'],
    rockPeriod: 24,
    sand: '#F4DDB4',
    sandCover: 0.6,
    growth: '#2FA59B',
    growthCover: 0.25,
  },
  planet: {
    fog: '#1B1F5C',
    fogAbove: '#5A55B8',
    fogBelow: '#080A2B',
    visibility: 2048,
    haze: 1000,
    daylightHeight: 200,
    daylightDepth: 900,
    caustics: 0.35,
    rock: ['#2B5FA8', '#35B5B0', '#E9CF8F', '#E0705C', '#8E4A9E'],
    rockPeriod: 27.5,
    sandCover: 0,
    growthCover: 0,
    center: [0, 0, 0],
  },
  ocean: oceanLook,
} satisfies Record<string, z.input<typeof lookSchema>>;
