// Turns a tile map into rock. Each square between four tiles' centres is one of the 16 cases three times over: for the
// walls above the floor, for the floor, and for the lower walls that line the pits.
import type { Box } from '../math/box.js';
import { boxDistance } from '../math/shapes.js';
import type { ReadonlyVec3 } from '../math/vector.js';
import { cornerMask } from '../squares/corner-mask.js';

export const FLOOR = 0;
export const WALL = 1;
export const PIT = 2;

/** Tiles along a side. */
export const MAX_BUILDING_TILES = 64;
/** Metres. The least lets a submarine through a corridor one tile wide. */
export const MIN_TILE_SIZE = 4;
export const MAX_TILE_SIZE = 8;
export const MAX_WALL_HEIGHT = 32;
/** Metres. A player's map is built at this size. */
export const DEFAULT_TILE_SIZE = 6;
export const DEFAULT_WALL_HEIGHT = 8;

export interface Plan {
  readonly width: number;
  readonly height: number;
  /** Rows from the top, which lies toward -z. 0 is floor, 2 a pit, and any other number a wall. */
  readonly tiles: ArrayLike<number>;
  /** Metres. */
  readonly tileSize: number;
  readonly wallHeight: number;
}

/** Metres: the floor's slab, how far it overhangs the lower walls, the pits' depth, and the footing under that. */
const SLAB = 1.5;
const OVERHANG = 0.6;
const PIT_DEPTH = 7;
const FOOTING = 5;
/** Metres of rock cleared around and above a building, so that it can be got at. */
const CLEARANCE = 5;
/** Metres beyond a new surface that its normals read. */
const MARGIN = 2;

/** Metres inside a case's solid quarters, or minus the metres to them; u and v are from the square's centre. */
function depthInCase(mask: number, u: number, v: number, tileSize: number): number {
  const own = v < 0 ? (u < 0 ? 0 : 1) : u < 0 ? 3 : 2;
  const isSolid = (mask >> own) & 1;
  let nearest = tileSize / 2;
  if (((mask >> (own ^ 1)) & 1) !== isSolid) nearest = Math.abs(u);
  if (((mask >> (own ^ 3)) & 1) !== isSolid) nearest = Math.min(nearest, Math.abs(v));
  if (((mask >> (own ^ 2)) & 1) !== isSolid) nearest = Math.min(nearest, Math.max(Math.abs(u), Math.abs(v)));
  return isSolid ? nearest : -nearest;
}

const OUTSIDE = -1;

/** Samples are visited a row at a time, and the rows above one another share their columns. */
const KEPT_COLUMNS = 64;
/** Four depths, and the x and z that they are for. */
const COLUMN_LENGTH = 6;

/** Offsets are in metres from the middle of the floor's upper face. */
export class Building {
  private readonly half: ReadonlyVec3;
  private readonly columns = new Float64Array(COLUMN_LENGTH * KEPT_COLUMNS).fill(NaN);

  constructor(private readonly plan: Plan) {
    const { width, height, tileSize, wallHeight } = plan;
    this.half = [(width * tileSize) / 2, wallHeight, (height * tileSize) / 2];
  }

  /** Offsets beyond this are left as they were. */
  get bounds(): Box {
    const [x, y, z] = this.half.map((part) => part + CLEARANCE + MARGIN);
    return { min: [-x, -PIT_DEPTH - FOOTING - MARGIN, -z], max: [x, y, z] };
  }

  private tileAt(column: number, row: number): number {
    const { width, height, tiles } = this.plan;
    if (column < 0 || row < 0 || column >= width || row >= height) return OUTSIDE;
    const tile = tiles[column + row * width];
    return tile === FLOOR || tile === PIT ? tile : WALL;
  }

  /** Where in `columns` are the metres that a place lies inside the walls, the paving, the pits and the footprint. */
  private columnAt(x: number, z: number): number {
    const { columns } = this;
    const at = COLUMN_LENGTH * (x & (KEPT_COLUMNS - 1));
    if (columns[at + 4] === x && columns[at + 5] === z) return at;
    const { half } = this;
    const { tileSize } = this.plan;
    const across = (x + half[0]) / tileSize - 0.5;
    const down = (z + half[2]) / tileSize - 0.5;
    const [left, top] = [Math.floor(across), Math.floor(down)];
    const a = this.tileAt(left, top + 1);
    const b = this.tileAt(left + 1, top + 1);
    const c = this.tileAt(left + 1, top);
    const d = this.tileAt(left, top);
    const u = (across - left - 0.5) * tileSize;
    const v = (top + 0.5 - down) * tileSize;
    const walls = depthInCase(cornerMask(a === WALL, b === WALL, c === WALL, d === WALL), u, v, tileSize);
    const isPaved = (tile: number) => tile === FLOOR || tile === WALL;
    const paving = depthInCase(cornerMask(isPaved(a), isPaved(b), isPaved(c), isPaved(d)), u, v, tileSize);
    const pits = depthInCase(cornerMask(a === PIT, b === PIT, c === PIT, d === PIT), u, v, tileSize);
    const footprint = -boxDistance(x, 0, z, [half[0], Infinity, half[2]]);
    columns[at] = walls;
    columns[at + 1] = paving;
    columns[at + 2] = pits;
    columns[at + 3] = footprint;
    columns[at + 4] = x;
    columns[at + 5] = z;
    return at;
  }

  /** The terrain's depth, in metres, with the site cleared and the building on it. */
  standOn(ground: number, x: number, y: number, z: number): number {
    const { columns } = this;
    const { wallHeight } = this.plan;
    const at = this.columnAt(x, z);
    const walls = columns[at];
    const paving = columns[at + 1];
    const pits = columns[at + 2];
    const footprint = columns[at + 3];
    const upperWalls = Math.min(walls, wallHeight - y, y + SLAB);
    const floor = Math.min(paving, -y, y + SLAB);
    const pit = Math.min(pits + OVERHANG, y + PIT_DEPTH);
    const lowerWalls = Math.min(footprint - OVERHANG, -y, y + PIT_DEPTH + FOOTING, -pit);
    const cleared = Math.max(
      Math.min(footprint + CLEARANCE, y, wallHeight + CLEARANCE - y),
      Math.min(pit, -y + SLAB, footprint),
    );
    const built = Math.max(upperWalls, floor, lowerWalls);
    const site = cleared > -MARGIN ? Math.min(ground, -cleared) : ground;
    return built > -MARGIN ? Math.max(site, built) : site;
  }
}

/** As an edit's patch holds it: width, height, tile size, wall height, then the tiles. */
export const packPlan = ({ width, height, tileSize, wallHeight, tiles }: Plan): Uint8Array =>
  Uint8Array.of(
    width,
    height,
    tileSize,
    wallHeight,
    ...Array.from(tiles, (tile) => (tile === FLOOR || tile === PIT ? tile : WALL)),
  );

export function unpackPlan(bytes: Uint8Array): Plan {
  const [width, height, tileSize, wallHeight] = bytes;
  return { width, height, tileSize, wallHeight, tiles: bytes.subarray(4) };
}
