import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { generateHeightfield, readHeightmap } from '../../../app/kernels.js';
import { heightmapPng, previewPng } from '../../../src/heightfield/images.js';

const fixture = (name) => readFileSync(join('test/fixtures/heightmaps', name));
const read = (name) => readHeightmap(fixture(name), name);
const utf8 = (text) => new TextEncoder().encode(text);
const ramp = Array.from({ length: 360 }, (_, n) => (n === 43 ? NaN : 7 * (n % 20) - 11 * Math.floor(n / 20) - 40));
const near = (numbers, digits = 2) => numbers.map((each) => expect.closeTo(each, digits));
const US_FOOT = 1200 / 3937;

describe('files that GDAL wrote', () => {
  // At 60 degrees north, a degree of WGS 84 is 55,800 m of longitude and 111,412 m of latitude.
  test.each([
    ['strips-int16.tif', [2, 3], 1, 0],
    ['tiles-float.tif', [2, 3], 1, 0],
    ['big-endian.tif', [2, 3], 1, 0],
    ['big-endian-predicted.tif', [2, 3], 1, 0],
    ['two-bands.tif', [2, 3], 1, 0],
    ['degrees.tif', [55.8, 111.412], 1, 0],
    ['degrees.asc', [55.8, 111.412], 1, 0],
    ['mercator.tif', [(2 * 55800) / 111319.5, (1.5 * 111412) / 111319.5], 1, 0],
    ['feet.tif', [2 * US_FOOT, 3 * US_FOOT], US_FOOT, 0],
    ['feet-depths.tif', [2 * US_FOOT, 3 * US_FOOT], -US_FOOT, 0],
    ['feet-and-metres.tif', [2 * US_FOOT, 3 * US_FOOT], 1, 0],
    ['scaled.tif', [2, 3], 0.1, -5],
  ])('%s has its heights and its scale', async (name, cell, scale, offset) => {
    const { width, height, heights, cellSize, heightScale = 1, heightOffset = 0, white } = await read(name);
    expect([width, height, white]).toEqual([20, 18, undefined]);
    expect([...heights]).toEqual(ramp);
    expect(cellSize).toEqual(near(cell, 3));
    expect([heightScale, heightOffset]).toEqual(near([scale, offset], 9));
  });

  test('LZW is unpacked through every width of code', async () => {
    const at = (column, row) => (row % 4 ? (column * column + 3 * column * row) % 251 : 0);
    const expected = Float32Array.from({ length: 160 * 160 }, (_, n) => at(n % 160, Math.floor(n / 160)));
    expect((await read('long-lzw.tif')).heights).toEqual(expected);
  });

  test('rows stored from the south are turned over', async () => {
    const { heights, cellSize } = await read('south-up.tif');
    expect([...heights]).toEqual(ramp.map((_, n) => ramp[(n % 20) + 20 * (17 - Math.floor(n / 20))]));
    expect(cellSize).toEqual([2, 3]);
  });

  test('images give grey levels and no scale, and a clear pixel has no data', async () => {
    const [png, tiff] = [await read('image.png'), await read('image.tif')];
    expect(png).toEqual({
      width: 20,
      height: 18,
      white: 65535,
      heights: Float32Array.from(ramp, (each) => each + 1000),
    });
    expect([tiff.white, tiff.cellSize, tiff.heights[359]]).toEqual([65535, undefined, ramp[359] + 1000]);
  });

  test('a damaged zstd block does not hang the reader', async () => {
    const bytes = fixture('two-bands.tif');
    bytes.set([7, 14, 144], 476);
    expect(await readHeightmap(bytes, 'map.tif')).toMatchObject({ width: 20, height: 18 });
  });

  test('a size for which it has too few tiles is refused', async () => {
    const bytes = fixture('tiles-float.tif');
    // The values of its first two tags.
    for (const at of [18, 30]) bytes.writeUInt16LE(8192, at);
    await expect(readHeightmap(bytes, 'map.tif')).rejects.toThrow('it lists 4 of its 262144 blocks');
  });

  test.each(['strips-int16.tif', 'tiles-float.tif', 'feet.tif', 'image.png', 'degrees.asc'])(
    '%s is refused wherever it is cut short',
    async (name) => {
      const bytes = fixture(name);
      for (let length = 0; length < bytes.length - 20; length += 37) {
        const error = await readHeightmap(bytes.subarray(0, length), name).catch((error) => error);
        expect([length, error.name, error.message?.startsWith(`${name}: `)]).toEqual([length, 'InputError', true]);
      }
    },
  );
});

describe('an ASCII grid', () => {
  const clean = 'ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 2.5\nNODATA_value -1\n1.5 -2 3\n-1 0.25 -6\n';
  const expected = { width: 3, height: 2, cellSize: [2.5, 2.5], heights: Float32Array.of(1.5, -2, 3, NaN, 0.25, -6) };

  test.each([
    ['as it is', utf8(clean)],
    ['from Windows', utf8(`\uFEFF${clean.toUpperCase().replaceAll('\n', '\r\n')}\x1A`)],
    ['in UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['with decimal commas', utf8(clean.replaceAll('.', ','))],
    ['with semicolons and decimal commas', utf8(clean.replaceAll('.', ',').replaceAll(' ', ';'))],
    ['with commas between values', utf8(clean.replaceAll(' ', ','))],
    ['with tabs, a title and blank lines', utf8(`Our bay\n\n${clean.replaceAll(' ', '\t').replaceAll('\n', '\n\n')}`)],
    ['with other line breaks', utf8(clean.replace('3\n-1 ', '3 -1\n'))],
    ['with exponents and words', utf8(clean.replace('1.5 -2 3\n-1', '15E-1 \u22122 +3.\nnan'))],
    [
      'with centres and no stated mark',
      utf8(clean.replaceAll('corner', 'center').replace(/NO.*/, '').replace('-1', '-9999')),
    ],
  ])('is read %s', async (_name, bytes) => expect(await readHeightmap(bytes, 'bay.txt')).toEqual(expected));

  test('gives the numbers that JavaScript reads', async () => {
    const word = fc
      .tuple(fc.double({ min: -9000, max: 9000, noNaN: true }), fc.nat(25))
      .map(([x, digits]) => x.toFixed(digits));
    const property = fc.asyncProperty(fc.array(word, { minLength: 4, maxLength: 4 }), async (words) => {
      const { heights } = await readHeightmap(utf8(`ncols 2\nnrows 2\n${words.join(' ')}`));
      expect([...heights]).toEqual(words.map((each) => expect.closeTo(Math.fround(Number(each)), 12)));
    });
    await fc.assert(property, { seed: 1 });
  });

  test.each([
    ['0', '0', '0.25', 0.25],
    ['-40', '-40', '0.5', 0.5],
    ['400000', '5000000', '0.1', 0.1],
    ['-80', '-0.25', '0.25', 27829.87],
  ])('at %s, %s a cell of %s is %d m wide', async (x, y, cell, metres) => {
    const text = `ncols 2\nnrows 2\nxllcorner ${x}\nyllcorner ${y}\ncellsize ${cell}\n1 2 3 4`;
    expect((await readHeightmap(utf8(text))).cellSize[0]).toBeCloseTo(metres, 1);
  });

  test.each([
    [clean.replace('0.25', 'deep'), 'line 8 has "deep"; expected a height'],
    [clean.replace(' -6', ''), 'it has 5 heights; expected 6, for ncols 3 and nrows 2'],
    [`${clean}7`, 'it has more than 6 heights'],
    [clean.replace('nrows 2\n', ''), 'nrows is missing'],
    [clean.replace('2.5', '0'), 'cellsize is 0; expected a number above 0'],
    [clean.replace('ncols 3', 'ncols 900000'), 'it is 900000 x 2 points; expected at most 32769 a side'],
    ['ncols 9000\nnrows 9000\n1', 'it is 9000 x 9000 points'],
    ['ncols 2\nnrows 2\n-9999 -9999 -9999 -9999', 'every point is marked as having no data'],
  ])('is refused with its fault: %#', (text, message) =>
    expect(readHeightmap(utf8(text), 'bay.asc')).rejects.toThrow(`bay.asc: ${message}`),
  );
});

describe('a PNG', () => {
  test.each([1, 2, 3, 4])('of 8 bits and %d channels gives its greys', async (channels) => {
    const greys = [0, 9, 200, 255, 17, 80];
    const pixel = (grey) => [...Array(channels > 2 ? 3 : 1).fill(grey), ...(channels % 2 ? [] : [255])];
    const map = await readHeightmap(
      encode({ width: 3, height: 2, channels, data: Uint8Array.from(greys.flatMap(pixel)) }),
    );
    expect(map).toEqual({ width: 3, height: 2, white: 255, heights: Float32Array.from(greys) });
  });

  test('that the builder wrote has its scale, and its preview is refused', async () => {
    const range = [-90, 30];
    const field = generateHeightfield({ x_border: [-20, 60], y_border: 40, step: 2, height_range: range });
    const { heights, heightScale, heightOffset, ...rest } = await readHeightmap(heightmapPng(field, range));
    expect(rest).toEqual({ width: 41, height: 21, cellSize: [2, 2], origin: [-20, 0], white: 65535 });
    expect([...heights].map((level) => level * heightScale + heightOffset)).toEqual(near([...field.heights]));
    await expect(readHeightmap(previewPng(field, range), 'preview.png')).rejects.toThrow('this is a colour picture');
  });

  test('that claims to be huge is refused from its header', async () => {
    const bytes = Buffer.from(fixture('image.png'));
    for (const at of [16, 20]) bytes.writeUint32BE(30000, at);
    await expect(readHeightmap(bytes, 'a.png')).rejects.toThrow('a.png: it is 30000 x 30000 points');
    for (const at of [16, 20]) bytes.writeUint32BE(4, at);
    await expect(readHeightmap(bytes, 'a.png')).rejects.toThrow('it unpacks to more than the 36 bytes');
  });

  test.each([1, 2, 3, 4])('of 16 bits and %d channels, interlaced, keeps them all', async (channels) => {
    const greys = Array.from({ length: 33 }, (_, n) => 1999 * n + 1);
    const data = Uint16Array.from(greys.flatMap((grey) => Array(channels).fill(grey)));
    const bytes = encode({ width: 3, height: 11, depth: 16, channels, data }, { interlace: 'Adam7' });
    expect([...(await readHeightmap(bytes)).heights]).toEqual(greys);
  });
});

describe('a raw file', () => {
  const bytes = Uint8Array.of(1, 0, 0, 1, 255, 255, 128, 0, 5, 0, 6, 0);

  test('is square, or has the size that its name or an option gives', async () => {
    const expected = { width: 3, height: 2, white: 65535, heights: Float32Array.of(1, 256, 65535, 128, 5, 6) };
    expect(await readHeightmap(bytes, 'bay_3x2.r16')).toEqual(expected);
    expect(await readHeightmap(bytes, 'bay.bin', { size: [3, 2] })).toEqual(expected);
    expect([...(await readHeightmap(bytes.subarray(4), 'bay.raw', { noData: 5 })).heights]).toEqual([
      65535,
      128,
      NaN,
      6,
    ]);
    await expect(readHeightmap(bytes, 'bay.r16')).rejects.toThrow('the file has 12 bytes; expected a square');
    await expect(readHeightmap(bytes, 'bay.r16', { size: [2, 2] })).rejects.toThrow('expected 8, for 2 x 2 points');
    await expect(readHeightmap(bytes, 'bay.bin')).rejects.toThrow('this is not a heightmap');
  });

  test.each([1, 256, 200.5])('is read in either byte order, with hills of %d levels to the unit', async (factor) => {
    const hills = Uint16Array.from(
      { length: 64 * 64 },
      (_, n) => factor * Math.round(120 + 99 * Math.sin((n % 64) / 9)),
    );
    const little = Buffer.from(hills.buffer);
    expect((await readHeightmap(little, 'a.r16')).heights).toEqual(Float32Array.from(hills));
    // With a byte that is always 0, both orders give the same shape.
    const options = Number.isInteger(factor) ? { bigEndian: true } : {};
    expect((await readHeightmap(Buffer.from(little).swap16(), 'a.r16', options)).heights).toEqual(
      Float32Array.from(hills),
    );
  });

  test('from SRTM is signed, big-endian and a degree across', async () => {
    const { heights, latitude, cellSize } = await readHeightmap(bytes.subarray(0, 8), 'tiles/S01W080.hgt');
    expect([[...heights], latitude]).toEqual([[256, 1, -1, NaN], -0.5]);
    expect(cellSize[1]).toBeCloseTo(110574, -1);
  });
});

const data = process.env.HADAL_PUBLIC_DATA;

test.skipIf(!data)('public heightmaps have their known values', async () => {
  const open = (name) => readHeightmap(readFileSync(join(data, 'heightmaps', name)), name);
  const { width, height, heights, cellSize } = await open('small_crm.asc');
  expect([width, height, heights.reduce((sum, each) => sum + each)]).toEqual([241, 241, -41358082]);
  expect([0, 240, 240 * 241, 241 * 241 - 1].map((at) => heights[at])).toEqual([-684, -771, -622, -747]);
  expect(cellSize).toEqual(near([80.8, 92.4], 1));
  const levels = [...new Set((await open('dotrix-heightmap.png')).heights)];
  expect([levels.length, Math.min(...levels), Math.max(...levels)]).toEqual([8776, 27761, 65535]);
});
