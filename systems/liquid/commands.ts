import * as z from 'zod/mini';
import { Displaced, Liquids, Pumped } from '../../components/liquid.js';
import { defineCommand, emit, resource, senderOf, type World } from '../../src/ecs/index.js';
import { currentAt } from '../../src/liquid/current-at.js';
import { notePour, notePumping } from '../../src/liquid/displacements.js';
import { UNITS, type Fluid } from '../../src/liquid/kinds.js';
import { pourAt } from '../../src/liquid/pour.js';
import { pumpAt } from '../../src/liquid/pump.js';
import { ledgerOf, sampleLiquid, type Ledger, type LiquidSample } from '../../src/liquid/queries.js';
import { boxAround } from '../../src/math/box.js';
import type { Vec3 } from '../../src/math/vector.js';
import { position, positiveUpTo } from '../../src/validation/fields.js';
import { oneOfNames, parse, refuse } from '../../src/validation/parse.js';
import { checkPoint, checkTerrainIn } from '../terrain/queries.js';

/** Cubic metres: a cube 64 m a side. */
const MAX_POUR = 262_144;

const pourRequest = z.strictObject({
  liquid: z.string({ error: "a liquid's name" }),
  at: position,
  volume: positiveUpTo(MAX_POUR),
});
/** `volume` cubic metres of the named liquid, as a ball around `at`. */
export type PourRequest = z.input<typeof pourRequest>;

export function fluidNamed(world: World, place: string, name: string): Fluid {
  const { fluids } = resource(world, Liquids);
  const names = fluids.map(({ kind }) => kind!.name);
  return fluids[names.indexOf(name)] ?? refuse(place, 'liquid', name, oneOfNames(name, names));
}

/** Even a little liquid flows for seconds afterwards. */
const costOfMoving = (_world: World, { volume }: { volume: number }): number => 10 + 0.09 * volume;

const unitsIn = (volume: number): number => Math.max(1, Math.round(volume * UNITS));

/** For systems: pours at once, as `sim.pour` does at the next tick. */
export function pour(world: World, request: PourRequest): void {
  const { liquid, at, volume } = parse('pour', pourRequest, request);
  const [fluid, units] = [fluidNamed(world, 'pour', liquid), unitsIn(volume)];
  pourAt(resource(world, Liquids), fluid, at, units, true);
  notePour(resource(world, Displaced), fluid, at, units);
}

/** The command behind `sim.pour`. An undo does not take liquid back. */
export const Pour = defineCommand({
  name: 'pour',
  schema: pourRequest,
  cost: costOfMoving,
  check(world, { liquid, at }) {
    fluidNamed(world, 'pour', liquid);
    checkTerrainIn(world, boxAround(at, 4));
  },
  apply: pour,
});

const pumpRequest = z.strictObject({ at: position, volume: positiveUpTo(MAX_POUR) });
/** At most `volume` cubic metres, from the top of the liquid at or under `at`. */
export type PumpRequest = z.input<typeof pumpRequest>;

/** For systems: pumps at once, as `sim.pump` does at the next tick. Gives the cubic metres that it took. */
export function pump(world: World, request: PumpRequest): number {
  const { at, volume } = parse('pump', pumpRequest, request);
  const taken = pumpAt(resource(world, Liquids), at, unitsIn(volume));
  if (!taken) return 0;
  notePumping(resource(world, Displaced), taken.fluid, taken.units);
  return taken.units / UNITS;
}

/** The command behind `sim.pump`. The event `Pumped` tells how much it took. */
export const Pump = defineCommand({
  name: 'hadal:pump',
  schema: pumpRequest,
  cost: costOfMoving,
  check: (world, { at }) => checkTerrainIn(world, boxAround(at, 4)),
  apply: (world, request) => emit(world, Pumped, { player: senderOf(world), volume: pump(world, request) }),
});

/** The velocity of the liquid or sea at a point, in metres a second. It is zero wherever nothing moves. */
export function flowAt(world: World, x: number, y: number, z: number): Vec3 {
  checkPoint('flowAt', x, y, z);
  return currentAt(resource(world, Liquids), [x, y, z]);
}

/** The layer at that height, or undefined in rock, sea or sky. */
export function liquidAt(world: World, x: number, y: number, z: number): LiquidSample | undefined {
  checkPoint('liquidAt', x, y, z);
  return sampleLiquid(resource(world, Liquids), x, y, z);
}

/** Where all of one liquid has gone, at 255 units to the cubic metre. The sums are exact. */
export const ledger = (world: World, liquid: string): Ledger =>
  ledgerOf(resource(world, Liquids), fluidNamed(world, 'ledger', liquid));
