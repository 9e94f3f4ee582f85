import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { dualGridStack, dualGridTiles, paintAtlas, readTexture, type TileImage } from '../../../app/kernels.js';
import { ATLAS_INDEX_BY_CASE, PIECE_CASES } from '../../../src/tiles/dual-grid.js';
import { joinSheet, pixelAt } from '../../../src/tiles/image.js';

const ALL_CASES = Array.from({ length: 16 }, (_, mask) => mask);

function opaqueCorners(tile: TileImage): number {
  const last = tile.width - 1;
  const isOpaque = (x: number, y: number) => +(pixelAt(tile, x, y)[3] > 127);
  return isOpaque(0, last) + 2 * isOpaque(last, last) + 4 * isOpaque(last, 0) + 8 * isOpaque(0, 0);
}

const tiles = dualGridTiles(paintAtlas({ fill: '#336699', grain: 0 }));

test("generated art covers each case's corners, and joins wherever two cases can meet", () => {
  expect(tiles.map(opaqueCorners)).toEqual(ALL_CASES);
  const columnOf = (mask: number, x: number) => ALL_CASES.map((y) => pixelAt(tiles[mask], x, y)[3]);
  for (const left of ALL_CASES) {
    const meets = (right: number) => !(left & 2) === !(right & 1) && !(left & 4) === !(right & 8);
    for (const right of ALL_CASES.filter(meets)) expect(columnOf(left, 15)).toEqual(columnOf(right, 0));
  }
});

test.each([6, 3])('six pieces in rows of %i turn into all sixteen', (columns) => {
  const pieces = PIECE_CASES.map((mask) => tiles[mask]);
  expect(dualGridTiles(joinSheet(pieces, columns, 16))).toEqual(tiles);
});

test('materials stack upward, without those that are wholly covered', () => {
  const stackOf = (...corners: number[]) => dualGridStack({ width: 2, height: 2, tiles: corners }, 1, 1);
  expect(stackOf(3, 3, 3, 3)).toEqual([3 * 16 + 15]);
  expect(stackOf(5, 1, 1, 2)).toEqual([16 + 15, 2 * 16 + 10, 5 * 16 + 8]);
});

test('a .raw file is RGB of a given size, with magenta as an optional key', async () => {
  const bytes = Uint8Array.of(255, 0, 255, 1, 2, 3);
  const read = async (magentaKey: boolean) => (await readTexture(bytes, 'a.RAW', { size: [2, 1], magentaKey })).data;
  expect([...(await read(false))]).toEqual([255, 0, 255, 255, 1, 2, 3, 255]);
  expect([...(await read(true))]).toEqual([0, 0, 0, 0, 1, 2, 3, 255]);
  await expect(readTexture(bytes, 'a.raw', { size: [2, 2] })).rejects.toThrow(
    'a.raw: the file has 6 bytes; expected 12',
  );
});

test('a PNG of any depth becomes RGBA', async () => {
  const read = async (image: Omit<Parameters<typeof encode>[0], 'width' | 'height'>) =>
    (await readTexture(encode({ width: 2, height: 1, channels: 1, ...image }), 'a.png')).data.join();
  expect(await read({ depth: 16, data: Uint16Array.of(65535, 257) })).toBe('255,255,255,255,1,1,1,255');
  expect(await read({ depth: 1, data: Uint8Array.of(0x40) })).toBe('0,0,0,255,255,255,255,255');
  expect(
    await read({
      data: Uint8Array.of(1, 0),
      palette: [
        [1, 2, 3],
        [4, 5, 6],
      ],
    }),
  ).toBe('4,5,6,255,1,2,3,255');
});

test('an interlaced PNG of two bits a pixel is read', async () => {
  const { data } = await readTexture(readFileSync('test/fixtures/interlaced-2-bit.png'), 'a.png');
  expect([...data]).toEqual([255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255]);
});

test('a PNG that is cut short, or has a wrong byte, is refused', async () => {
  const png = encode({ width: 4, height: 4, data: new Uint8Array(64).map((_, n) => 37 * n) });
  const endChunkBytes = 12;
  for (let at = 0; at < png.length - endChunkBytes - 8; at++) {
    for (const damaged of [png.subarray(0, at), png.map((byte, n) => (n === at ? byte ^ 16 : byte))]) {
      await expect(readTexture(damaged, 'a.png')).rejects.toThrow(/^a.png: /);
    }
  }
});

const publicData = process.env.HADAL_PUBLIC_DATA;

describe.skipIf(!publicData)('public atlases', () => {
  const bytesOf = (name: string) => readFileSync(join(publicData!, 'dual-grid', name));

  test('share our layout', () => {
    expect(ATLAS_INDEX_BY_CASE).toEqual(JSON.parse(String(bytesOf('layout.json'))).atlasIndexByCornerBits);
  });

  test.each(['Dirt', 'Grass', 'Sand'])("%s is opaque at each case's corners", async (name) => {
    const atlas = await readTexture(bytesOf(`Demo${name}Tiles.png`), name);
    expect(dualGridTiles(atlas).map(opaqueCorners)).toEqual(ALL_CASES);
  });
});

test.skipIf(!publicData).each(['0g01', '0g02', '3p04'])(
  "PngSuite's interlaced %s equals its plain twin",
  async (name) => {
    const [interlaced, plain] = ['i', 'n'].map((kind) =>
      readFileSync(join(publicData!, 'png', `bas${kind}${name}.png`)),
    );
    const image = await readTexture(interlaced, name);
    expect(image).toEqual(await readTexture(plain, name));
    expect([image.width, image.height, new Set(image.data).size > 1]).toEqual([32, 32, true]);
  },
);
