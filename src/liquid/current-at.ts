// The velocity at a point. Each jet draws liquid in from behind and sends it out ahead, and its flow is spread over
// the cross-section that there is: so it is fast all along a tunnel, and dies away in open water.
import { cos, sin } from '../math/trigonometry.js';
import {
  along,
  clamp,
  cross,
  distance,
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
import { isInSight } from './passages.js';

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

const placeOf = ({ x, y, z }: Jet): Vec3 => [x, y, z];
const flowOf = ({ flowX, flowY, flowZ }: Jet): Vec3 => [flowX, flowY, flowZ];

/** From 1 at an offset that is ahead of a jet, to -1 behind it. */
function aheadness(jet: Jet, offset: ReadonlyVec3): number {
  const flow = flowOf(jet);
  return clamp((3 * dot(offset, flow)) / length(flow) / (length(offset) + 1), -1, 1);
}

function shareOf(jet: Jet, direction: ReadonlyVec3, metres: number): Share {
  const fading = clamp(5 * (1 - metres / reachOf(jet)), 0, 1);
  return {
    flow: scale(direction, length(flowOf(jet)) * fading),
    radius: Math.sqrt(MOUTH * MOUTH + 2 * metres * metres),
  };
}

/** Away from the jet ahead of it, toward it behind, and along it at its mouth. */
function shareInSight(jet: Jet, point: ReadonlyVec3): Share {
  const [offset, flow] = [subtract(point, placeOf(jet)), flowOf(jet)];
  const metres = length(offset);
  const direction = along(scale(offset, aheadness(jet, offset)), flow, MOUTH / length(flow));
  return shareOf(jet, scale(direction, 1 / (metres + MOUTH)), metres);
}

/** Of the sea's jets that are out of sight, those of the nearest breach, if a flooded tunnel leads to it. */
function sharesRoundBends(field: LiquidField, hidden: readonly Jet[], point: ReadonlyVec3): Share[] {
  if (hidden.length === 0) return [];
  const breach = hidden.map(placeOf).reduce((a, b) => (distance(b, point) < distance(a, point) ? b : a));
  const passage = field.passages.between(point, breach);
  if (!passage?.corners.every((corner) => isWet(field, ...corner))) return [];
  const lastLeg = subtract(passage.corners.at(-1)!, breach);
  return hidden
    .filter((jet) => distance(placeOf(jet), breach) < WIDEST)
    .map((jet) => shareOf(jet, scale(passage.heading, -aheadness(jet, lastLeg)), passage.metres));
}

/** Metres a second. It is exactly zero in rock, in still air, and wherever nothing moves. */
export function currentAt(field: LiquidField, point: ReadonlyVec3): Vec3 {
  if (field.awake.length === 0) return [0, 0, 0];
  const drift = driftAt(field, point);
  if (drift !== 0) return [0, drift, 0];
  if (field.currents.jets.size === 0 || !isWet(field, ...point)) return [0, 0, 0];
  const [inflows, others, hidden] = [[] as Share[], [] as Share[], [] as Jet[]];
  for (const jet of field.currents.jets.values()) {
    const reach = reachOf(jet);
    if (Math.abs(jet.x - point[0]) >= reach || Math.abs(jet.z - point[2]) >= reach) continue;
    const place = placeOf(jet);
    const metres = distance(point, place);
    if (metres >= reach || length(flowOf(jet)) <= LEAST_FLOW * metres) continue;
    if (isInSight(field.rock, point, place)) (isInflow(jet) ? inflows : others).push(shareInSight(jet, point));
    else if (isInflow(jet)) hidden.push(jet);
  }
  inflows.push(...sharesRoundBends(field, hidden, point));
  if (inflows.length + others.length === 0) return [0, 0, 0];
  // What comes in at a breach is the same water that then spreads, so the two are not added.
  const [fed, spreading] = [spread(field, point, inflows), spread(field, point, others)];
  const velocity = length(fed) >= length(spreading) ? fed : spreading;
  return scale(velocity, Math.min(1, FASTEST / length(velocity)));
}
