import { habitatOf, Shoals } from '../../components/fish.js';
import { positionOf, velocityOf } from '../../components/submarine.js';
import { defineSystem, resource, TICK_SECONDS } from '../../src/ecs/index.js';
import { steerShoal } from '../../src/life/steer.js';
import { swimShoal } from '../../src/life/swim.js';
import { along, distance, length } from '../../src/math/vector.js';

/** A shoal steers once in this many ticks, and holds its accelerations between. */
const STEERING_TICKS = 8;
/** Fish keep this many metres from a still submarine, and more by what it travels in `ALARM_SECONDS`. */
const SHYNESS = 6;
const ALARM_SECONDS = 0.4;
/** Metres beyond which a shoal waits, so that those left behind cost nothing. */
const AWAKE_DISTANCE = 160;

/** Flocks and moves the fish. It runs after the tick's edits, so that none is left inside new rock. */
export const swimFish = defineSystem({
  name: 'swimFish',
  phase: 'last',
  run(world) {
    const shoals = resource(world, Shoals);
    if (shoals.length === 0) return;
    const habitat = habitatOf(world);
    const [position, velocity] = [positionOf(world), velocityOf(world)];
    const threat = {
      position: along(position, velocity, ALARM_SECONDS / 2),
      radius: SHYNESS + ALARM_SECONDS * length(velocity),
    };
    shoals.forEach((shoal, n) => {
      if (distance(shoal.home, position) > AWAKE_DISTANCE) return;
      const isItsTurn = (world.tick + n) % STEERING_TICKS === 0;
      if (isItsTurn) steerShoal(shoal, habitat, threat, world.tick * TICK_SECONDS);
      swimShoal(shoal, habitat, TICK_SECONDS, isItsTurn);
    });
  },
});
