// A whole world from a heightmap: its ground, sea, surroundings, spawn, life and look.
import * as z from 'zod/mini';
import { toSixteenBits } from '../heightfield/heightfield.js';
import { MAX_LEVELS } from '../terrain/nodes/heightmap.js';
import type { Recipe } from '../terrain/recipe.js';
import { coordinate } from '../validation/fields.js';
import { parse } from '../validation/parse.js';
import type { Heightmap } from './heightmap.js';
import { chooseSpawn } from './spawn.js';
import { Surface } from './surface.js';
import { scaleSchema, toMetres, type Relief } from './to-metres.js';

const optionsSchema = z.extend(scaleSchema, {
  /** 0, unless no ground lies below 0: then the sea covers half of it. */
  seaLevel: z.optional(coordinate),
});

/** The map's scale and place in the world. An option comes before what the file says. */
export type HeightmapOptions = z.input<typeof optionsSchema>;

/** Metres of water, at least: around the map, and over the lowest ground of one that is flooded. */
const OPEN_SEA_DEPTH = 30;
/** Metres that the skirt runs for each that it may fall, and at least. */
const SKIRT_RUN = 3;
const LEAST_SKIRT = 96;
const MEDIAN_SAMPLES = 10_000;

const medianOf = (values: number[]): number | undefined =>
  Float64Array.from(values)
    .sort()
    .at(values.length >> 1);

function chooseSeaLevel({ range: [low], heights }: Relief): number {
  if (low < 0) return 0;
  const count = Math.min(heights.length, MEDIAN_SAMPLES);
  const samples = Array.from({ length: count }, (_, n) => heights[Math.floor((n * heights.length) / count)]);
  return Math.ceil(Math.max(medianOf(samples)!, low + OPEN_SEA_DEPTH));
}

/** A level seabed, as deep as the map's wet edges mostly are. */
function surround({ width, height, heights }: Relief, seaLevel: number): { outside: number; skirt: number } {
  const edge = [...heights.subarray(0, width), ...heights.subarray(-width)];
  for (let row = 1; row < height - 1; row++) edge.push(heights[row * width], heights[(row + 1) * width - 1]);
  const outside = Math.min(seaLevel - OPEN_SEA_DEPTH, medianOf(edge.filter((ground) => ground < seaLevel)) ?? Infinity);
  const fall = edge.reduce((most, ground) => Math.max(most, Math.abs(ground - outside)), 0);
  return { outside, skirt: Math.min(1e6, Math.max(LEAST_SKIRT, Math.ceil(SKIRT_RUN * fall))) };
}

/** Every other point of every other row, each smoothed with its neighbours so that fine detail does not alias. */
function thinOut(relief: Relief): Relief {
  const { width, height, heights, cellSize } = relief;
  const [columns, rows] = [Math.ceil(width / 2), Math.ceil(height / 2)];
  const thinned = new Float32Array(columns * rows);
  const smoothed = (x: number, z: number) => {
    const at = x + Math.max(0, Math.min(height - 1, z)) * width;
    return heights[x > 0 ? at - 1 : at] + 2 * heights[at] + heights[x < width - 1 ? at + 1 : at];
  };
  for (let z = 0, to = 0; z < height; z += 2) {
    for (let x = 0; x < width; x += 2)
      thinned[to++] = (smoothed(x, z - 1) + 2 * smoothed(x, z) + smoothed(x, z + 1)) / 16;
  }
  return { ...relief, width: columns, height: rows, heights: thinned, cellSize: [2 * cellSize[0], 2 * cellSize[1]] };
}

/** Each holds down to its depth at the spawn, in metres. */
const HABITATS = [
  { downTo: 60, plants: 'reef', look: { fog: '#1088B8', fogAbove: '#6FDDE8', fogBelow: '#06386B', caustics: 0.8 } },
  {
    downTo: 140,
    plants: 'kelp',
    look: {
      fog: '#127F84',
      fogAbove: '#86DDBE',
      fogBelow: '#063846',
      caustics: 0.4,
      sand: '#D9CD98',
      growth: '#5F8F35',
    },
  },
  {
    downTo: Infinity,
    plants: 'glow',
    look: {
      fog: '#12508C',
      fogAbove: '#3F97CC',
      fogBelow: '#08214A',
      caustics: 0,
      sunlight: '#9CC4E8',
      sand: '#C9C4B8',
      growth: '#3E8FA0',
    },
  },
] as const;

const ROCK = ['#8C7B68', '#B59B7A', '#7A7674', '#A08A78'];
/** Daylight is full down to the highest ground, and fades over this many times the rest, so that all of it can be seen. */
const DAYLIGHT_REACH = 1.5;
const LEAST_DAYLIGHT_DEPTH = 260;

/** The recipe, and the ground that went into it. `place` begins each error. */
export function planWorld(place: string, map: Heightmap, options: HeightmapOptions) {
  const { seaLevel: givenSeaLevel, ...scale } = parse(place, optionsSchema, options);
  let relief = toMetres(place, map, scale);
  while (relief.heights.length > MAX_LEVELS) relief = thinOut(relief);
  const { width, heights, range, cellSize, origin } = relief;
  const seaLevel = givenSeaLevel ?? chooseSeaLevel(relief);
  const shape = {
    width,
    levels: toSixteenBits(heights, range),
    range,
    cellSize,
    origin,
    ...surround(relief, seaLevel),
  };
  const { spawn, depth } = chooseSpawn(new Surface(shape), seaLevel, map);
  const { plants, look } = HABITATS.find(({ downTo }) => depth <= downTo)!;
  const daylightHeight = Math.min(seaLevel, range[1]);
  const daylightDepth = Math.min(1e5, Math.max(LEAST_DAYLIGHT_DEPTH, DAYLIGHT_REACH * (daylightHeight - range[0])));
  const recipe = {
    density: { type: 'heightmap', ...shape },
    slope: 1,
    seaLevel,
    spawn,
    life: { plants },
    look: { ...look, rock: [...ROCK], rockPeriod: 21, daylightHeight, daylightDepth },
  } satisfies Recipe;
  return { recipe, relief };
}

/** A recipe for `createSimulation`. Its `density` is a node like any other, so caves can be cut from it. */
export const heightmapTerrain = (map: Heightmap, options: HeightmapOptions = {}): Recipe =>
  planWorld('heightmapTerrain', map, options).recipe;
