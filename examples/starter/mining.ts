import { attach, defineComponent, defineSystem, events, findPlayer, store, TerrainEdited, type Plugin } from 'hadal';
import { cobalt } from './terrain.js';

/** Cubic metres of cobalt that win the game. */
export const GOAL = 400;

/** `ore` is in cubic metres. */
export const Cargo = defineComponent({ name: 'cargo', fields: { ore: 'f64', hasWon: 'u8' } });

const loadOre = defineSystem({
  name: 'loadOre',
  run(world) {
    const cargo = store(world, Cargo);
    for (const { player, removed, added } of events(world, TerrainEdited)) {
      const miner = player === undefined ? undefined : findPlayer(world, player);
      if (miner === undefined) continue;
      // An undo adds the ore back to the rock, and so takes it out of the hold.
      cargo.ore[miner] += (removed.cobalt ?? 0) - (added.cobalt ?? 0);
      if (cargo.ore[miner] >= GOAL) cargo.hasWon[miner] = 1;
    }
  },
});

export const mining: Plugin = {
  name: 'mining',
  materials: [cobalt],
  components: [Cargo],
  systems: [loadOre],
  setupPlayer: (world, player) => attach(world, player, Cargo),
};
