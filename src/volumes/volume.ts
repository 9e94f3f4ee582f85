// A volume is a piece of rock outside any world: what `sim.copy` and `readVolume` give, and a stamp takes.
import * as z from 'zod/mini';
import { materialName } from '../materials/material.js';
import type { Box } from '../math/box.js';
import { perAxis, type ReadonlyVec3 } from '../math/vector.js';
import { bytes, numberIn, triple, wholeNumberIn } from '../validation/fields.js';
import { parse } from '../validation/parse.js';

/** Plain data. Samples run x fastest, then y, then z, and the first is at [0, 0, 0] in the volume's own frame. */
export interface Volume {
  /** Samples along each axis. */
  readonly size: ReadonlyVec3;
  /** Metres between samples. */
  readonly spacing: number;
  /** Of the content, in metres from the first sample. A stamp puts its middle at `center`, and replaces within it. */
  readonly bounds: Box;
  /**
   * Metres to the surface, negative inside. Those beyond `DISTANCE_BAND` spacings need only the right sign. A closed
   * shape needs a sample or two of open space around it.
   */
  readonly distances: Float32Array;
  /** Names of materials, or colours as '#RRGGBB'. Without `materials`, the whole volume is of the first. */
  readonly palette?: string[];
  /** For each sample, an index into `palette`. Only those of samples inside the surface matter. */
  readonly materials?: Uint8Array | Uint16Array;
  /**
   * For each sample, how far another material is, in 1/32 of a spacing. With these, the materials of samples just
   * outside the surface matter too. Without them, borders lie halfway between samples.
   */
  readonly borders?: Uint8Array;
}

export const BORDER_STEPS = 32;
/** Spacings. A border that is further than this has no bearing on a sample. */
export const FAR_FROM_BORDER = 1.5;

/** A stamp keeps distances up to this many spacings either side of the surface. */
export const DISTANCE_BAND = 4;
/** Samples along one axis, and in all: 256 a side with a margin. */
export const MAX_VOLUME_SIDE = 1040;
export const MAX_VOLUME_SAMPLES = 20_000_000;
/** Metres along each side of a stamp, once scaled. */
export const MAX_STAMP_SIDE = 288;
export const MAX_PALETTE = 1024;

export const countOf = (size: ReadonlyVec3): number => size[0] * size[1] * size[2];

/** How far the index moves for one sample along each axis. */
export const stepsOf = (size: ReadonlyVec3): ReadonlyVec3 => [1, size[0], size[0] * size[1]];
const corner = triple(numberIn(-1e9, 1e9));
const isIndices = (value: unknown) => value instanceof Uint8Array || value instanceof Uint16Array;

const rule = (field: keyof Volume, expected: string, holds: (volume: Volume) => boolean) =>
  z.refine<Volume>(holds, { path: [field], error: expected, abort: true });

function isIndexed({ materials = new Uint8Array(0), palette = [] }: Volume): boolean {
  for (let at = 0; at < materials.length; at++) if (materials[at] >= palette.length) return false;
  return true;
}

/** The fields that a packed volume has too. */
export const volumeFrame = {
  size: triple(wholeNumberIn(2, MAX_VOLUME_SIDE)),
  spacing: numberIn(1e-6, 1e6),
  bounds: z.strictObject({ min: corner, max: corner }).check(
    z.refine(({ min, max }) => min.every((low, axis) => low < max[axis]), {
      error: 'a min below its max',
      abort: true,
    }),
  ),
  palette: z.optional(z.array(materialName).check(z.minLength(1), z.maxLength(MAX_PALETTE))),
};

export const volumeSchema: z.ZodMiniType<Volume, Volume> = z
  .strictObject(
    {
      ...volumeFrame,
      distances: z.custom<Float32Array>((value) => value instanceof Float32Array, { error: 'a Float32Array' }),
      materials: z.optional(z.custom<Uint8Array | Uint16Array>(isIndices, { error: 'a Uint8Array or Uint16Array' })),
      borders: z.optional(bytes),
    },
    { error: ({ code }) => (code === 'invalid_type' ? 'a volume, from sim.copy or readVolume' : undefined) },
  )
  .check(
    rule('size', `at most ${MAX_VOLUME_SAMPLES} samples in all`, ({ size }) => countOf(size) <= MAX_VOLUME_SAMPLES),
    rule('distances', 'one for each sample', ({ size, distances }) => distances.length === countOf(size)),
    rule('distances', 'no NaN', ({ distances }) => !distances.includes(NaN)),
    rule('materials', 'one for each sample', ({ size, materials }) => !materials || materials.length === countOf(size)),
    rule('materials', 'indices into palette', isIndexed),
    rule(
      'borders',
      'one for each of materials',
      ({ materials, borders }) => !borders || borders.length === materials?.length,
    ),
  );

/** The box around the places where the surface crosses the grid's edges, and around inside samples on its faces. */
function contentBounds({ size, spacing, distances }: Pick<Volume, 'size' | 'spacing' | 'distances'>): Box {
  const [min, max] = [perAxis(() => Infinity), perAxis(() => -Infinity)];
  const steps = [1, size[0], size[0] * size[1]];
  const place = [0, 0, 0];
  const share = (at: number, other: number) =>
    distances[other] > 0 ? distances[at] / (distances[at] - distances[other]) || 0 : 0;
  for (let at = 0; at < distances.length; at++) {
    for (let axis = 0; distances[at] <= 0 && axis < 3; axis++) {
      const n = place[axis];
      if (n - 1 < min[axis]) min[axis] = Math.min(min[axis], n > 0 ? n - share(at, at - steps[axis]) : n);
      if (n + 1 > max[axis]) max[axis] = Math.max(max[axis], n < size[axis] - 1 ? n + share(at, at + steps[axis]) : n);
    }
    for (let axis = 0; axis < 3 && ++place[axis] === size[axis]; axis++) place[axis] = 0;
  }
  const hasContent = min.every((low, axis) => low < max[axis]);
  return {
    min: perAxis((axis) => (hasContent ? min[axis] * spacing : 0)),
    max: perAxis((axis) => (hasContent ? max[axis] : size[axis] - 1) * spacing),
  };
}

/** Checks a volume, and keeps its arrays. By default `spacing` is 1 m, and `bounds` are found from the distances. */
export function createVolume(parts: Omit<Volume, 'spacing' | 'bounds'> & Partial<Volume>): Volume {
  const unit: Box = { min: [0, 0, 0], max: [1, 1, 1] };
  const volume = parse('volume', volumeSchema, { ...parts, spacing: parts.spacing ?? 1, bounds: parts.bounds ?? unit });
  return parts.bounds ? volume : { ...volume, bounds: contentBounds(volume) };
}
