// The velocity at a point. Each jet in sight draws liquid in from behind and sends it out ahead, and its flow is spread over
// the cross-section that there is: so it is fast all along a tunnel, and dies away in open water.
import { cos, sin } from '../math/trigonometry.js';
import {
  along,
  clamp,
  cross,
  dot,
  length,
  normalize,
  scale,
  subtract,
  type ReadonlyVec3,
  type Vec3,
} from '../math/vector.js';
import { heightOf } from './column.js';
import { isInflow, type Jet } from './currents.js';
import type { LiquidField } from './field.js';
import type { Fluid } from './kinds.js';

/** Metres within which a jet is felt: the sea's at a breach, and any other. It fades over the last fifth. */
const INFLOW_REACH = 128;
const REACH = 32;
/** Metres a second. */
const FASTEST = 12;
/** Metres: the radius of a jet at its mouth. Further off, it has the area of a hemisphere about the mouth. */
const MOUTH = 2;
/** A jet whose flow is less than this many cubic metres a second, for each metre away, is not worth a look. */
const LEAST_FLOW = 0.02;
/** A cross-section is measured along these spokes, as cosine and sine. A wall beyond WIDEST metres does not count. */
const SPOKES = Array.from({ length: 16 }, (_, n) => [cos((n * Math.PI) / 8), sin((n * Math.PI) / 8)]);
const WIDEST = 24;

export const reachOf = (jet: Jet): number => (isInflow(jet) ? INFLOW_REACH : REACH);

/** One jet's flow past a point in cubic metres a second, and the radius that it would have there in open water. */
interface Share {
  readonly flow: Vec3;
  readonly radius: number;
}

/** Whether there is sea or a liquid at a point, and not rock or air. Unlike the field's own reads, this makes no columns. */
function isWet(field: LiquidField, x: number, y: number, z: number): boolean {
  if (field.rock.sample(Math.round(x), Math.round(y), Math.round(z)) >= 0) return false;
  const height = heightOf(y);
  const layer = field.existingColumn(Math.round(x), Math.round(z))?.layerFrom(height);
  return layer && layer.bottom <= height ? layer.fluid !== field.air : height < field.waterline;
}

function isInSight({ rock }: LiquidField, [x, y, z]: ReadonlyVec3, [dx, dy, dz]: ReadonlyVec3): boolean {
  const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dz)));
  for (let n = 1; n < steps; n++) {
    const share = n / steps;
    if (rock.sample(Math.round(x - share * dx), Math.round(y - share * dy), Math.round(z - share * dz)) >= 0)
      return false;
  }
  return true;
}

/** Metres of liquid from a point along a unit vector, or Infinity if it is more than `most`. */
function roomAlong(field: LiquidField, [x, y, z]: ReadonlyVec3, [dx, dy, dz]: ReadonlyVec3, most: number): number {
  const isWetAt = (metres: number) => isWet(field, x + metres * dx, y + metres * dy, z + metres * dz);
  let far = 1;
  for (; isWetAt(far); far++) if (far >= most) return Infinity;
  for (let step = 0.5; step > 0.1; step /= 2) if (!isWetAt(far - step)) far -= step;
  return far - 1 / 16;
}

/** The velocity that some jets give a point together. */
function spread(field: LiquidField, point: ReadonlyVec3, shares: readonly Share[]): Vec3 {
  const sumOver = (areaOf: (radius: number) => number) =>
    shares.reduce<Vec3>((sum, { flow, radius }) => along(sum, flow, 1 / areaOf(radius)), [0, 0, 0]);
  const unconfined = sumOver((radius) => radius * radius);
  if (length(unconfined) === 0) return unconfined;
  const ahead = normalize(unconfined);
  const across = normalize(cross(ahead, Math.abs(ahead[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]));
  const up = cross(across, ahead);
  const most = shares.reduce((widest, { radius }) => Math.min(WIDEST, Math.max(widest, radius)), 0);
  const rooms = SPOKES.map(([c, s]) => roomAlong(field, point, along(scale(across, c), up, s), most));
  const sector = (room: number) => (Math.PI * room * room) / SPOKES.length;
  return sumOver((radius) => rooms.reduce((area, room) => area + sector(Math.min(room, radius)), 0));
}

/** Falling and rising liquid moves at its own speed. */
function driftAt(field: LiquidField, [x, y, z]: ReadonlyVec3): number {
  const column = field.existingColumn(Math.round(x), Math.round(z));
  const layer = column?.layerFrom(heightOf(y));
  if (!column || !layer || layer.bottom > heightOf(y) || layer.drift === 0) return 0;
  const { density, kind }: Fluid = layer.fluid;
  if (field.fluidAt(column, layer.bottom - 1).density < density) return -kind!.speed;
  return field.fluidAt(column, layer.top).density > density ? kind!.speed : 0;
}

/** Metres a second. It is exactly zero in rock, in still air, and wherever nothing moves. */
export function currentAt(field: LiquidField, point: ReadonlyVec3): Vec3 {
  if (field.awake.length === 0) return [0, 0, 0];
  const drift = driftAt(field, point);
  if (drift !== 0) return [0, drift, 0];
  const [inflows, others]: Share[][] = [[], []];
  for (const jet of field.currents.jets.values()) {
    const reach = reachOf(jet);
    if (Math.abs(jet.x - point[0]) >= reach || Math.abs(jet.z - point[2]) >= reach) continue;
    const [offset, flow] = [subtract(point, [jet.x, jet.y, jet.z]), [jet.flowX, jet.flowY, jet.flowZ] as const];
    const [metres, strength] = [length(offset), length(flow)];
    if (metres >= reach || strength <= LEAST_FLOW * metres || !isInSight(field, point, offset)) continue;
    // Away from the jet ahead of it, toward it behind, and along it at its mouth.
    const outward = clamp((3 * dot(offset, flow)) / strength / (metres + 1), -1, 1);
    const direction = scale(along(scale(offset, outward), flow, MOUTH / strength), 1 / (metres + MOUTH));
    const fading = Math.min(1, 5 * (1 - metres / reach));
    const radius = Math.sqrt(MOUTH * MOUTH + 2 * metres * metres);
    (isInflow(jet) ? inflows : others).push({ flow: scale(direction, strength * fading), radius });
  }
  if (inflows.length + others.length === 0 || !isWet(field, ...point)) return [0, 0, 0];
  // What comes in at a breach is the same water that then spreads, so the two are not added.
  const [fed, spreading] = [spread(field, point, inflows), spread(field, point, others)];
  const velocity = length(fed) >= length(spreading) ? fed : spreading;
  return scale(velocity, Math.min(1, FASTEST / length(velocity)));
}
