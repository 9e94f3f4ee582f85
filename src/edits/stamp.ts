// How a stamp lies in the world, and what the log keeps of it.
import * as z from 'zod/mini';
import { labelOf } from '../materials/stored.js';
import type { MaterialTable } from '../materials/table.js';
import { forEachCell, middleOf, sidesOf, type Box } from '../math/box.js';
import { axesOf, inverseOf, turnedReach, type Axes } from '../math/rotation.js';
import { clamp, dot, perAxis, scale, subtract, type ReadonlyVec3 } from '../math/vector.js';
import { decodePlain, encodePlain } from '../state/plain-data.js';
import { colour, oneOf, positiveUpTo } from '../validation/fields.js';
import { parse } from '../validation/parse.js';
import { OPEN_TILE, TILE_CELLS, tileCounts, type PackedVolume } from '../volumes/packed.js';
import { MAX_PALETTE } from '../volumes/volume.js';
import { STAMP_MODES, STEPS_PER_METRE, type Edit, type Stamp } from './edit.js';

export const stampScale = positiveUpTo(1e9);
/** Of the patch that `resolveStamp` gives. */
export const MOST_STAMP_BYTES = 64 + 2 * MAX_PALETTE;

export const isColour = (name: string): boolean => colour.safeParse(name).success;

/** Numbers the palette's materials, adding its colours to the table, and writes the patch that the log saves. */
export function resolveStamp(edit: Edit, table: MaterialTable): Edit {
  const { volume, mode, scale, keepsPalette } = edit.stamp!;
  const numberOf = (name: string) =>
    !table.has(name) && isColour(name) ? table.numberOfColour(name) : table.numberOf(name);
  const labels = Uint16Array.from(keepsPalette ? volume.palette!.map(numberOf) : [], labelOf);
  return { ...edit, stamp: { ...edit.stamp!, labels }, patch: encodePlain([volume.id, mode, scale, labels]) };
}

const patchSchema = z.tuple([z.string(), oneOf(STAMP_MODES), stampScale, z.instanceof(Uint16Array)]);

/** From a saved patch. Undefined if its volume or one of its materials is missing. */
export function readStamp(
  patch: Uint8Array,
  volumes: ReadonlyMap<string, PackedVolume>,
  materialCount: number,
): Stamp | undefined {
  const [id, mode, scale, labels] = parse('edit log: stamp', patchSchema, decodePlain(patch));
  const volume = volumes.get(id);
  if (!volume || labels.some((label) => label === 0 || label > materialCount)) return undefined;
  return { volume, mode, scale, labels, keepsPalette: labels.length > 0 };
}

export interface StampFrame {
  readonly axes: Axes;
  /** Metres between the volume's samples, once scaled. */
  readonly unit: number;
  /** The place of the edit's centre, in metres along `axes` from the first sample. */
  readonly middle: ReadonlyVec3;
}

export function frameOf({ stamp, rotation }: Edit): StampFrame {
  const { spacing, bounds } = stamp!.volume;
  // It is rounded as the centre is, so that a copy that is moved by whole metres falls on the world's samples.
  const middle = scale(middleOf(bounds), stamp!.scale);
  return {
    axes: axesOf(rotation),
    unit: spacing * stamp!.scale,
    middle: perAxis((axis) => Math.round(middle[axis] * STEPS_PER_METRE) / STEPS_PER_METRE),
  };
}

/** Stamps whose volumes have only the tiles that a box reads, so that a job for a worker is small. */
export function cropStamps(edits: Map<number, Edit>, box: Box): void {
  const cropped = new Map<PackedVolume, PackedVolume>();
  const [center, half] = [middleOf(box), scale(sidesOf(box), 0.5)];
  for (const [index, edit] of edits) {
    if (!edit.stamp) continue;
    const whole = edit.stamp.volume;
    const volume: PackedVolume = cropped.get(whole) ?? { ...whole, tiles: whole.tiles.map(() => OPEN_TILE) };
    cropped.set(whole, volume);
    edits.set(index, { ...edit, stamp: { ...edit.stamp, volume } });

    const { axes, unit, middle } = frameOf(edit);
    const inverse = inverseOf(axes);
    const [reach, counts] = [turnedReach(inverse, half), tileCounts(whole.size)];
    const corner = (way: number) =>
      perAxis((axis) => {
        const metres = middle[axis] + dot(subtract(center, edit.from), axes[axis]) + way * reach[axis];
        return clamp(metres / unit + way, 0, counts[axis] * TILE_CELLS - 1);
      });
    forEachCell({ min: corner(-1), max: corner(1) }, TILE_CELLS, (i, j, k) => {
      const n = i + counts[0] * (j + counts[1] * k);
      volume.tiles[n] = whole.tiles[n];
    });
  }
}
