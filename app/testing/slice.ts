// A flat cut through the world, a cell to the metre, to look at when a test fails.
import { hexToBytes } from '@noble/hashes/utils.js';
import { encode } from 'fast-png';
import * as z from 'zod/mini';
import { installedLiquids, Liquids } from '../../components/liquid.js';
import { playersOf } from '../../components/player.js';
import { positionOf } from '../../components/pose.js';
import { BaseTerrain } from '../../components/terrain.js';
import { isDeclared, resource } from '../../src/ecs/index.js';
import { perAxis, type Vec3 } from '../../src/math/vector.js';
import { oneOf, position, wholeNumberIn, withDefault } from '../../src/validation/fields.js';
import { parse } from '../../src/validation/parse.js';
import type { Simulation } from '../simulation.js';

const sliceOptions = z.strictObject({
  /** The axes that run across and up the picture. Default: a side view along z, the heading at spawn. */
  plane: withDefault(oneOf(['zy', 'xy', 'xz']), 'zy'),
  /** Default: the local player's submarine. */
  center: z.optional(position),
  /** Metres. */
  width: withDefault(wholeNumberIn(1, 512), 61),
  height: withDefault(wholeNumberIn(1, 512), 21),
});

/** Which plane to cut, where, and how many metres of it to show. */
export type SliceOptions = z.input<typeof sliceOptions>;

interface Substance {
  readonly name: string;
  readonly symbol: string;
  readonly colour: string;
}

const ROCK = { name: 'rock', symbol: '#', colour: '#8A7560' };
const SEA = { name: 'sea', symbol: '.', colour: '#0B3C68' };
const SKY = { name: 'sky', symbol: "'", colour: '#DDF1FF' };
const SUBMARINE = { name: 'submarine', symbol: '@', colour: '#FFD21A' };
const PIXELS_PER_METRE = 8;

/** Each liquid takes the first letter of its name that is still free. */
function liquidsOf(sim: Simulation): Map<string, Substance> {
  const liquids = new Map<string, Substance>();
  for (const { name, colour = '#FF00FF' } of installedLiquids(sim.world)) {
    const taken = [...liquids.values()].map(({ symbol }) => symbol);
    const symbol = [...name, ...name.toUpperCase()].find((letter) => !taken.includes(letter)) ?? '?';
    liquids.set(name, { name, symbol, colour });
  }
  return liquids;
}

/** Rows run from the top down; a plan has north, which is -z, at the top. */
function cut(sim: Simulation, options: SliceOptions) {
  const { plane, center = sim.submarine.position, width, height } = parse('slice', sliceOptions, options);
  const [across, down] = [...plane].map((axis) => 'xyz'.indexOf(axis));
  const players = new Set(playersOf(sim.world).map((player) => positionOf(sim.world, player).map(Math.round).join()));
  const hasLiquid = isDeclared(sim.world, Liquids);
  const { seaLevel = Infinity } = resource(sim.world, BaseTerrain);
  const liquids = liquidsOf(sim);

  function placeOf(column: number, row: number): Vec3 {
    const place = perAxis((axis) => Math.round(center[axis]));
    place[across] += column - (width >> 1);
    place[down] += (row - (height >> 1)) * (plane === 'xz' ? 1 : -1);
    return place;
  }

  function substanceAt([x, y, z]: Vec3): Substance {
    if (players.has(`${x},${y},${z}`)) return SUBMARINE;
    if (sim.density(x, y, z) >= 0) return ROCK;
    // A film on the cell's floor or roof shows too.
    const layer = hasLiquid ? [0, -0.499, 0.499].map((rise) => sim.liquidAt(x, y + rise, z)).find(Boolean) : undefined;
    return (layer && liquids.get(layer.liquid)) ?? (y > seaLevel ? SKY : SEA);
  }

  const rows = Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => substanceAt(placeOf(column, row))),
  );
  const [first, last] = [placeOf(0, 0), placeOf(width - 1, height - 1)];
  const fixed = 3 - across - down;
  const span = (axis: number) => `${'xyz'[axis]} ${first[axis]} to ${last[axis]}`;
  return { rows, title: `${span(across)} across, ${span(down)} down, at ${'xyz'[fixed]} ${first[fixed]}` };
}

/** A line that says where the cut lies, a character for each cell, and a key. */
export function sliceText(sim: Simulation, options: SliceOptions = {}): string {
  const { rows, title } = cut(sim, options);
  const key = [...new Set(rows.flat())].map(({ symbol, name }) => `${symbol} ${name}`).join('  ');
  return [title, ...rows.map((row) => row.map(({ symbol }) => symbol).join('')), key].join('\n');
}

/** The bytes of a PNG file, 8 pixels to the metre. */
export function slicePng(sim: Simulation, options: SliceOptions = {}): Uint8Array {
  const colours = cut(sim, options).rows.map((row) => row.map(({ colour }) => hexToBytes(colour.slice(1))));
  const [width, height] = [colours[0].length * PIXELS_PER_METRE, colours.length * PIXELS_PER_METRE];
  const data = new Uint8Array(3 * width * height);
  for (let y = 0; y < height; y++) {
    const row = colours[Math.floor(y / PIXELS_PER_METRE)];
    for (let x = 0; x < width; x++) data.set(row[Math.floor(x / PIXELS_PER_METRE)], 3 * (x + y * width));
  }
  return encode({ width, height, data, channels: 3 });
}
