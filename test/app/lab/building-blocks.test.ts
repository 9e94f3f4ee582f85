import { expect, test } from 'vitest';
import { createSimulation } from '../../../app/index.js';
import { generateMaze, readTileMap } from '../../../app/kernels.js';
import { blocksOf, pickPoint } from '../../../app/lab/panels/tiles/building-blocks.js';
import { openWater } from '../../../app/testing/index.js';
import { locateFloorPlan } from '../../../src/tiles/floor-plan.js';

const locate = async (rows: number[][]) =>
  locateFloorPlan(await readTileMap(new TextEncoder().encode(JSON.stringify(rows))));

/** A ruined maze of 7 x 5 tiles, behind a margin of two columns and one row. */
function mazeRows(): number[][] {
  const { width, height, tiles } = generateMaze({ columns: 3, rows: 2, seed: 2, ruin: 0.4 });
  const rows = Array.from({ length: height }, (_, y) => [0, 0, ...tiles.subarray(y * width, (y + 1) * width)]);
  return [rows[0].map(() => 0), ...rows];
}

test("every vertex of the editor's building lies on the rock that the game builds", async () => {
  const located = await locate(mazeRows());
  const { width, height, tiles } = located.plan;
  const sim = await createSimulation({ terrain: openWater });
  sim.placeBuilding({ at: [100, 0, 0], width, height, tiles });
  sim.step();
  const shift = [100.5 - 6 * (2 + width / 2), 0.5, 0.5 - 6 * (1 + height / 2)];
  const depths = blocksOf(located).flatMap(({ origin, mesh }) => {
    const { positions } = mesh();
    const place = (at: number, axis: number) => positions[3 * at + axis] + origin[axis] + shift[axis];
    return Array.from({ length: positions.length / 3 }, (_, at) =>
      sim.density(place(at, 0), place(at, 1), place(at, 2)),
    );
  });
  await sim.dispose();
  // Its top and bottom alone have a vertex a square metre.
  expect(depths.length).toBeGreaterThan(2 * 41 * 29);
  expect(depths.filter((depth) => Math.abs(depth) > 0.01)).toEqual([]);
});

test('a block that keeps its key through an edit keeps its mesh', async () => {
  const rows = mazeRows();
  const before = blocksOf(await locate(rows));
  rows[2][0] = 1;
  const kept = blocksOf(await locate(rows)).filter(({ key }) => before.some((block) => block.key === key));
  expect(kept.length).toBe(2);
  for (const { key, mesh } of kept) expect(mesh()).toEqual(before.find((block) => block.key === key)!.mesh());
});

test('a ray picks the wall that hides the floor behind it', async () => {
  const located = await locate([[1, 0, 0, 1]]);
  const columnUnder = (x: number, plan: typeof located | undefined) =>
    Math.floor(pickPoint(plan, [x - 20, 20, 3], [1, -1, 0])![0] / 6);
  expect([8, 13, 15, 19].map((x) => columnUnder(x, located))).toEqual([0, 0, 2, 3]);
  expect(columnUnder(8, undefined)).toBe(1);
  expect(pickPoint(located, [0, 20, 0], [1, 1, 0])).toBeUndefined();
});
