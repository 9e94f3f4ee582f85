import { Liquids, Springs } from '../../components/liquids.js';
import { positionOf } from '../../components/submarine.js';
import { BaseTerrain, Ground } from '../../components/terrain.js';
import { defineResource, defineSystem, resource, TICK_SECONDS, type World } from '../../src/ecs/index.js';
import { fillBasin, findRestingCell, searchBasin } from '../../src/liquid/basin.js';
import { UNITS } from '../../src/liquid/kinds.js';
import { pourAt } from '../../src/liquid/pour.js';
import { scrambleCell } from '../../src/math/random.js';
import { distance } from '../../src/math/vector.js';
import { finish } from '../../src/state/steps.js';
import { sitesNear } from '../../src/terrain/features.js';
import { fluidNamed } from '../actions/liquids.js';

/** Ticks between looks. One pool at most is filled at each, to spread the cost. */
const INTERVAL = 16;
/** Metres from the submarine at which a pool appears, and within which a vent pours. */
const REACH = { pool: 112, vent: 72 };
/** Cubic metres a second. */
const VENT_RATE = 3;
/** A pool's search is rehearsed from this many metres further out, so many cells a tick or until one needs new rock. */
const REHEARSAL_LEAD = 24;
const REHEARSED_CELLS = 32;

/** Reading a basin's rock all at once would drop a frame. A rehearsal only warms caches, so it is not state. */
const Rehearsals = defineResource({
  name: 'rehearsals',
  saved: false,
  create: () => ({ begun: new Set<string>(), searches: [] as Iterator<void>[] }),
});

function rehearse(world: World): void {
  const { searches } = resource(world, Rehearsals);
  const ground = resource(world, Ground);
  const { misses } = ground;
  for (let cell = 0; cell < REHEARSED_CELLS && searches.length > 0 && ground.misses === misses; cell++)
    if (searches[0].next().done) searches.shift();
}

function visitSites(world: World): void {
  const { seed, recipe } = resource(world, BaseTerrain);
  const field = resource(world, Liquids);
  const springs = resource(world, Springs);
  const { begun, searches } = resource(world, Rehearsals);
  const position = positionOf(world);
  for (const [index, feature] of recipe.features.entries()) {
    const { type, volume } = feature;
    const fluid = fluidNamed(world, 'terrain', feature.liquid);
    for (const site of sitesNear(feature, scrambleCell(seed, index, 0), position, REACH[type] + REHEARSAL_LEAD)) {
      const key = `${index}:${site.join()}`;
      const given = springs.get(key) ?? 0;
      if (given >= volume) continue;
      if (distance(site, position) > REACH[type]) {
        if (type === 'pool' && !begun.has(key)) searches.push(searchBasin(field, fluid, site, volume));
        begun.add(key);
      } else if (type === 'pool') {
        springs.set(key, volume);
        return fillBasin(field, fluid, site, volume);
      } else {
        const total = Math.min(volume, given + VENT_RATE * INTERVAL * TICK_SECONDS);
        springs.set(key, total);
        const mouth = finish(findRestingCell(field, site, -1));
        const units = Math.round(total * UNITS) - Math.round(given * UNITS);
        if (mouth) pourAt(field, fluid, [site[0], mouth.y, site[2]], units, false);
      }
    }
  }
}

/** Brings the recipe's pools and vents into being as the submarine comes near. */
export const wellUpLiquids = defineSystem({
  name: 'wellUpLiquids',
  run(world) {
    rehearse(world);
    if (world.tick % INTERVAL === 3) visitSites(world);
  },
});
