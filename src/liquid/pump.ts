import { distance, type ReadonlyVec3 } from '../math/vector.js';
import { heightOf, metresOf, type Layer, type Run } from './column.js';
import type { LiquidField } from './field.js';
import { ROCK, SEA, SKY, UNITS, type Fluid } from './kinds.js';
import { mediumAround, poolOf } from './pool.js';
import { enclosedSea, turnToWater } from './sea.js';

/** Metres that an intake reaches: to either side, and down. */
const SIDEWAYS = 2;
const DOWNWARD = 64;
/** Cubic metres. More sea than this is taken to be the open sea, which no pump lowers. */
const LARGEST_BASIN = 262_144;
/** A pool is lowered this many units at a time, and so is level with each floor in turn. */
const SLICE = UNITS / 15;

/** The nearest liquid to a point, or under it, past what lies over it. */
function findIntake(field: LiquidField, at: ReadonlyVec3, past: readonly Fluid[]): Run | undefined {
  const [x, y, z] = at.map((part) => Math.round(part) + 0);
  const found: Run[] = [];
  for (let dz = -SIDEWAYS; dz <= SIDEWAYS; dz++) {
    for (let dx = -SIDEWAYS; dx <= SIDEWAYS; dx++) {
      const column = field.columnAt(x + dx, z + dz);
      // A point on the rock's surface often rounds into the rock.
      const top = field.isRock(column, y) ? (y + 2) * UNITS : heightOf(at[1]) + 1;
      const runs = field.runsIn(column, (y - DOWNWARD) * UNITS, top).reverse();
      const first = runs.find(({ fluid }) => !past.includes(fluid));
      if (first && first.fluid !== ROCK) found.push(first);
    }
  }
  const gapTo = ({ column, top }: Run) => distance(at, [column.x, Math.min(at[1], metresOf(top)), column.z]);
  return found.sort((a, b) => gapTo(a) - gapTo(b)).at(0);
}

const volumeAbove = (layers: readonly Layer[], level: number): number =>
  layers.reduce((sum, { bottom, top }) => sum + Math.max(0, top - Math.max(bottom, level)), 0);

/** Sea that is enclosed becomes water, to be pumped. Under the open sea, the pump looks for a pool. */
function intakeLayer(field: LiquidField, at: ReadonlyVec3): Layer | undefined {
  const intake = findIntake(field, at, [SKY, field.air]);
  if (intake?.fluid !== SEA) return intake?.layer;
  const basin = enclosedSea(field, { ...intake, bottom: intake.top - 1 }, LARGEST_BASIN);
  if (!basin) return findIntake(field, at, [SKY, field.air, SEA])?.layer;
  turnToWater(field, basin, true);
  return intake.column.layerFrom(intake.top - 1);
}

/** Takes up to so many units from the top of the liquid that is connected to a point. Gives what it took. */
export function pumpAt(
  field: LiquidField,
  at: ReadonlyVec3,
  units: number,
): { fluid: Fluid; units: number } | undefined {
  const first = intakeLayer(field, at);
  if (!first) return undefined;
  const pool = poolOf(field, first);
  const [{ layers }, medium] = [pool, mediumAround(field, pool)];

  // The highest slice over which there is enough, or else the lowest.
  let low = Math.floor(layers.reduce((least, { bottom }) => Math.min(least, bottom), Infinity) / SLICE);
  let high = Math.ceil(layers.reduce((most, { top }) => Math.max(most, top), -Infinity) / SLICE);
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (volumeAbove(layers, middle * SLICE) >= units) low = middle;
    else high = middle;
  }
  let left = units;
  // The furthest first, so that the last of a film stays connected to the intake.
  layers.reverse();
  for (const level of [high * SLICE, low * SLICE]) {
    for (const layer of layers) {
      const amount = Math.min(left, layer.top - Math.max(layer.bottom, level));
      if (amount <= 0) continue;
      field.wake(layer.column, true);
      field.discard(layer, layer.top - amount, layer.top, medium, 'escaped');
      left -= amount;
    }
  }
  return { fluid: first.fluid, units: units - left };
}
