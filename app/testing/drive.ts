import * as z from 'zod/mini';
import { distance, type ReadonlyVec3 } from '../../src/math/vector.js';
import { flag, position, positiveUpTo, wholeNumberIn, withDefault } from '../../src/validation/fields.js';
import { parse } from '../../src/validation/parse.js';
import { controlsToward } from '../../systems/submarine/steer-toward.js';
import type { Simulation } from '../simulation.js';
import { sliceText } from './slice.js';

const maxTicks = withDefault(wholeNumberIn(1, Number.MAX_SAFE_INTEGER), 6400);
const steerOptions = z.strictObject({
  /** Metres from the target that count as there. */
  within: withDefault(positiveUpTo(1e6), 2),
  /** Holds the drill on the way. */
  drill: withDefault(flag, false),
  maxTicks,
});
const settleOptions = z.strictObject({ maxTicks });

/** Flies the local player's submarine straight to a point, then releases the controls. Returns the ticks taken. */
export function steerTo(sim: Simulation, target: ReadonlyVec3, options: z.input<typeof steerOptions> = {}): number {
  parse('steerTo', z.object({ target: position }), { target });
  const { within, drill, maxTicks } = parse('steerTo', steerOptions, options);
  const gap = () => distance(sim.submarine.position, target);
  let ticks = 0;
  for (; gap() > within && ticks < maxTicks; ticks++) {
    sim.control({ ...controlsToward(sim.world, target), drill });
    sim.step();
  }
  sim.control({ throttle: 0, yaw: 0, pitch: 0, lift: 0, drill: false });
  if (gap() <= within) return ticks;
  const place = sim.submarine.position.map((part) => part.toFixed(1)).join(', ');
  throw new Error(
    `steerTo: after ${ticks} ticks the submarine is at (${place}), ${gap().toFixed(1)} m from (${target.join(', ')}); expected within ${within} m\n${sliceText(sim)}`,
  );
}

/** Applies queued commands and steps until all liquid is at rest. Gives the ticks that took. */
export function settle(sim: Simulation, options: z.input<typeof settleOptions> = {}): number {
  const { maxTicks } = parse('settle', settleOptions, options);
  for (let ticks = 1; ticks <= maxTicks; ticks++) {
    sim.step();
    if (sim.stats().awakeCells === 0) return ticks;
  }
  throw new Error(
    `settle: after ${maxTicks} ticks, ${sim.stats().awakeCells} cells of liquid still move; expected none`,
  );
}
