import * as z from 'zod/mini';
import { materialName, type MaterialName } from '../materials/material.js';
import type { MaterialTable } from '../materials/table.js';
import { add, along, distance, normalize, perAxis, scale, subtract, type ReadonlyVec3 } from '../math/vector.js';
import { direction, flag, numberIn, oneOf, position, positiveUpTo, triple, withDefault } from '../validation/fields.js';
import { MAX_RADIUS, MAX_SWEEP, BRUSH_TOOLS, type Edit } from './edit.js';

const fields = z.strictObject({
  tool: oneOf(BRUSH_TOOLS),
  center: position,
  /** For a box, half its side, unless `size` is given. */
  radius: z.optional(positiveUpTo(MAX_RADIUS)),
  shape: withDefault(oneOf(['sphere', 'box', 'capsule']), 'sphere'),
  /** A box's full extent. */
  size: z.optional(triple(positiveUpTo(2 * MAX_RADIUS))),
  /** From one end of a capsule's core to the other. Default: upright, as long as it is wide; or from `center` to `to`. */
  axis: z.optional(triple(numberIn(-2 * MAX_RADIUS, 2 * MAX_RADIUS))),
  /** Sweeps the shape from `center` to here. */
  to: z.optional(position),
  strength: withDefault(positiveUpTo(1), 1),
  /** Above 0, the share of the shape over which its effect fades in. Default 0; for smooth, flatten and erode, 0.4. */
  softness: z.optional(numberIn(0, 1)),
  /** For paint, by default sand; a fill without one adds plain rock, and leaves what was there. */
  material: z.optional(materialName as z.ZodMiniType<MaterialName, MaterialName>),
  /** Of the plane through `center` that flatten works toward. */
  normal: withDefault(direction, [0, 1, 0]),
  /** Joins the stroke of the `edit` before it, so that one undo takes back both. */
  continues: withDefault(flag, false),
});

type Request = z.output<typeof fields>;

const rule = (field: keyof Request, expected: string, holds: (request: Request) => boolean) =>
  z.refine<Request>(holds, { path: [field], error: expected });

/** The schema of an edit as users write it. */
export const editRequest = fields.check(
  rule('size', 'none, unless shape is "box"', ({ size, shape }) => !size || shape === 'box'),
  rule('axis', 'none, unless shape is "capsule"', ({ axis, shape }) => !axis || shape === 'capsule'),
  rule('radius', `a number above 0 and at most ${MAX_RADIUS}`, ({ radius, size }) => radius !== undefined || !!size),
  rule('to', `a place within ${MAX_SWEEP} m of center`, ({ center, to }) => !to || distance(center, to) <= MAX_SWEEP),
);

export type EditRequest = z.input<typeof editRequest>;

export const defaultSoftness = (tool: Request['tool']): number =>
  tool === 'smooth' || tool === 'flatten' || tool === 'erode' ? 0.4 : 0;

/** Where to put copies of a capsule so that sweeping it leaves no gap. */
function stampsAlong(from: ReadonlyVec3, to: ReadonlyVec3, radius: number): ReadonlyVec3[] {
  const gaps = Math.ceil(distance(from, to) / Math.max(0.5, radius / 3));
  return Array.from({ length: gaps + 1 }, (_, n) => along(from, subtract(to, from), n / (gaps || 1)));
}

/** The log entries for a request: one, unless a capsule is swept. */
export function editsFor(request: Request, materials: MaterialTable): Edit[] {
  const { tool, center, to = center, radius = 0, shape, size, strength } = request;
  const material = materials.numberOf(request.material ?? (tool === 'paint' ? 'sand' : 'rock'));
  const edit: Edit = {
    tool,
    shape: shape === 'box' ? 'box' : 'sphere',
    from: center,
    to,
    reach: perAxis((axis) => (size ? size[axis] / 2 : radius)),
    normal: tool === 'flatten' ? normalize(request.normal) : [0, 0, 0],
    strength,
    softness: request.softness ?? defaultSoftness(tool),
    material: tool === 'paint' || tool === 'fill' ? material : 0,
    replaces: tool === 'fill' && request.material !== undefined,
  };
  if (shape !== 'capsule' || (request.to && !request.axis)) return [edit];
  const half = scale(request.axis ?? [0, 2 * radius, 0], 0.5);
  return stampsAlong(center, to, radius).map((middle) => ({
    ...edit,
    from: subtract(middle, half),
    to: add(middle, half),
  }));
}
