import { LABEL_MASK, withBorder } from '../materials/stored.js';
import { forEachCell } from '../math/box.js';
import { subtract } from '../math/vector.js';
import { memoize } from '../state/memoize.js';
import { murmurHash } from '../state/murmur-hash.js';
import { hashState } from '../state/plain-data.js';
import { OPEN, quantise, SOLID, STEPS_TO_CLAMP } from '../terrain/sampling.js';
import { extendDistances } from './extend-distances.js';
import {
  encodeTile,
  MAX_BAND,
  OPEN_TILE,
  TILE_CELLS,
  TILE_SAMPLES,
  TILE_SIDE,
  tileCounts,
  type PackedVolume,
  type Tile,
} from './packed.js';
import { BORDER_STEPS, DISTANCE_BAND, FAR_FROM_BORDER, stepsOf, type Volume } from './volume.js';

/** Metres either side of the surface for which the world's samples need a stamp's distances. */
const METRES_NEEDED = 1.6;

function bandHolding(spacings: number): number {
  let band = DISTANCE_BAND;
  while (band < spacings && band < MAX_BAND) band *= 2;
  return band;
}

/** The furthest, in spacings, that a sample next to the surface says that it is from it. A steep field says far. */
function steepness({ size, spacing, distances }: Volume): number {
  let most = 0;
  for (const [axis, step] of stepsOf(size).entries()) {
    const span = step * size[axis];
    for (let first = 0; first < distances.length; first += span) {
      for (let at = first; at < first + span - step; at++) {
        if (distances[at] <= 0 !== distances[at + step] <= 0)
          most = Math.max(most, Math.abs(distances[at]), Math.abs(distances[at + step]));
      }
    }
  }
  return most / spacing;
}

/** Gives a sample's material with its border. */
function materialReader({ size, distances, materials, borders }: Volume): (at: number) => number {
  if (!materials) return () => withBorder(0, FAR_FROM_BORDER);
  if (borders) return (at) => withBorder(materials[at], Math.min(borders[at] / BORDER_STEPS, FAR_FROM_BORDER));
  const steps = stepsOf(size).flatMap((step) => [step, -step]);
  /** For each sample, once known: its material plus 1. */
  const known = new Uint16Array(materials.length);
  /** Open space takes the material of the rock that its distances lead to. */
  function materialAt(start: number): number {
    let at = start;
    for (let from = -1; from !== at && !known[at] && distances[at] > 0;) {
      from = at;
      for (const step of steps) if (distances[from + step] < distances[at]) at = from + step;
    }
    return (known[start] = known[at] || materials![at] + 1) - 1;
  }
  return (at) => {
    const material = materialAt(at);
    for (const step of steps) {
      if (at + step < 0 || at + step >= known.length || distances[at + step] > Math.max(0, distances[at])) continue;
      if (materialAt(at + step) !== material) return withBorder(material, 0.5);
    }
    return withBorder(material, FAR_FROM_BORDER);
  };
}

function packTiles(volume: Volume, band: number): Tile[] {
  const { size, spacing, distances } = volume;
  const [width, height, depth] = size.map((side) => side | 0);
  const [stepsPerMetre, materialAt] = [-STEPS_TO_CLAMP / (band * spacing), materialReader(volume)];
  const values = new Int16Array(2 * TILE_SAMPLES);
  const tiles: Tile[] = [];
  forEachCell({ min: [0, 0, 0], max: subtract(tileCounts(size), [1, 1, 1]) }, 1, (i, j, k) => {
    let isUniform = true;
    for (let z = k * TILE_CELLS, to = 0; to < TILE_SAMPLES; z++) {
      for (let y = j * TILE_CELLS; y < j * TILE_CELLS + TILE_SIDE; y++) {
        const row = width * (Math.min(y, height - 1) + height * Math.min(z, depth - 1));
        for (let x = i * TILE_CELLS; x < i * TILE_CELLS + TILE_SIDE; x++, to++) {
          const from = row + Math.min(x, width - 1);
          const steps = (values[to] = quantise(distances[from] * stepsPerMetre));
          values[TILE_SAMPLES + to] = steps === OPEN ? 0 : materialAt(from);
          isUniform &&= steps === values[0] && values[TILE_SAMPLES + to] === values[TILE_SAMPLES];
        }
      }
    }
    if (!isUniform || (values[0] !== OPEN && values[0] !== SOLID)) tiles.push(encodeTile(values));
    else tiles.push(values[0] === OPEN ? OPEN_TILE : withBorder(values[TILE_SAMPLES] & LABEL_MASK, FAR_FROM_BORDER));
  });
  return tiles;
}

const packOnce = memoize(
  4,
  ({ id }: { id: string; volume: Volume; leastBand: number }) => id,
  ({ id, volume, leastBand }): PackedVolume => {
    const { size, spacing, bounds, palette } = volume;
    const band = Math.max(leastBand, bandHolding(steepness(volume)));
    const distances = leastBand > DISTANCE_BAND ? extendDistances(volume) : volume.distances;
    const frame = structuredClone({ size, spacing, bounds, ...(palette && { palette }) });
    return { id, ...frame, band, tiles: packTiles({ ...volume, distances }, band) };
  },
);

/** For stamping at this scale. The result shares nothing with the volume, and equal volumes get the same id. */
export function packVolume(volume: Volume, scale: number): PackedVolume {
  const { size, spacing, bounds, palette, distances, materials, borders } = volume;
  const leastBand = bandHolding(METRES_NEEDED / (spacing * scale));
  const digests = [distances, materials, borders].map(
    (array) => array && murmurHash(new Uint8Array(array.buffer, array.byteOffset, array.byteLength)),
  );
  const id = hashState([size, spacing, bounds.min, bounds.max, palette, digests, leastBand]);
  return packOnce({ id, volume, leastBand });
}
