import type { Box } from '../math/box.js';
import { axesOf, turnedReach } from '../math/rotation.js';
import { wrapAngle } from '../math/trigonometry.js';
import { perAxis, type ReadonlyVec3 } from '../math/vector.js';
import type { Grid } from '../terrain/grid.js';
import type { PackedVolume } from '../volumes/packed.js';
import { MAX_STAMP_SIDE } from '../volumes/volume.js';

/** A tool's or shape's place in its list is its number in saves. */
const TOOLS = ['carve', 'fill', 'smooth', 'flatten', 'paint', 'raise', 'build', 'erode', 'stamp'] as const;
/** The tools that work within a shape. Of the rest, `raise` is liquid turning to rock, and `build` places a tile map. */
export const BRUSH_TOOLS = ['carve', 'fill', 'smooth', 'flatten', 'paint', 'erode'] as const;
const SHAPES = ['sphere', 'box'] as const;
export type Tool = (typeof BRUSH_TOOLS)[number];

export const STAMP_MODES = ['add', 'cut', 'replace'] as const;
export type StampMode = (typeof STAMP_MODES)[number];

/** What a `stamp` edit has beyond its shape, which is the box of the volume's bounds. */
export interface Stamp {
  readonly volume: PackedVolume;
  readonly mode: StampMode;
  readonly scale: number;
  /** Whether its rock is of the volume's materials, and not of the edit's one. */
  readonly keepsPalette: boolean;
  /** The stored label of each of the palette's materials, or none if they are not kept. `resolveStamp` finds them. */
  readonly labels?: Uint16Array;
}

/** One bounded operation on the terrain: a shape swept from one point to another. */
export interface Edit {
  readonly tool: (typeof TOOLS)[number];
  readonly shape: (typeof SHAPES)[number];
  readonly from: ReadonlyVec3;
  readonly to: ReadonlyVec3;
  /** Half the shape's extent along each axis; a sphere's radius three times. */
  readonly reach: ReadonlyVec3;
  /** A turned box's yaw, pitch and roll, in radians. */
  readonly rotation?: ReadonlyVec3;
  /**
   * The normal of the plane through the sweep's middle that `flatten` works toward. Its length is the field's slope.
   */
  readonly normal: ReadonlyVec3;
  readonly strength: number;
  /** The share of the shape, from its surface inward, over which the effect fades in. */
  readonly softness: number;
  /** Its number in the world's table. */
  readonly material: number;
  /** A `fill` gives its material to the rock that was in its shape already, and not only to new rock. */
  readonly replaces?: boolean;
  /** Soft or weak `paint` lies in rounded patches. Without this it is dithered sample by sample, as in saves of format 1. */
  readonly mottles?: boolean;
  /** The baked change to each sample (see patch.ts), or for `build` the floor plan, or `stamp` as it is saved. */
  readonly patch?: Uint8Array;
  readonly stamp?: Stamp;
  /** The samples that the patch covers. The log fills this in, since every brick that replays the edit needs it. */
  readonly grid?: Grid;
}

/** Edits are stored as this many integers, so that they replay exactly. */
export const RECORD_LENGTH = 20;
export const STEPS_PER_METRE = 64;
const STEPS_PER_RADIAN = (1 << 19) / Math.PI;
const STEPS_PER_UNIT = 1024;
/** They share a number with the material. */
const REPLACES = 1 << 16;
const MOTTLES = 1 << 17;

export const toolNumber = ({ tool }: Edit): number => TOOLS.indexOf(tool);

export function writeRecord(edit: Edit, into: Int32Array, at: number): void {
  const { shape, from, to, reach, normal, rotation } = edit;
  into[at] = toolNumber(edit);
  into[at + 1] = SHAPES.indexOf(shape);
  for (let axis = 0; axis < 3; axis++) {
    into[at + 2 + axis] = Math.round(from[axis] * STEPS_PER_METRE);
    into[at + 5 + axis] = Math.round(to[axis] * STEPS_PER_METRE) - into[at + 2 + axis];
    into[at + 8 + axis] = Math.max(1, Math.round(reach[axis] * STEPS_PER_METRE));
    into[at + 11 + axis] = Math.round(normal[axis] * STEPS_PER_UNIT);
    into[at + 17 + axis] = rotation ? Math.round(wrapAngle(rotation[axis]) * STEPS_PER_RADIAN) : 0;
  }
  into[at + 14] = Math.ceil(edit.strength * STEPS_PER_UNIT);
  into[at + 15] = Math.ceil(edit.softness * STEPS_PER_UNIT);
  into[at + 16] = edit.material | (edit.replaces ? REPLACES : 0) | (edit.mottles ? MOTTLES : 0);
}

export function readRecord(
  records: Int32Array,
  at: number,
  { patch, stamp }: Pick<Edit, 'patch' | 'stamp'> = {},
): Edit {
  const vector = (first: number, steps: number): ReadonlyVec3 => [
    records[at + first] / steps,
    records[at + first + 1] / steps,
    records[at + first + 2] / steps,
  ];
  const from = vector(2, STEPS_PER_METRE);
  const sweep = vector(5, STEPS_PER_METRE);
  return {
    tool: TOOLS[records[at]],
    shape: SHAPES[records[at + 1]],
    from,
    to: [from[0] + sweep[0], from[1] + sweep[1], from[2] + sweep[2]],
    reach: vector(8, STEPS_PER_METRE),
    rotation: records[at + 17] | records[at + 18] | records[at + 19] ? vector(17, STEPS_PER_RADIAN) : undefined,
    normal: vector(11, STEPS_PER_UNIT),
    strength: records[at + 14] / STEPS_PER_UNIT,
    softness: records[at + 15] / STEPS_PER_UNIT,
    material: records[at + 16] & ~(REPLACES | MOTTLES),
    replaces: (records[at + 16] & REPLACES) !== 0,
    mottles: (records[at + 16] & MOTTLES) !== 0,
    patch,
    stamp,
  };
}

/** The edit with its numbers as a record holds them. */
export function roundEdit(edit: Edit): Edit {
  const record = new Int32Array(RECORD_LENGTH);
  writeRecord(edit, record, 0);
  return readRecord(record, 0, edit);
}

/** A hard carve or fill makes a new surface, whose normals read samples this many metres beyond it. Paint's border is known as far. */
const SURFACE_MARGIN = 2;

/** Soft tools see no deeper than this many metres, so that they work alike in every terrain. */
export const SOFT_DEPTH = 4;

export const isHard = ({ tool, softness }: Pick<Edit, 'tool' | 'softness'>): boolean =>
  softness === 0 && (tool === 'carve' || tool === 'fill');
/** Whether the edit's effect is computed once and stored as a patch. */
export const isBaked = ({ tool }: Edit): boolean => tool === 'smooth' || tool === 'raise' || tool === 'erode';
export const hasPatch = (edit: Edit): boolean => isBaked(edit) || edit.tool === 'build' || edit.tool === 'stamp';
export const setsMaterial = ({ tool, stamp }: Edit): boolean =>
  stamp ? stamp.mode !== 'cut' : tool === 'fill' || tool === 'paint' || tool === 'raise' || tool === 'build';
export const marginOf = (edit: Edit): number =>
  isHard(edit) || edit.tool === 'paint' || edit.tool === 'stamp' ? SURFACE_MARGIN : 0;

/** No sample outside this box is changed. */
export function editBounds(edit: Edit): Box {
  const { from, to, rotation } = edit;
  const reach = rotation ? turnedReach(axesOf(rotation), edit.reach) : edit.reach;
  const margin = marginOf(edit);
  const low = (axis: number) => Math.min(from[axis], to[axis]) - reach[axis] - margin;
  const high = (axis: number) => Math.max(from[axis], to[axis]) + reach[axis] + margin;
  return { min: [low(0), low(1), low(2)], max: [high(0), high(1), high(2)] };
}

/** The cells with a corner in a box: the region whose interpolated density depends on the box's samples. */
export const cellsAround = ({ min, max }: Box): Box => ({
  min: perAxis((axis) => Math.ceil(min[axis]) - 1),
  max: perAxis((axis) => Math.floor(max[axis]) + 1),
});

/** A full-strength sphere or capsule. */
export const hardEdit = (
  tool: Edit['tool'],
  from: ReadonlyVec3,
  to: ReadonlyVec3,
  radius: number,
  material = 0,
): Edit => ({
  tool,
  shape: 'sphere',
  from,
  to,
  reach: [radius, radius, radius],
  normal: [0, 0, 0],
  strength: 1,
  softness: 0,
  material,
});

/** Edits as typed arrays, to send to a worker. */
export interface PackedEdits {
  /** Each edit's index in the log. */
  readonly indices: Int32Array;
  readonly records: Int32Array;
  /** Those that have a patch, already decoded, by index in the log. */
  readonly patched: ReadonlyMap<number, Edit>;
}

export const unpackEdit = ({ indices, records, patched }: PackedEdits, n: number): Edit =>
  patched.get(indices[n]) ?? readRecord(records, n * RECORD_LENGTH);

export const MAX_RADIUS = 64;
const MAX_REACH: Partial<Record<Edit['tool'], number>> = { build: 272, stamp: MAX_STAMP_SIDE / 2 };
/** Metres that one edit may be swept along any axis. */
export const MAX_SWEEP = 256;

export function isWithinLimits({ tool, shape, from, to, reach, strength, softness }: Edit): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (
      Math.abs(to[axis] - from[axis]) > MAX_SWEEP + 1 ||
      !(reach[axis] > 0 && reach[axis] <= (MAX_REACH[tool] ?? MAX_RADIUS))
    )
      return false;
  }
  const isShare = (value: number) => value >= 0 && value <= 1;
  return tool !== undefined && shape !== undefined && isShare(strength) && isShare(softness);
}
