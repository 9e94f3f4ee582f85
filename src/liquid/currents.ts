// The levelling moves liquid from place to place in one go, so it has no velocities. It leaves a record of its flows
// instead, as a few jets, and current-at.ts works out a velocity from those nearby.
import { scrambleCell } from '../math/random.js';
import { ABOVE, metresOf, SIDE_X, SIDE_Z, SIDES, type Run } from './column.js';
import { STEPS_PER_SECOND, UNITS } from './kinds.js';

/** Flows within a cube this many metres a side are one jet. */
const JET_SPACING = 4;
/** The share of a jet that is left after a step. */
const MEMORY = 0.8;
/** Cubic metres a second. A weaker jet is forgotten. */
const FAINTEST = 0.05;

export interface Jet {
  readonly key: number;
  /** Its place, in metres. */
  x: number;
  y: number;
  z: number;
  /** Cubic metres a second, along each axis. */
  flowX: number;
  flowY: number;
  flowZ: number;
  /** The sum of its flows' sizes, by which their places are weighed. */
  weight: number;
}

/** The sea's flow through an opening is kept apart from other flows, by the lowest bit of its key. */
export const isInflow = ({ key }: Jet): boolean => (key & 1) === 1;

export class Currents {
  readonly jets = new Map<number, Jet>();

  /** A flow of so many units in this step, along each axis. */
  add(x: number, y: number, z: number, unitsX: number, unitsY: number, unitsZ: number, isFromSea = false): void {
    const scale = ((1 - MEMORY) * STEPS_PER_SECOND) / UNITS;
    const weight = scale * (Math.abs(unitsX) + Math.abs(unitsY) + Math.abs(unitsZ));
    if (weight === 0) return;
    const cube = scrambleCell(Math.floor(x / JET_SPACING), Math.floor(y / JET_SPACING), Math.floor(z / JET_SPACING));
    const key = ((cube >> 2) << 1) | Number(isFromSea);
    let jet = this.jets.get(key);
    if (!jet) this.jets.set(key, (jet = { key, x, y, z, flowX: 0, flowY: 0, flowZ: 0, weight: 0 }));
    const share = weight / (jet.weight += weight);
    jet.x += share * (x - jet.x);
    jet.y += share * (y - jet.y);
    jet.z += share * (z - jet.z);
    jet.flowX += scale * unitsX;
    jet.flowY += scale * unitsY;
    jet.flowZ += scale * unitsZ;
  }

  addInflow({ sea: { column, bottom, top }, side }: { sea: Run; side: number }, units: number): void {
    const height = metresOf((bottom + top) / 2);
    if (side < SIDES) this.add(column.x, height, column.z, -units * SIDE_X[side], 0, -units * SIDE_Z[side], true);
    else this.add(column.x, height, column.z, 0, side === ABOVE ? -units : units, 0, true);
  }

  /** Call it once a step, before its flows are added. */
  fade(): void {
    for (const jet of this.jets.values()) {
      if (jet.weight < FAINTEST) this.jets.delete(jet.key);
      jet.flowX *= MEMORY;
      jet.flowY *= MEMORY;
      jet.flowZ *= MEMORY;
      jet.weight *= MEMORY;
    }
  }
}
