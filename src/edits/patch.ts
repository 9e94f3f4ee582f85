// A patch is an edit's change to each sample of its bounds, worked out once and kept, for tools that read their
// neighbours. It is one signed byte a sample, mostly zeros. A large one is cut into tiles that are deflated separately,
// so that reading a part costs only that part. docs/file-format.md gives the layout.
import { concatBytes } from '@noble/hashes/utils.js';
import { deflateSync } from 'fflate';
import { forEachCell, type Box } from '../math/box.js';
import { perAxis, subtract, type ReadonlyVec3 } from '../math/vector.js';
import { gridWithin, sampleCount, type Grid } from '../terrain/grid.js';
import { editBounds, type Edit } from './edit.js';
import { inflatedTiles } from './tile-cache.js';

/** Samples along a tile's side. */
const TILE = 32;
/** The first byte of a patch in tiles. No deflate stream starts with it. */
const TILED = 0xff;
const OFFSET_BYTES = 4;

/** A patch's steps to the metre. `raise` needs a range of 8 m; the other tools need the precision. */
export const patchStepsPerMetre = ({ tool }: Edit): number => (tool === 'raise' ? 16 : 32);

export const patchGrid = (edit: Edit): Grid => gridWithin(editBounds(edit));

const tileCounts = (size: ReadonlyVec3) => perAxis((axis) => Math.ceil(size[axis] / TILE));
const product = ([x, y, z]: ReadonlyVec3): number => x * y * z;
const tileSize = (size: ReadonlyVec3, corner: ReadonlyVec3) =>
  perAxis((axis) => Math.min(TILE, size[axis] - corner[axis]));

/** Deflate adds up to 5 bytes for each 7,000 that it cannot shrink. */
export const mostPatchBytes = (grid: Grid): number => sampleCount(grid) + 48 * product(tileCounts(grid.size));

const deflateTile = (changes: Int8Array): Uint8Array =>
  changes.some(Boolean) ? deflateSync(new Uint8Array(changes.buffer), { level: 3 }) : new Uint8Array(0);

export function packPatch(changes: Int8Array, size: ReadonlyVec3): Uint8Array {
  if (product(tileCounts(size)) <= 1) return deflateTile(changes);
  const tiles: Uint8Array[] = [];
  forEachCell({ min: [0, 0, 0], max: subtract(size, [1, 1, 1]) }, TILE, (i, j, k) => {
    const [width, height, depth] = tileSize(size, [i * TILE, j * TILE, k * TILE]);
    const tile = new Int8Array(width * height * depth);
    for (let z = 0; z < depth; z++) {
      for (let y = 0; y < height; y++) {
        const from = i * TILE + size[0] * (j * TILE + y + size[1] * (k * TILE + z));
        tile.set(changes.subarray(from, from + width), width * (y + height * z));
      }
    }
    tiles.push(deflateTile(tile));
  });
  const header = new DataView(new ArrayBuffer(1 + OFFSET_BYTES * (tiles.length + 1)));
  header.setUint8(0, TILED);
  for (let n = 0, offset = header.byteLength; n <= tiles.length; offset += tiles[n++]?.length ?? 0)
    header.setUint32(1 + OFFSET_BYTES * n, offset, true);
  return concatBytes(new Uint8Array(header.buffer), ...tiles);
}

/** Visits the non-empty tiles of an edit's patch that overlap a box. `changes` is shared and must not be altered. */
export function forEachTile(edit: Edit, box: Box, visit: (tile: Grid, changes: Int8Array) => void): void {
  const patch = edit.patch!;
  if (patch.length === 0) return;
  const { grid = patchGrid(edit) } = edit;
  if (patch[0] !== TILED) return visit(grid, inflatedTiles.get(patch, 0, patch, sampleCount(grid)));

  const { origin, size } = grid;
  const [across, up] = tileCounts(size);
  const header = new DataView(patch.buffer, patch.byteOffset + 1);
  const min = perAxis((axis) => Math.max(0, box.min[axis] - origin[axis]));
  const max = perAxis((axis) => Math.min(size[axis] - 1, box.max[axis] - origin[axis]));
  forEachCell({ min, max }, TILE, (i, j, k) => {
    const n = i + across * (j + up * k);
    const start = header.getUint32(OFFSET_BYTES * n, true);
    const end = header.getUint32(OFFSET_BYTES * (n + 1), true);
    if (start === end) return;
    const corner: ReadonlyVec3 = [i * TILE, j * TILE, k * TILE];
    const tile = { origin: perAxis((axis) => origin[axis] + corner[axis]), size: tileSize(size, corner), stride: 1 };
    visit(tile, inflatedTiles.get(patch, n, patch.subarray(start, end), sampleCount(tile)));
  });
}
