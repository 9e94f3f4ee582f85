import { playersOf } from '../../components/player.js';
import { positionOf, velocityOf } from '../../components/pose.js';
import { Hull } from '../../components/submarine.js';
import {
  defineSystem,
  isDeclared,
  query,
  resource,
  setResource,
  store,
  TICK_SECONDS,
  type World,
} from '../../src/ecs/index.js';
import { steerShoal, type Threat } from '../../src/life/steer.js';
import { swimShoal } from '../../src/life/swim.js';
import { add, along, distance, length } from '../../src/math/vector.js';
import { AllSpecies, habitatOf, Shoal, shoalOf, Shoals } from './components.js';

/** A shoal steers once in this many ticks, and holds its accelerations between. */
const STEERING_TICKS = 8;
/** Fish keep this many metres from a still hull, and more by what it travels in `ALARM_SECONDS`. */
const SHYNESS = 6;
const ALARM_SECONDS = 0.4;
/** Metres from every player beyond which a shoal waits, so that those left behind cost nothing. */
const AWAKE_DISTANCE = 160;

const NO_THREAT: Threat = { position: [0, 0, 0], radius: Number.MIN_VALUE };

function threatsIn(world: World): Threat[] {
  return (isDeclared(world, Hull) ? query(world, [store(world, Hull)]) : []).map((entity) => {
    const velocity = velocityOf(world, entity);
    const position = along(positionOf(world, entity), velocity, ALARM_SECONDS / 2);
    return { position, radius: SHYNESS + ALARM_SECONDS * length(velocity) };
  });
}

/** A shoal flees one threat at a time: the nearest to its first fish. */
function nearestThreat(threats: readonly Threat[], { home, fish }: Shoal): Threat {
  const first = add(home, [fish[0], fish[1], fish[2]]);
  const gapTo = ({ position, radius }: Threat) => distance(position, first) - radius;
  return threats.reduce((nearest, each) => (gapTo(each) < gapTo(nearest) ? each : nearest), threats[0] ?? NO_THREAT);
}

/** Flocks and moves the fish. It runs after the tick's edits, so that none is left inside new rock. */
export const swimFish = defineSystem({
  name: 'swimFish',
  phase: 'last',
  run(world) {
    const entities = query(world, [store(world, Shoal)]);
    const shoals = entities.map((entity) => shoalOf(world, entity));
    setResource(world, Shoals, shoals);
    if (shoals.length === 0) return;
    const [habitat, threats] = [habitatOf(world), threatsIn(world)];
    const places = playersOf(world).map((player) => positionOf(world, player));
    shoals.forEach((shoal, n) => {
      // One whose plugin is missing waits for it to come back.
      const species = resource(world, AllSpecies).get(shoal.species);
      if (!species || !places.some((place) => distance(shoal.home, place) <= AWAKE_DISTANCE)) return;
      const isItsTurn = (world.tick + n) % STEERING_TICKS === 0;
      if (isItsTurn) steerShoal(shoal, species, habitat, nearestThreat(threats, shoal), world.tick * TICK_SECONDS);
      swimShoal(shoal, habitat, TICK_SECONDS, isItsTurn);
      store(world, Shoal).fish[entities[n]] = shoal.fish;
    });
  },
});
