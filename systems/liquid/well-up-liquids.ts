import { Liquids, Springs } from '../../components/liquid.js';
import { playersOf } from '../../components/player.js';
import { positionOf } from '../../components/pose.js';
import { defineSystem, resource, TICK_SECONDS, type World } from '../../src/ecs/index.js';
import { findRestingCell } from '../../src/liquid/basin.js';
import { UNITS } from '../../src/liquid/kinds.js';
import { pourAt } from '../../src/liquid/pour.js';
import { finish } from '../../src/state/steps.js';
import { springsNear, type Spring } from './springs.js';

/** Ticks between pours. */
const INTERVAL = 16;
/** Metres from a player within which a vent pours. */
const VENT_REACH = 72;
/** Cubic metres a second. */
const VENT_RATE = 3;

function runVent(world: World, { key, site, fluid, volume }: Spring): void {
  const [field, springs] = [resource(world, Liquids), resource(world, Springs)];
  const given = springs.get(key) ?? 0;
  const total = Math.min(volume, given + VENT_RATE * INTERVAL * TICK_SECONDS);
  springs.set(key, total);
  const opening = finish(findRestingCell(field.rock, site, -1));
  const units = Math.round(total * UNITS) - Math.round(given * UNITS);
  if (opening) pourAt(field, fluid, opening, units, false);
}

/** Pours from the recipe's vents while players are near. */
export const wellUpLiquids = defineSystem({
  name: 'wellUpLiquids',
  every: INTERVAL,
  staggered: true,
  run(world) {
    // A vent pours no faster for having two players near.
    const vented = new Set<string>();
    for (const player of playersOf(world)) {
      for (const spring of springsNear(world, 'vent', positionOf(world, player), VENT_REACH))
        if (vented.size < vented.add(spring.key).size) runVent(world, spring);
    }
  },
});
