import * as z from 'zod/mini';

const colour = z.string().check(z.regex(/^#[0-9a-f]{6}$/i));
const numberIn = (min: number, max: number) => z.number().check(z.minimum(min), z.maximum(max));

/** The rock shader keeps this many colours, so a look may list no more. */
export const MAX_ROCK_COLOURS = 8;

/** How a world is drawn. The simulation reads none of it. */
export const lookSchema = z.strictObject({
  /** The water's colour toward the horizon, into which distant rock fades. */
  fog: z._default(colour, '#0C6A93'),
  /** The water's colour looking toward the light, and away from it. */
  fogAbove: z._default(colour, '#56CFE0'),
  fogBelow: z._default(colour, '#04234D'),
  /** Metres at which rock has faded away. A shorter view distance draws the fog in. */
  visibility: z._default(numberIn(8, 4096), 128),
  sunlight: z._default(colour, '#FFF6DC'),
  /** Daylight is at its fullest above this height, and has mostly gone `daylightDepth` metres lower. */
  daylightHeight: z._default(numberIn(-1e7, 1e7), 20),
  daylightDepth: z._default(numberIn(1, 1e5), 140),
  /** Strength of the rippling light on rock that faces up. */
  caustics: z._default(numberIn(0, 1), 0.6),
  headlight: z._default(colour, '#FFE9B0'),
  /** The whole width of the headlight's cone, in degrees. */
  headlightAngle: z._default(numberIn(5, 170), 56),
  /** Rock runs through these colours, upward, once every `rockPeriod` metres. */
  rock: z._default(z.array(colour).check(z.minLength(1), z.maxLength(MAX_ROCK_COLOURS)), [
    '#5B5F86',
    '#9A6478',
    '#D08A68',
    '#8B6A7E',
    '#4F7F86',
  ]),
  rockPeriod: z._default(numberIn(1, 1e4), 46),
  /** What settles on level ground, and how much of that ground it covers. */
  sand: z._default(colour, '#E6D3A3'),
  sandCover: z._default(numberIn(0, 1), 0.8),
  /** Patches of growth on slopes, and how much of them they cover. */
  growth: z._default(colour, '#3FA37C'),
  growthCover: z._default(numberIn(0, 1), 0.45),
  /** Makes rock layers and sand follow spheres about this point instead of level planes. */
  center: z.optional(z.tuple([numberIn(-1e7, 1e7), numberIn(-1e7, 1e7), numberIn(-1e7, 1e7)])),
});

export type Look = z.output<typeof lookSchema>;

export const looks = {
  classic: {
    fog: '#002B73',
    fogAbove: '#0F63B8',
    fogBelow: '#00143F',
    visibility: 107,
    caustics: 0.25,
    headlight: '#FFE166',
    headlightAngle: 46,
    rock: ['#D10101', '#D6AC0F', '#9569BE', '#2970C0', '#233680', '#5E1089'],
    rockPeriod: 31,
    sandCover: 0,
    growthCover: 0,
  },
  hills: {},
  terraces: {},
  planet: { center: [0, 0, 0] },
  ocean: {},
} satisfies Record<string, z.input<typeof lookSchema>>;
