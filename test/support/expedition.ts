import { ChooseMode, findsLeft, Kit, obstacleTo, playerOf, rockfall, store, trovesLeft, vec } from '../../app/index.js';
import { equipmentOf } from '../../systems/expedition/base/upgrades.js';
import { grant } from '../../systems/expedition/base/workshop.js';
import { expedition } from '../../systems/expedition/plugin.js';
import { MOMENT, Pilot } from './bot/pilot.js';
import { simulate } from './worlds.js';

/** A new Expedition with some upgrades built and stocked, and a pilot for its submarine. */
export function beginWith(upgrades = [], seed = 7) {
  const sim = simulate({ seed, terrain: 'ocean', spawn: undefined, plugins: [expedition, rockfall] });
  const { world } = sim;
  sim.send(ChooseMode, { mode: 'expedition' });
  sim.step(2);
  for (const name of upgrades) grant(world, name);
  const [kit, player] = [store(world, Kit), playerOf(world)];
  ({ air: kit.air[player], charges: kit.charges[player] } = equipmentOf(world));
  const find = (name) => [...findsLeft(world), ...trovesLeft(world)].find((each) => each.name === name);
  return {
    sim,
    world,
    player,
    find,
    pilot: new Pilot(sim),
    kit: (part) => store(world, Kit)[part][player],
    obstacle: (name) => obstacleTo(world, find(name), player),
    /** Puts the submarine at an offset from a place, and lets the place's liquid settle. */
    arrive(place, offset = [0, 0, 0]) {
      sim.teleport(vec.add(place, offset));
      sim.step(96);
    },
    /** Runs one of the bot's manoeuvres to its end, and gives its result. */
    perform(manoeuvre) {
      for (;;) {
        const { done, value } = manoeuvre.next();
        sim.step(MOMENT);
        if (done) return value;
      }
    },
  };
}
