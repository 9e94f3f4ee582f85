// The options of the commands that read a heightmap.
import { InvalidArgumentError, Option } from 'commander';
import type { ReadHeightmapOptions } from '../../src/heightmaps/files/read-heightmap.js';
import type { ScaleOptions } from '../../src/heightmaps/to-metres.js';

export type HeightmapFlags = ScaleOptions & Omit<ReadHeightmapOptions, 'noData'> & { nodata?: number };

/** A parser for an option's value: so many numbers, with commas or an x between them. One comes without a list. */
export const numbers =
  (example: string, ...counts: number[]) =>
  (text: string): number | number[] => {
    const values = text.split(/[,x]/i).map((part) => (part.trim() === '' ? NaN : Number(part)));
    if (counts.includes(values.length) && values.every(Number.isFinite)) return values.length > 1 ? values : values[0];
    throw new InvalidArgumentError(`Expected ${counts.includes(1) ? 'a number' : 'two numbers'}, such as ${example}.`);
  };

export const heightmapOptions = (): Option[] => [
  new Option('--cell-size <m>', "metres between points, or east,south (default: the file's, or 1)").argParser(
    numbers('2.5 or 80x92', 1, 2),
  ),
  new Option(
    '--height-range <low,high>',
    "metres at black and white, or at a survey's least and greatest values (default: the file's, or -64,0)",
  ).argParser(numbers('-120,15', 2)),
  new Option('--height-scale <m>', 'metres to a unit of the file: 0.3048 for feet, -1 for depths')
    .argParser(numbers('0.3048', 1))
    .conflicts('heightRange'),
  new Option('--origin <x,z>', 'where the north-west point lies (default: 0,0)').argParser(numbers('-512,-512', 2)),
  new Option('--nodata <value>', 'a further value that means no data').argParser(numbers('0', 1)),
  new Option('--size <width>x<height>', 'of a raw file (default: square)').argParser(numbers('1025x513', 2)),
  new Option('--big-endian', 'a raw file has its high bytes first'),
  new Option('--signed', 'a raw file holds signed metres, not grey levels'),
];
