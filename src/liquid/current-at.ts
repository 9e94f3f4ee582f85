// The velocity at a point. Each jet in sight draws liquid in from behind and sends it out ahead, and its flow is spread over
// the room that there is: so it is fast all along a tunnel, and dies away in open water.
import { along, clamp, dot, length, scale, subtract, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import { heightOf } from './column.js';
import type { LiquidField } from './field.js';
import { ROCK, SKY, type Fluid } from './kinds.js';

/** Metres within which a jet is felt, and across which the room for it is measured. */
const REACH = 48;
/** Metres a second. */
const FASTEST = 12;
/** Metres across a jet at its mouth, and how much wider it is for each metre further. */
const MOUTH = 2;
const WIDENING = 2.5;
/** A jet whose flow is less than this many cubic metres a second, for each metre away, is not worth a look. */
const LEAST_FLOW = 0.02;

/** Unlike the field's own reads, this makes no columns. */
function fluidAt(field: LiquidField, [x, y, z]: ReadonlyVec3): Fluid {
  const layer = field.existingColumn(Math.round(x), Math.round(z))?.layerFrom(heightOf(y));
  if (layer && layer.bottom <= heightOf(y)) return layer.fluid;
  return field.rock.sample(Math.round(x), Math.round(y), Math.round(z)) >= 0 ? ROCK : field.ambientAt(heightOf(y));
}

const carries = (field: LiquidField, fluid: Fluid): boolean => fluid !== ROCK && fluid !== SKY && fluid !== field.air;

function isInSight({ rock }: LiquidField, [x, y, z]: ReadonlyVec3, offset: ReadonlyVec3, metres: number): boolean {
  // The last metres may graze the lip that the jet pours over.
  for (let share = 1 / metres; share < 1 - MOUTH / metres; share += 1 / metres) {
    if (
      rock.sample(
        Math.round(x - share * offset[0]),
        Math.round(y - share * offset[1]),
        Math.round(z - share * offset[2]),
      ) >= 0
    )
      return false;
  }
  return true;
}

/** Metres of liquid along a line through a point, up to about `most`. */
function roomAlong(field: LiquidField, point: ReadonlyVec3, axis: number, most: number): number {
  let room = 1;
  for (const way of [1, -1]) {
    const place: Vec3 = [...point];
    for (place[axis] += way; room < most && carries(field, fluidAt(field, place)); place[axis] += way) room++;
  }
  return room;
}

/** Falling and rising liquid moves at its own speed. */
function driftAt(field: LiquidField, [x, y, z]: ReadonlyVec3): number {
  const column = field.existingColumn(Math.round(x), Math.round(z));
  const layer = column?.layerFrom(heightOf(y));
  if (!layer || layer.bottom > heightOf(y) || layer.drift === 0) return 0;
  const { density, kind } = layer.fluid;
  const below = field.fluidAt(column!, layer.bottom - 1);
  return below.density < density ? -kind!.speed : field.fluidAt(column!, layer.top).density > density ? kind!.speed : 0;
}

/** Metres a second. It is exactly zero in rock, in air, and wherever nothing moves. */
export function currentAt(field: LiquidField, point: ReadonlyVec3): Vec3 {
  if (field.awake.length === 0) return [0, 0, 0];
  const drift = driftAt(field, point);
  if (drift !== 0) return [0, drift, 0];
  const felt: { flow: Vec3; width: number }[] = [];
  for (const { x, y, z, flowX, flowY, flowZ } of field.currents.jets.values()) {
    if (Math.abs(x - point[0]) > REACH || Math.abs(z - point[2]) > REACH) continue;
    const [offset, jet] = [subtract(point, [x, y, z]), [flowX, flowY, flowZ] as const];
    const [metres, strength] = [length(offset), length(jet)];
    if (metres > REACH || strength <= LEAST_FLOW * metres || !isInSight(field, point, offset, metres)) continue;
    const ahead = clamp((2 * dot(offset, jet)) / strength / (metres + 1), -1, 1);
    const direction = scale(along(scale(offset, ahead), jet, MOUTH / strength), 1 / (metres + MOUTH));
    const fading = Math.min(1, 4 * (1 - metres / REACH));
    felt.push({ flow: scale(direction, strength * fading), width: MOUTH + WIDENING * metres });
  }
  if (felt.length === 0 || !carries(field, fluidAt(field, point))) return [0, 0, 0];

  const total = felt.reduce<Vec3>((sum, { flow, width }) => along(sum, flow, 1 / width), [0, 0, 0]).map(Math.abs);
  const main = total.indexOf(Math.max(...total));
  const widest = Math.min(REACH, Math.max(...felt.map(({ width }) => width)));
  const [across, up] = [1, 2].map((turn) => roomAlong(field, point, (main + turn) % 3, widest));
  const spread = (room: number, width: number) => (room >= widest ? width : Math.min(room, width));
  const velocity = felt.reduce<Vec3>(
    (sum, { flow, width }) => along(sum, flow, 1 / (spread(across, width) * spread(up, width))),
    [0, 0, 0],
  );
  return scale(velocity, Math.min(1, FASTEST / length(velocity)));
}
