import * as kernels from 'hadal/kernels';
import { deflateSync } from 'node:zlib';
import { binaryStl, sphere } from '../../test/support/models.js';
import type { Job } from './scaling.js';

/** Odd, unequal sides with about this product. */
const odd = (side: number) => Math.round(side) | 1;
const planeOf = (count: number): [number, number] => [odd(1.3 * Math.sqrt(count)), odd(Math.sqrt(count) / 1.3)];

function waves([width, height, depth = 1]: number[]): Float32Array {
  return new Float32Array(width * height * depth).map((_, n) => {
    const [x, y, z] = [n % width, Math.floor(n / width) % height, Math.floor(n / width / height)];
    return Math.sin(x / 7 + Math.sin(y / 11)) + Math.cos(y / 9 + Math.sin(z / 5)) * Math.cos(z / 8 + x / 31);
  });
}

const solid = (['marchingCubes', 'marchingTetrahedra'] as const).map((name): Job => ({
  name,
  unit: 'samples',
  usual: 300_000,
  prepare(count) {
    const size = [1.4, 0.5, 1 / 0.7].map((share) => odd(share * Math.cbrt(count))) as [number, number, number];
    const samples = waves(size);
    return () => kernels[name](samples, size);
  },
}));

const flat = Object.entries<(values: Float32Array, size: [number, number]) => unknown>({
  contours: kernels.contours,
  marchingSquares: kernels.marchingSquares,
  'marchingSquares, merged': (values, size) => kernels.marchingSquares(values, size, { merge: true }),
  erode: kernels.erode,
}).map(([name, kernel]): Job => ({
  name,
  unit: 'samples',
  usual: 300_000,
  prepare(count) {
    const size = planeOf(count);
    const values = waves(size);
    return () => kernel(values, size);
  },
}));

export function tileFile(format: 'csv' | 'json' | 'tmx' | 'zlib.tmx', count: number): string {
  const [width, height] = planeOf(count);
  const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => (x * y + x) % 41));
  if (format === 'json') return JSON.stringify(rows);
  if (format === 'csv') return rows.join('\n');
  const data =
    format === 'tmx'
      ? `<data encoding="csv">${rows.join(',\n')}</data>`
      : `<data encoding="base64" compression="zlib">${deflateSync(Uint32Array.from(rows.flat())).toString('base64')}</data>`;
  const size = `width="${width}" height="${height}"`;
  return `<map orientation="orthogonal" ${size}><layer name="a" ${size}>${data}</layer></map>`;
}

const readers = (['csv', 'json', 'tmx', 'zlib.tmx'] as const).map((format): Job => ({
  name: `readTileMap, ${format}`,
  unit: 'tiles',
  usual: 200_000,
  prepare(count) {
    const bytes = new TextEncoder().encode(tileFile(format, count));
    return () => kernels.readTileMap(bytes, `map.${format}`);
  },
}));

export function asciiGrid(count: number): string {
  const [width, height] = planeOf(count);
  const heights = waves([width, height]);
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from(heights.subarray(y * width, (y + 1) * width), (each) => (9 * each - 40).toFixed(2)).join(' '),
  );
  return `ncols ${width}\nnrows ${height}\ncellsize 3\n${rows.join('\n')}\n`;
}

/** A ball with ridges. */
export const ridgedStl = (triangles: number) =>
  binaryStl(
    sphere(1, Math.round(Math.sqrt(triangles / 2))).map((triangle) =>
      triangle.map((point) => point.map((part) => part * (1 + 0.15 * Math.sin(9 * point[1])))),
    ),
  );

const importers: Job[] = [
  {
    name: 'readHeightmap',
    unit: 'points',
    usual: 1_000_000,
    prepare(count) {
      const bytes = Buffer.from(asciiGrid(count));
      return () => kernels.readHeightmap(bytes, 'map.asc');
    },
  },
  {
    name: 'readVolume, 61 m across',
    unit: 'triangles',
    usual: 50_000,
    prepare(count) {
      const bytes = ridgedStl(count);
      return () => kernels.readVolume(bytes, 'ball.stl', { size: 61 });
    },
  },
  {
    name: 'readVolume, 5,000 triangles',
    unit: 'm³',
    usual: 200_000,
    prepare(volume) {
      const bytes = ridgedStl(5000);
      return () => kernels.readVolume(bytes, 'ball.stl', { size: Math.round(Math.cbrt(volume)) });
    },
  },
];

export const kernelJobs: Job[] = [
  ...solid,
  ...flat,
  ...readers,
  ...importers,
  {
    name: 'meshRegion',
    unit: 'm²',
    usual: 16_000,
    prepare(area) {
      const [width, depth] = planeOf(area);
      const terrain = kernels.compileTerrain('ocean', 4242);
      return () => kernels.meshRegion(terrain, { min: [700, -300, -3], max: [700 + width, -200, depth] });
    },
  },
  {
    name: 'generateHeightfield',
    unit: 'points',
    usual: 1_000_000,
    prepare(count) {
      const [x_border, y_border] = planeOf(count);
      return () => kernels.generateHeightfield({ x_border, y_border, seed: 4242, scale: 333 });
    },
  },
  {
    name: 'generateMaze',
    unit: 'rooms',
    usual: 40_000,
    prepare(count) {
      const [columns, rows] = planeOf(count);
      return () => kernels.generateMaze({ columns, rows, seed: 4242 });
    },
  },
];
