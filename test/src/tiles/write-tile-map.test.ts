import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { floorPlanOf, paintTile, readTileMap, type TileMap } from '../../../app/kernels.js';
import { printTileMap } from '../../../src/tiles/files/printed.js';
import { writeCsv, writeJsonRows } from '../../../src/tiles/files/write-rows.js';
import { writeTmx } from '../../../src/tiles/files/write-tmx.js';
import { planMapOf, type PlanMap } from '../../../src/tiles/floor-plan.js';

const read = (text: string) => readTileMap(new TextEncoder().encode(text), 'map');
const tiledJson = (width: number, height: number, ...layers: object[]) =>
  JSON.stringify({ width, height, layers: layers.map((each) => ({ width, height, ...each })) });
const picture = paintTile({ fill: '#336699', size: 4 });
const asTmx = (map: PlanMap) => writeTmx(map, () => picture);
const WRITERS = [writeCsv, writeJsonRows, asTmx, (map: PlanMap) => JSON.stringify(printTileMap(map))];

function built(map: TileMap): string {
  const { width, tiles } = floorPlanOf(map);
  return tiles.join('').replace(new RegExp(`.{${width}}(?=.)`, 'g'), '$&/');
}

async function expectAllToBuild(map: PlanMap, plan: string) {
  expect(built(map)).toBe(plan);
  for (const write of WRITERS) expect(built(await read(write(map))), write(map)).toBe(plan);
}

test('a Tiled room with a rim of 2 round 1 stays a room, also with a door and a pit', async () => {
  const map = planMapOf(await read(tiledJson(4, 3, { data: [2, 2, 2, 2, 2, 1, 1, 2, 2, 2, 2, 2] })));
  expect(writeCsv(map)).toBe('1,1,1,1\n1,0,0,1\n1,1,1,1\n');
  await expectAllToBuild(map, '1111/1001/1111');
  Object.assign(map.layers[0].tiles, { 1: 0, 6: 2 });
  await expectAllToBuild(map, '1011/1021/1111');
});

test.each(['0,0,0\n0,-1,0\n0,0,0', '1,4,1\n1,-1,1\n1,1,1', '0,1,0\n1,-1,1\n0,1,0'])(
  "erasing in Tiled's CSV %j makes floor",
  async (csv) => {
    const map = planMapOf(await read(csv));
    await expectAllToBuild(map, '111/101/111');
    map.layers[0].tiles[1] = 0;
    await expectAllToBuild(map, '101/101/111');
  },
);

test('the layer that the game would choose comes first, and any other can be built instead', async () => {
  const text = tiledJson(3, 1, { name: 'trees', data: [4, 4, 0] }, { name: 'walls', data: [2, 0, 1], visible: false });
  const map = planMapOf(await read(text));
  expect([map.planLayer, ...map.layers[1].tiles]).toEqual([1, 3, 0, 1]);
  await expectAllToBuild(map, '101');
  await expectAllToBuild({ ...map, planLayer: 0 }, '11');
});

test('of layers marked in Tiled, a visible one is built', async () => {
  const properties = [{ name: 'hadalPlan', type: 'bool', value: true }];
  const layers = [
    { name: 'walls', data: [1, 1], properties: { old: 'style' } },
    { data: [1, 0], properties: [{ ...properties[0], value: false }] },
    { data: [1, 2], properties, visible: false },
    { data: [2, 1], properties },
  ];
  expect(built(await read(tiledJson(2, 1, ...layers)))).toBe('21');
  await expect(read('{"format":"tiled","width":0,"height":0,"layers":[],"planLayer":0}')).rejects.toThrow(
    'planLayer is 0',
  );
});

test.each([
  ['[[0,1,2,3,4,5],[1,1,0,0,1,1]]', '012111/110011'],
  ['[[0,1],[1,1],[2,1]]', '01/11/21'],
  ['[[101],[222],[300]]', '1/1/1'],
  ['[[12]]', '1'],
])('%s is not mistaken for labels or digits', async (rows, plan) => {
  await expectAllToBuild(planMapOf(await read(rows)), plan);
});

test('any drawing builds the same in every format, and reads back whole from TMX', async () => {
  const drawings = fc.tuple(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 5 })).chain(([width, height]) => {
    const cells = <T>(cell: fc.Arbitrary<T>) =>
      fc.array(cell, { minLength: width * height, maxLength: width * height });
    const layer = fc.record({
      name: fc.constantFrom('', 'walls', 'true', '12', `<"a" &amp; 'b'> 🐙`),
      visible: fc.boolean(),
      tiles: cells(fc.constantFrom(0, 0, 1, 2, 3, 100, 2 ** 28 - 1)),
      flips: cells(fc.nat(7)),
    });
    return fc.tuple(fc.constant({ width, height }), fc.tuple(layer, layer), fc.nat(1));
  });
  await fc.assert(
    fc.asyncProperty(drawings, async ([size, layers, planLayer]) => {
      fc.pre(layers[planLayer].tiles.some(Boolean));
      const map: PlanMap = {
        format: 'tiled',
        ...size,
        origin: [0, 0],
        planLayer,
        layers: layers.map(({ name, visible, tiles, flips }) => ({
          ...{ name, visible, tiles: Int32Array.from(tiles) },
          flips: Uint8Array.from(flips, (flip, at) => (tiles[at] ? flip : 0)),
        })),
      };
      const rows = Array.from({ length: size.height }, (_, y) =>
        layers[planLayer].tiles.slice(y * size.width, (y + 1) * size.width),
      );
      await expectAllToBuild(map, built(await read(JSON.stringify(rows))));
      expect(planMapOf(await read(asTmx(map)))).toEqual(map);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a TMX file holds a picture for each of its tiles, and Tiled's own flip bits", async () => {
  const ids = [2 ** 31 + 2 ** 29 + 90_000, 0, 2 ** 30 + 1];
  const text = asTmx(planMapOf(await read(tiledJson(3, 1, { data: ids }))));
  expect(text).toContain(ids.join());
  const tiles = [...text.matchAll(/<tile id="(\d+)".*?"base64">(.*?)</gs)];
  expect(tiles.map(([, id]) => +id)).toEqual([0, 1, 89_999]);
  for (const [, , png] of tiles) expect([...decode(Buffer.from(png, 'base64')).data]).toEqual([...picture.data]);
});

const publicData = process.env.HADAL_PUBLIC_DATA;

describe.skipIf(!publicData)('public maps', () => {
  const open = (path: string) => readTileMap(readFileSync(join(publicData!, 'tiled', path)), path);

  test.each(['all_layer_types/map.tmx', 'b64_zlib/map.json', 'infinite_map/map.tmx', 'flipped/flipped.tmx'])(
    '%s builds the same after a trip through the editor',
    async (path) => expectAllToBuild(planMapOf(await open(path)), built(await open(path))),
  );

  test.each(['flipped/flipped.tmx', 'csvmap/csvmap.tmx'])('%s reads back from TMX as it was shown', async (path) => {
    const map = planMapOf(await open(path));
    expect(await read(asTmx(map))).toEqual(map);
  });
});
