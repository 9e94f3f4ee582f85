import { Liquids, Springs } from '../../components/liquid.js';
import { playersOf } from '../../components/player.js';
import { positionOf } from '../../components/pose.js';
import { BaseTerrain } from '../../components/terrain.js';
import { defineSystem, resource, TICK_SECONDS, type World } from '../../src/ecs/index.js';
import { fillBasin, findRestingCell } from '../../src/liquid/basin.js';
import { UNITS, type Fluid } from '../../src/liquid/kinds.js';
import { pourAt } from '../../src/liquid/pour.js';
import { scrambleCell } from '../../src/math/random.js';
import { distance, type ReadonlyVec3, type Vec3 } from '../../src/math/vector.js';
import { finish } from '../../src/state/steps.js';
import { sitesNear } from '../../src/terrain/features.js';
import { fluidNamed } from './commands.js';

/** Ticks between looks. Each fills one pool at most for each player, to spread the cost. */
const INTERVAL = 16;
/** Metres from a player at which a pool appears, and within which a vent pours. */
const REACH = { pool: 112, vent: 72 };
/** Cubic metres a second. */
const VENT_RATE = 3;

/** A place where the recipe has liquid that it has not yet given in full. */
interface Spring {
  /** In `Springs`. */
  readonly key: string;
  readonly type: keyof typeof REACH;
  readonly site: ReadonlyVec3;
  readonly fluid: Fluid;
  /** Cubic metres in all. */
  readonly volume: number;
}

/** Those within reach of a point, and `lead` metres more. */
export function* springsNear(world: World, point: Vec3, lead = 0): Generator<Spring> {
  const { seed, recipe } = resource(world, BaseTerrain);
  for (const [index, feature] of recipe.features.entries()) {
    const { type, volume } = feature;
    for (const site of sitesNear(feature, scrambleCell(seed, index, 0), point, REACH[type] + lead)) {
      const key = `${index}:${site.join()}`;
      if ((resource(world, Springs).get(key) ?? 0) >= volume || distance(site, point) > REACH[type] + lead) continue;
      yield { key, type, site, fluid: fluidNamed(world, 'terrain', feature.liquid), volume };
    }
  }
}

function fillPool(world: World, { key, site, fluid, volume }: Spring): void {
  resource(world, Springs).set(key, volume);
  fillBasin(resource(world, Liquids), fluid, site, volume);
}

function runVent(world: World, { key, site, fluid, volume }: Spring): void {
  const [field, springs] = [resource(world, Liquids), resource(world, Springs)];
  const given = springs.get(key) ?? 0;
  const total = Math.min(volume, given + VENT_RATE * INTERVAL * TICK_SECONDS);
  springs.set(key, total);
  const opening = finish(findRestingCell(field, site, -1));
  const units = Math.round(total * UNITS) - Math.round(given * UNITS);
  if (opening) pourAt(field, fluid, [site[0], opening.y, site[2]], units, false);
}

/** Brings the recipe's pools and vents into being as players come near. */
export const wellUpLiquids = defineSystem({
  name: 'wellUpLiquids',
  every: INTERVAL,
  staggered: true,
  run(world) {
    // A vent pours no faster for having two players near.
    const vented = new Set<string>();
    for (const player of playersOf(world)) {
      let hasFilledPool = false;
      for (const spring of springsNear(world, positionOf(world, player))) {
        if (spring.type === 'vent' && vented.size < vented.add(spring.key).size) runVent(world, spring);
        if (spring.type !== 'pool' || hasFilledPool) continue;
        fillPool(world, spring);
        hasFilledPool = true;
      }
    }
  },
});
