// Meshes a map's building in square blocks, so that a stroke remeshes only what it touches. Lengths are metres from the
// map's top-left corner, at the height of the floor.
import type { ReadonlyVec3, Vec3 } from '../../../../src/math/vector.js';
import { marchingCubes, type Mesh } from '../../../../src/meshing/marching-cubes.js';
import { Building, DEFAULT_TILE_SIZE, DEFAULT_WALL_HEIGHT } from '../../../../src/tiles/building.js';
import type { locateFloorPlan } from '../../../../src/tiles/floor-plan.js';

export type LocatedPlan = ReturnType<typeof locateFloorPlan>;

const BLOCK_TILES = 6;
const BLOCK_METRES = BLOCK_TILES * DEFAULT_TILE_SIZE;
const OPEN_WATER = -4;

export interface Block {
  /** Blocks with the same key have the same mesh in the same place. */
  key: string;
  origin: Vec3;
  mesh(): Mesh;
}

function buildingOf({ plan, left, top }: LocatedPlan) {
  const building = new Building({ ...plan, tileSize: DEFAULT_TILE_SIZE, wallHeight: DEFAULT_WALL_HEIGHT });
  const [middleX, middleZ] = [left + plan.width / 2, top + plan.height / 2].map((tiles) => tiles * DEFAULT_TILE_SIZE);
  const depthAt = (x: number, y: number, z: number) => building.standOn(OPEN_WATER, x - middleX, y, z - middleZ);
  return { depthAt, bottom: building.bounds.min[1] };
}

/** The block's tiles and those next to them, which are all that its surface depends on. */
function keyOf({ plan, left, top }: LocatedPlan, column: number, row: number): string {
  let key = `${column},${row}:`;
  for (let y = row - top - 1; y <= row - top + BLOCK_TILES; y++) {
    for (let x = column - left - 1; x <= column - left + BLOCK_TILES; x++) {
      key += x < 0 || y < 0 || x >= plan.width || y >= plan.height ? ' ' : String(plan.tiles[x + y * plan.width]);
    }
  }
  return key;
}

/** A sample a metre, with flat faces between samples, as in the world. */
export function blocksOf(located: LocatedPlan): Block[] {
  const { plan, left, top } = located;
  const { depthAt, bottom } = buildingOf(located);
  // With a sample of padding all round, so that the normals of neighbours agree.
  const size: Vec3 = [BLOCK_METRES + 3, DEFAULT_WALL_HEIGHT - bottom + 4, BLOCK_METRES + 3];
  function mesh(origin: Vec3): Mesh {
    const samples = new Float32Array(size[0] * size[1] * size[2]);
    for (let z = 0, at = 0; z < size[2]; z++) {
      for (let y = 0; y < size[1]; y++) {
        for (let x = 0; x < size[0]; x++)
          samples[at++] = depthAt(origin[0] + x - 1, origin[1] + y - 1, origin[2] + z - 1);
      }
    }
    return marchingCubes(samples, size, { padding: 1 });
  }
  const blocks: Block[] = [];
  for (let row = top - (top % BLOCK_TILES); row <= top + plan.height; row += BLOCK_TILES) {
    for (let column = left - (left % BLOCK_TILES); column <= left + plan.width; column += BLOCK_TILES) {
      const origin: Vec3 = [column * DEFAULT_TILE_SIZE - 0.5, bottom - 0.5, row * DEFAULT_TILE_SIZE - 0.5];
      blocks.push({ key: keyOf(located, column, row), origin, mesh: () => mesh(origin) });
    }
  }
  return blocks;
}

/** Where a ray comes down to `height`, if it does. */
export function levelPoint(from: ReadonlyVec3, direction: ReadonlyVec3, height: number): Vec3 | undefined {
  const distance = (height - from[1]) / direction[1];
  if (direction[1] >= 0 || distance < 0) return undefined;
  return [from[0] + direction[0] * distance, height, from[2] + direction[2] * distance];
}

/** Metres of descent between a ray's tests. */
const RAY_STEP = 0.05;

/** The point that a ray from above picks: just inside the first wall that it meets, or else at the level of the floor. */
export function pickPoint(located: LocatedPlan | undefined, from: ReadonlyVec3, direction: ReadonlyVec3) {
  const depthAt = located && buildingOf(located).depthAt;
  for (let height = DEFAULT_WALL_HEIGHT; height > 0; height -= RAY_STEP) {
    const point = levelPoint(from, direction, height);
    if (point && depthAt && depthAt(...point) > 0) return point;
  }
  return levelPoint(from, direction, 0);
}
