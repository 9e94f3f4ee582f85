import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { floorPlanOf, readTileMap } from '../../../app/kernels.js';

const read = (text: string) => readTileMap(new TextEncoder().encode(text), 'map');
const tmx = (body: string, more = 'orientation="orthogonal"') => `<map ${more} width="3" height="2">${body}</map>`;
const layer = (data: string, size = 'width="3" height="2"') => `<layer name="a" ${size}>${data}</layer>`;
const packed = (compression: string, bytes: Uint8Array) =>
  `<data encoding="base64" compression="${compression}">\n ${Buffer.from(bytes).toString('base64')}\n</data>`;
const tiledJson = (width: number, height: number, ...layers: object[]) =>
  JSON.stringify({ width, height, layers: layers.map((each) => ({ type: 'tilelayer', width, height, ...each })) });

const TILES = [1, 0, 2, 3, 4, 5];
const BYTES = Buffer.from(Uint32Array.from(TILES).buffer);
const ZSTD_MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
/** One segment of 24 bytes, in one stored block. */
const ZSTD = Uint8Array.of(...ZSTD_MAGIC, 0x20, 24, (24 << 3) | 1, 0, 0, ...BYTES);
/** Blocks that each repeat one byte 128 kB times. */
const zstdBomb = (blocks: number) => Uint8Array.of(...ZSTD_MAGIC, 0, 0xa0, ...Array(blocks).fill([2, 0, 16, 0]).flat());
/** As a streaming encoder writes it, with no size, and here a window of 1 GB. */
const ZSTD_STREAMED = Uint8Array.of(...ZSTD_MAGIC, 0, 0xa0, ...ZSTD.subarray(6));

test.each([
  ['JSON rows', '[[1,0,2],[3,4,5]]'],
  ['JSON with a comment', '// mine\n[[1,0,2],[3,4,5],]'],
  ['JSON in a code fence', '```json\r\n[[1,0,2],[3,4,5]]\r\n```\r\n'],
  ['CSV', '1,0,2\n3,4,5\n'],
  ['a spreadsheet', '\uFEFFLevel 1, draft;;;;\r\n;;;;\r\n;1;"0";2,0;\r\n;;;;\r\n;3; 4;5;\r\n'],
  ['tabs under headings', 'a\tb\tc\r1\t0\t2\r3\t4\t5'],
  ['aligned spaces', ' 1  0 2\n 3  4 5'],
  ['a numbered title over spaces', 'Level 1\n1 0 2\n3 4 5'],
  ['a title as wide as the map', '# Level 1\n-----\n1\t0 2\n3\u00A04 5'],
  ['rows without separators', 'Level 1\n102\n345\n'],
  ["NumPy's savetxt", '1.000000000000000000e+00 0.0e+00 2.0e+00\n3.0e+00 4.000000 5.'],
  ['three decimals, which a zero shows to be such', '1.000,0.000,2.000\n3.000,4.000,5.000'],
  ["a spreadsheet's scientific numbers", '1,00E+00;0,00E+00;2,00E+00\n3;4;5'],
  ['pandas with header and index', ',0,1,2\n0,1,0,2\n1,3,4,5\n'],
  ['pandas with named columns and some rows left out', ',a,b,c\n4,1,0,2\n7,3,4,5\n'],
  ['pandas with a named index', 'y,0,1,2\n0,1,0,2\n1,3,4,5\n'],
  ['pandas with a header over floats', '0,1,2\n1.0,0.0,2.0\n3.0,4.0,5.0\n'],
  ['a printed data frame', '   0  1  2\n0  1  0  2\n1  3  4  5'],
  ["R's write.csv", '"","V1","V2","V3"\n"1",1,0,2\n"2",3,4,5\n'],
  ["R's write.table", '"V1" "V2" "V3"\n"1" 1 0 2\n"2" 3 4 5\n'],
  ['TMX CSV', tmx(layer('<data encoding="csv">\n1,0,2,\n3,4,5\n</data>'))],
  ['TMX tiles', tmx(layer(`<data>${TILES.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data>`))],
  ['TMX base64', tmx(layer(packed('', BYTES)))],
  ['TMX zlib', tmx(layer(packed('zlib', deflateSync(BYTES))))],
  ['TMX gzip', tmx(layer(packed('gzip', gzipSync(BYTES))))],
  ['TMX zstd', tmx(layer(packed('zstd', ZSTD)))],
  ['TMX zstd from a stream', tmx(layer(packed('zstd', ZSTD_STREAMED)))],
  ['TMX with escaped line ends', tmx(layer('<data encoding="csv">&#13;\n1,0,2,&#xD;\n3,4,5&#13;\n</data>'))],
  ['Tiled JSON', tiledJson(3, 2, { data: TILES })],
  ['Tiled JSON gzip', tiledJson(3, 2, { compression: 'gzip', data: gzipSync(BYTES).toString('base64') })],
])('reads %s', async (_, text) => {
  const { width, height, layers } = await read(text);
  expect([width, height, [...layers[0].tiles]]).toEqual([3, 2, TILES]);
});

test.each([
  ['CSV', 'Höhle\r\n1\t0\t2\r\n3\t4\t5\r\n'],
  ['JSON', '[[1,0,2],[3,4,5]]'],
  ['TMX', tmx(layer(packed('', BYTES)).replace('"a"', '"Höhle 🐙"'))],
])('%s reads the same in UTF-16 of either byte order', async (_, text) => {
  const bytes = Buffer.from(`\uFEFF${text}`, 'utf16le');
  expect(await readTileMap(bytes)).toEqual(await read(text));
  expect(await readTileMap(bytes.swap16())).toEqual(await read(text));
});

test.each([
  ['11111\n10001\n11111', '[[1,1,1,1,1],[1,0,0,0,1],[1,1,1,1,1]]'],
  ['01\n10', '[[0,1],[1,0]]'],
  ['1\n0\n12', '[[1],[0],[12]]'],
  ['0,1\n1,0', '[[0,1],[1,0]]'],
  ['0,1,2', '[[0,1,2]]'],
  ['0,1,2\n3,4,5', '[[0,1,2],[3,4,5]]'],
  ['a,b,c\n0,1,2\n1,1,1', '[[0,1,2],[1,1,1]]'],
  ['My map\n0 1 1\n1 0 1', '[[0,1,1],[1,0,1]]'],
  ['0,1,2,3,4,5\n1,1,0,0,1,1', '[[1,1,0,0,1,1]]'],
  ['0,1\n1,1\n2,0\n3,1\n4,0\n5,1', '[[1],[1],[0],[1],[0],[1]]'],
])('%j is the map %s', async (text, json) => {
  expect(await read(text)).toEqual(await read(json));
});

test('any grid, however it is written, is read as it is or refused', async () => {
  const grids = fc
    .integer({ min: 2, max: 7 })
    .chain((width) => fc.array(fc.array(fc.nat(3), { minLength: width, maxLength: width }), { minLength: 2 }));
  const spellings = fc.constantFrom(
    String,
    (tile: number) => tile.toFixed(1),
    (tile: number) => tile.toExponential(18),
  );
  const titles = fc.constantFrom('', 'Level 1\n', 'The second cave, part 2\n\n');
  await fc.assert(
    fc.asyncProperty(grids, spellings, fc.constantFrom(...',;\t '), titles, async (grid, spell, separator, title) => {
      const map = await read(
        title + grid.map((row) => row.map((tile) => spell(tile)).join(separator)).join('\n'),
      ).catch(String);
      if (typeof map === 'string') expect(map).toContain('counts 0, 1, 2');
      else expect(map).toEqual(await read(JSON.stringify(grid)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("decodes the characters that XML escapes in a layer's name, once", async () => {
  const text = tmx(layer(packed('', BYTES))).replace('"a"', '"caf&#233; &amp;#233; &lt;"');
  expect((await read(text)).layers[0].name).toBe('café &#233; <');
});

test('separates flips from numbers, and drops the hexagonal bit', async () => {
  const [{ tiles, flips }] = (await read(tiledJson(4, 1, { data: [31, 30, 29, 28].map((bit) => 2 ** bit + 7) })))
    .layers;
  expect([[...tiles], [...flips]]).toEqual([
    [7, 7, 7, 7],
    [1, 2, 4, 0],
  ]);
});

test('flattens groups in order and joins chunks on both sides of zero', async () => {
  const chunk = (x: number, y: number) => `<chunk x="${x}" y="${y}" width="2" height="1">8,9</chunk>`;
  const chunked = (...chunks: string[]) => layer(`<data encoding="csv">${chunks.join('')}</data>`);
  const body = `${chunked(chunk(-2, -1))}<group visible="0">${chunked(chunk(0, 0))}</group>${chunked()}`;
  const map = await read(tmx(body, 'infinite="1"'));
  expect(map).toMatchObject({ width: 4, height: 2, origin: [-2, -1] });
  expect(map.layers.map(({ visible, tiles }) => [visible, tiles.join('')])).toEqual([
    [true, '89000000'],
    [false, '00000089'],
    [true, '00000000'],
  ]);
});

test.each([
  ['Title\n1,2,3\n\n4,5\n', 'map: row 4 has 2 tiles; expected 3, as in row 2'],
  ['[[1,2],[3]]', 'row 2 has 1 tiles'],
  ['1,2,3\n4,,6', 'row 2, column 2 is empty'],
  ['1,x,3\n4,5,6', 'row 1, column 2 is "x"'],
  ['1;1.000', 'column 2 is "1.000"'],
  ['1,1.5\n1,1', 'column 2 is "1.5"'],
  ['0,1,2,3\n1,1,1,1\n1,0,0,1', 'row 1 counts 0, 1, 2, ..., so it could be tiles or column numbers'],
  ['0,1,1\n1,1,0\n2,1,1', 'column 1 counts 0, 1, 2, ..., so it could be tiles or row numbers'],
  ['#,#,#\n1,0,1', 'row 1, column 1 is "#"'],
  ['#,#\n1,0,1', 'row 1, column 1 is "#"'],
  ['wall,door,wall\n1,0,1', 'row 1, column 1 is "wall"'],
  ['wall 1 1\n1 0 1', 'row 1, column 1 is "wall"'],
  ['#,door,#\n1,0,1', 'row 1, column 1 is "#"'],
  ['wall,door,1,0\n1,0,1,1', 'row 1, column 1 is "wall"'],
  ['nan,1\n1,0', 'row 1, column 1 is "nan"'],
  ['1;1;1\n1,0,1\n1,1,1', 'row 1, column 1 is "1;1;1"'],
  ['111\n1,0,1\n1,1,1', 'row 2 has 3 tiles'],
  ['#####\n10001\n11111', 'row 1, column 1 is "#####"'],
  ['WWDWW\n10001\n11111', 'row 1 is "WWDWW", which could be a title or tiles'],
  ['11111\n1001\n11111', 'row 2 has 4 digits, and row 1 has 5'],
  ['11\n10', 'row 1 is "11", which could be one tile or 2'],
  ['1,0,1\0', 'this is not text'],
  ['{"format":"rows","width":2,"height":1,"layers":[{"tiles":[1]}]}', 'the number of tiles is 1; expected 2'],
  ['{"format":"rows","width":2,"height":1,"layers":[]}', 'the number of layers is 0'],
  ['{"format":"tiled","width":2,"height":1,"layers":[{"tiles":[1,1],"flips":[0,8]}]}', 'flips at row 1, column 2 is 8'],
  ['', 'there are no tiles'],
  ['[[1,2]\n[3,4]]', 'map:2:1'],
  ['<map>\n<layer></map>', 'map:2: this is not valid XML'],
  ['<tileset/>', 'outermost element is "tileset"'],
  [tmx('', 'orientation="isometric"'), 'orientation is "isometric"; expected "orthogonal"'],
  [tmx(layer('<data encoding="csv">1,2</data>')), 'layer "a": the number of tiles is 2; expected 6'],
  [tmx(layer('<data/>', 'width="100000" height="100000"')), 'expected at most 4096 x 4096'],
  [tmx(layer(packed('lzma', BYTES))), 'compression is "lzma"'],
  [tmx(layer(packed('zlib', deflateSync(Buffer.alloc(40e6))))), 'unpacks to more than the 24 bytes'],
  [tmx(layer(packed('zstd', zstdBomb(9)))), 'unpacks to more than the 24 bytes'],
  [tmx(layer(packed('zstd', zstdBomb(9000)))), 'it has 9000 blocks, too many for 24 bytes'],
  [tmx(layer(packed('zstd', Uint8Array.of(...ZSTD_MAGIC, 0xa0, 0, 0, 0, 64)))), 'holds 1073741824 bytes instead of 24'],
  [tmx(layer(packed('zstd', Buffer.concat([ZSTD, zstdBomb(1)])))), 'goes on after its first frame'],
  [
    `{"width":1,"height":1,"layers":[${'{"type":"group","layers":['.repeat(20_000)}${']}'.repeat(20_001)}`,
    'depth of groups is 65',
  ],
  ['['.repeat(50_000), 'map:1:257: this is 257 levels deep; expected at most 256'],
])('names the cause and place of fault %#', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

describe('a floor plan', () => {
  const planOf = async (text: string) => floorPlanOf(await read(text));

  test('loses its margins and keeps its pits', async () => {
    expect(await planOf('0,0,0,0\n0,7,2,0\n0,0,1,0')).toMatchObject({ width: 2, tiles: Uint8Array.of(1, 2, 0, 1) });
  });

  test("reads Tiled's CSV export, in which -1 is no tile, unless 0 could mean either", async () => {
    expect((await planOf('0,0,0\n0,-1,0')).tiles.join('')).toBe('111101');
    expect((await planOf('2,5,2\n2,-1,2')).tiles.join('')).toBe('111101');
    await expect(planOf('0,1,0\n1,-1,1')).rejects.toThrow('both -1 and 0');
  });

  test("takes the layer above a Tiled map's ground, where 2 is no pit", async () => {
    const text = tiledJson(3, 1, { name: 'ground', data: [5, 5, 6] }, { name: 'top', data: [2, 0, 3] });
    expect(await planOf(text)).toMatchObject({ layer: 'top', tiles: Uint8Array.of(1, 0, 1) });
  });

  test('finds the floor in a Tiled layer without gaps', async () => {
    const { tiles } = await planOf(tiledJson(3, 3, { data: [2, 2, 2, 3, 9, 3, 2, 9, 2] }));
    expect(tiles.join('')).toBe('111101101');
  });

  test('is refused when too large or empty', async () => {
    await expect(planOf(Array(65).fill(1).join())).rejects.toThrow('too large: 65 x 1');
    await expect(planOf('0,0')).rejects.toThrow('empty');
  });
});

const publicData = process.env.HADAL_PUBLIC_DATA;

describe.skipIf(!publicData)('public maps', () => {
  const open = (path: string) => readTileMap(readFileSync(join(publicData!, 'tiled', path)), path);

  test.each(['all_layer_types', 'b64', 'b64_zlib'])('%s holds 1 to 48 in both formats', async (folder) => {
    const map = await open(`${folder}/map.tmx`);
    expect([...map.layers[0].tiles]).toEqual(Array.from({ length: 48 }, (_, index) => index + 1));
    expect(await open(`${folder}/map.json`)).toEqual(map);
  });

  test.each(['tmx', 'json'])('the infinite and the layerless map, as %s', async (format) => {
    expect((await open(`infinite_map/map.${format}`)).layers[0].tiles.reduce((a, b) => a + b)).toBe(1176);
    expect((await open(`no_layers/map.${format}`)).layers).toEqual([]);
  });

  test('flips and CSV', async () => {
    const [{ tiles, flips }] = (await open('flipped/flipped.tmx')).layers;
    expect([tiles.join(), flips.join()]).toEqual(['46,46,46,46', '1,2,3,0']);
    expect(await open('csvmap/csvmap.tmx')).toMatchObject({ width: 100, height: 100 });
  });
});
