import { defineComponent, defineSystem, findPath, followPath, playersOf, positionOf, query } from 'hadal';
import { spawn, store, TICKS_PER_SECOND, Transform, vec, Velocity, type Plugin, type Vec3, type World } from 'hadal';
import { Cargo } from './mining.js';

const DEN: Vec3 = [14, 9, -10];
/** Metres. */
const BITE_RANGE = 4;
const REST_TICKS = 10 * TICKS_PER_SECOND;

/** `restsUntil` is a tick. */
export const Eel = defineComponent({ name: 'eel', fields: { restsUntil: 'f64' }, requires: [Transform, Velocity] });

function swimTo(world: World, eel: number, goal: Vec3): void {
  const path = findPath(world, positionOf(world, eel), goal, { radius: 0.5, budget: 2000 });
  if (Array.isArray(path)) followPath(world, eel, path, { speed: 5 });
}

/** An eel chases a player who carries ore. Its bite spills half, and then it goes home for a while. */
const hunt = defineSystem({
  name: 'hunt',
  every: TICKS_PER_SECOND / 4,
  run(world) {
    const eels = store(world, Eel);
    const cargo = store(world, Cargo);
    const prey = playersOf(world).find((player) => cargo.ore[player] > 0 && !cargo.hasWon[player]);
    if (prey === undefined) return;
    for (const eel of query(world, [eels])) {
      if (world.tick < eels.restsUntil[eel]) continue;
      const bites = vec.distance(positionOf(world, eel), positionOf(world, prey)) < BITE_RANGE;
      if (bites) {
        cargo.ore[prey] /= 2;
        eels.restsUntil[eel] = world.tick + REST_TICKS;
      }
      swimTo(world, eel, bites ? DEN : positionOf(world, prey));
    }
  },
});

export const eels: Plugin = {
  name: 'eels',
  needs: ['mining', 'steering'],
  components: [Eel],
  systems: [hunt],
  setup: (world) => spawn(world, Eel, [Transform, { x: DEN[0], y: DEN[1], z: DEN[2], yaw: -2 }]),
};
