import * as z from 'zod/mini';
import { materialName, type MaterialName } from '../materials/material.js';
import type { MaterialTable } from '../materials/table.js';
import { sidesOf } from '../math/box.js';
import { add, along, distance, normalize, perAxis, scale, subtract, type ReadonlyVec3 } from '../math/vector.js';
import { direction, flag, numberIn, oneOf, position, positiveUpTo, triple, withDefault } from '../validation/fields.js';
import { refuse } from '../validation/parse.js';
import { packVolume } from '../volumes/pack.js';
import { volumeId, type PackedVolume } from '../volumes/packed.js';
import { MAX_STAMP_SIDE, volumeSchema, type Volume } from '../volumes/volume.js';
import { hardEdit, MAX_RADIUS, MAX_SWEEP, BRUSH_TOOLS, STAMP_MODES, type Edit } from './edit.js';
import { isColour, stampScale } from './stamp.js';

const A_VOLUME = 'a volume, from sim.copy or readVolume';

const fields = z.strictObject({
  tool: oneOf([...BRUSH_TOOLS, 'stamp']),
  center: position,
  /** For a box, half its side, unless `size` is given. */
  radius: z.optional(positiveUpTo(MAX_RADIUS)),
  shape: withDefault(oneOf(['sphere', 'box', 'capsule']), 'sphere'),
  /** A box's full extent. */
  size: z.optional(triple(positiveUpTo(2 * MAX_RADIUS))),
  /** From one end of a capsule's core to the other. Default: upright, as long as it is wide; or from `center` to `to`. */
  axis: z.optional(triple(numberIn(-2 * MAX_RADIUS, 2 * MAX_RADIUS))),
  /** Turns a box or a stamp about its centre: yaw, pitch and roll, in radians. */
  rotation: z.optional(triple(numberIn(-1e6, 1e6))),
  /** What a stamp is of. A command that has been queued has the volume's id in its place. */
  volume: z.optional(z.union([volumeSchema, volumeId(A_VOLUME)], { error: A_VOLUME })),
  /** For a stamp. Default 1. */
  scale: z.optional(stampScale),
  /** Whether a stamp adds its rock, cuts its shape out, or replaces all that is within its bounds. Default 'add'. */
  mode: z.optional(oneOf(STAMP_MODES)),
  /** Sweeps the shape from `center` to here. */
  to: z.optional(position),
  strength: withDefault(positiveUpTo(1), 1),
  /** Above 0, the share of the shape over which its effect fades in. Default 0; for smooth, flatten and erode, 0.4. */
  softness: z.optional(numberIn(0, 1)),
  /** For paint, by default sand; a fill without one adds plain rock, and leaves what was there. A stamp's takes the place of its volume's. */
  material: z.optional(materialName as z.ZodMiniType<MaterialName, MaterialName>),
  /** Of the plane through `center` that flatten works toward. */
  normal: withDefault(direction, [0, 1, 0]),
  /** Joins the stroke of the `edit` before it, so that one undo takes back both. */
  continues: withDefault(flag, false),
});

type Request = z.output<typeof fields>;

const rule = (field: keyof Request, expected: string, holds: (request: Request) => boolean) =>
  z.refine<Request>(holds, { path: [field], error: expected });

const isStamp = ({ tool }: Request): boolean => tool === 'stamp';
const notForStamps = (field: keyof Request, usual?: unknown) =>
  rule(field, 'none for a stamp', (request) => !isStamp(request) || request[field] === usual);

/** The schema of an edit as users write it. */
export const editRequest = fields.check(
  rule('volume', A_VOLUME, (request) => !isStamp(request) || request.volume !== undefined),
  ...(['volume', 'scale', 'mode'] as const).map((field) =>
    rule(field, 'none, unless tool is "stamp"', (request) => isStamp(request) || request[field] === undefined),
  ),
  ...(['radius', 'size', 'axis', 'to', 'softness'] as const).map((field) => notForStamps(field)),
  notForStamps('shape', 'sphere'),
  notForStamps('strength', 1),
  rule(
    'rotation',
    'none, unless shape is "box" or tool is "stamp"',
    (request) => !request.rotation || request.shape === 'box' || isStamp(request),
  ),
  rule('size', 'none, unless shape is "box"', ({ size, shape }) => !size || shape === 'box'),
  rule('axis', 'none, unless shape is "capsule"', ({ axis, shape }) => !axis || shape === 'capsule'),
  rule(
    'radius',
    `a number above 0 and at most ${MAX_RADIUS}`,
    ({ radius, size, volume }) => radius !== undefined || !!size || !!volume,
  ),
  rule('to', `a place within ${MAX_SWEEP} m of center`, ({ center, to }) => !to || distance(center, to) <= MAX_SWEEP),
);

/** A brush or a stamp, in world metres. Only `tool`, `center` and a size or a volume are required. */
export type EditRequest = z.input<typeof editRequest>;

export const defaultSoftness = (tool: Request['tool']): number =>
  tool === 'smooth' || tool === 'flatten' || tool === 'erode' ? 0.4 : 0;

/** Where to put copies of a capsule so that sweeping it leaves no gap. */
function copiesAlong(from: ReadonlyVec3, to: ReadonlyVec3, radius: number): ReadonlyVec3[] {
  const gaps = Math.ceil(distance(from, to) / Math.max(0.5, radius / 3));
  return Array.from({ length: gaps + 1 }, (_, n) => along(from, subtract(to, from), n / (gaps || 1)));
}

/** By the volume of a parsed request, which is its own object. Checking a request and queueing it both need it packed. */
const packedVolumes = new WeakMap<Volume, PackedVolume>();

/** The volume of a request that has just been parsed, packed. One that is too large is refused first. */
export function packedVolumeOf(volume: Volume, scale = 1): PackedVolume {
  stampReach(volume, scale);
  if (!packedVolumes.has(volume)) packedVolumes.set(volume, packVolume(volume, scale));
  return packedVolumes.get(volume)!;
}

function stampReach({ bounds }: Pick<Volume, 'bounds'>, factor: number): ReadonlyVec3 {
  const extent = sidesOf(bounds);
  const longest = Math.max(...extent);
  if (longest * factor > MAX_STAMP_SIDE)
    refuse(
      'edit',
      'scale',
      factor,
      `at most ${MAX_STAMP_SIDE / longest}, since a stamp is at most ${MAX_STAMP_SIDE} m a side`,
    );
  return scale(extent, factor / 2);
}

export function stampFor(
  request: Pick<Request, 'center' | 'rotation' | 'material' | 'scale' | 'mode'>,
  volume: PackedVolume,
  materials: MaterialTable,
): Edit {
  const { center, rotation, material, scale = 1, mode = 'add' } = request;
  const keepsPalette = volume.palette !== undefined && material === undefined && mode !== 'cut';
  for (const [n, name] of (keepsPalette ? volume.palette : []).entries())
    if (!isColour(name)) materials.numberOf(name, 'edit', ['volume', 'palette', n]);
  return {
    ...hardEdit('stamp', center, center, 0, materials.numberOf(material ?? 'rock')),
    shape: 'box',
    reach: stampReach(volume, scale),
    rotation,
    replaces: keepsPalette || material !== undefined || mode === 'replace',
    stamp: { volume, mode, scale, keepsPalette },
  };
}

export type FindVolume = (id: string) => PackedVolume | undefined;

/** The log entries for a request: one, unless a capsule is swept; or none, for a stamp whose volume is not found. */
export function editsFor(request: Request, materials: MaterialTable, findVolume?: FindVolume): Edit[] {
  if (request.volume) {
    const given = request.volume;
    const volume = typeof given === 'string' ? findVolume?.(given) : packedVolumeOf(given, request.scale);
    return volume ? [stampFor(request, volume, materials)] : [];
  }
  const { tool, center, to = center, radius = 0, shape, size, strength } = request;
  const material = materials.numberOf(request.material ?? (tool === 'paint' ? 'sand' : 'rock'));
  const edit: Edit = {
    tool,
    shape: shape === 'box' ? 'box' : 'sphere',
    from: center,
    to,
    reach: perAxis((axis) => (size ? size[axis] / 2 : radius)),
    rotation: request.rotation,
    normal: tool === 'flatten' ? normalize(request.normal) : [0, 0, 0],
    strength,
    softness: request.softness ?? defaultSoftness(tool),
    material: tool === 'paint' || tool === 'fill' ? material : 0,
    replaces: tool === 'fill' && request.material !== undefined,
    mottles: tool === 'paint',
  };
  if (shape !== 'capsule' || (request.to && !request.axis)) return [edit];
  const half = scale(request.axis ?? [0, 2 * radius, 0], 0.5);
  return copiesAlong(center, to, radius).map((middle) => ({
    ...edit,
    from: subtract(middle, half),
    to: add(middle, half),
  }));
}
