// Takes a piece out of the rock around it.
import { copyRegion } from '../edits/copy.js';
import type { GroundMaterials } from '../edits/ground-materials.js';
import type { Material } from '../materials/material.js';
import { grow } from '../math/box.js';
import { add, scale, subtract, type ReadonlyVec3 } from '../math/vector.js';
import { indexOfPoint } from '../terrain/grid.js';
import { DISTANCE_BAND, type Volume } from '../volumes/volume.js';
import { distancesTo } from './distances.js';
import type { Piece } from './flood.js';

/** Metres around a piece in which the field forgets it. */
const FORGOTTEN = 3;
/** Metres from a piece's outermost samples to its bounds. */
const MARGIN = 2;

export interface Lifted {
  /** The piece alone, with its materials. */
  readonly volume: Volume;
  /** A stamp that cuts this out removes the piece, and moves no other surface. */
  readonly hole: Volume;
  /** Of both. */
  readonly center: ReadonlyVec3;
}

export function liftPiece(source: GroundMaterials, table: readonly Material[], { points, box }: Piece): Lifted {
  const copy = copyRegion(source, table, grow(box, MARGIN));
  const { size, distances: field } = copy;
  const grid = { origin: subtract(grow(box, MARGIN).min, copy.bounds.min), size, stride: 1 };
  const isPiece = new Uint8Array(field.length);
  for (let n = 0; n < points.length; n += 3) isPiece[indexOfPoint(grid, [points[n], points[n + 1], points[n + 2]])] = 1;
  const isOther = isPiece.map((isOwn, at) => Number(!isOwn && field[at] <= 0));
  const [{ distances }, other] = [distancesTo(isPiece, field, size), distancesTo(isOther, field, size)];

  // Where the piece was the nearest rock, the field becomes the distance to what is left.
  const cut = distances.map((metres, at) =>
    isPiece[at] || (metres < Math.min(FORGOTTEN, other.distances[at]) && !other.isAtSurface[at])
      ? -other.distances[at]
      : DISTANCE_BAND,
  );
  return {
    volume: { ...copy, distances },
    hole: { size, spacing: 1, bounds: { min: [0, 0, 0], max: subtract(size, [1, 1, 1]) }, distances: cut },
    center: scale(add(box.min, box.max), 0.5),
  };
}
