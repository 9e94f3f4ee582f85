import {
  Collided,
  HULL_RADIUS,
  PlayerHull,
  playerOf,
  positionOf,
  setPosition,
  setVelocity,
  Submarine,
  velocityOf,
} from '../../components/submarine.js';
import { defineSystem, emit, resource, store, TICK_SECONDS } from '../../src/ecs/index.js';
import { along, clamp, length, perAxis } from '../../src/math/vector.js';
import { WORLD_REACH } from '../../src/validation/fields.js';
import { refuse } from '../../src/validation/parse.js';
import { freeSubmarine } from '../actions/place-submarine.js';
import { checkPoint } from '../actions/raycast.js';

/** Metres a second. A tick's work grows with speed. */
const MAX_SPEED = 10_000;
/** Metres a second. Slower than this is leaning on the rock, not striking it. */
const KNOCK_SPEED = 1;

/** Moves the submarine by its velocity, sliding along rock. */
export const moveSubmarine = defineSystem({
  name: 'moveSubmarine',
  run(world) {
    const speed = length(velocityOf(world));
    if (!(speed <= MAX_SPEED)) refuse('submarine', 'speed', speed, `at most ${MAX_SPEED} m/s`);
    checkPoint('submarine', ...positionOf(world));
    freeSubmarine(world);

    const player = playerOf(world);
    const { previousX, previousY, previousZ } = store(world, Submarine);
    const start = ([previousX[player], previousY[player], previousZ[player]] = positionOf(world));
    const { position, velocity, impact } = resource(world, PlayerHull).move(start, velocityOf(world), TICK_SECONDS);
    setPosition(
      world,
      perAxis((axis) => clamp(position[axis], -WORLD_REACH, WORLD_REACH)),
    );
    setVelocity(world, velocity);
    if (impact && impact.speed >= KNOCK_SPEED) {
      emit(world, Collided, { ...impact, point: along(position, impact.normal, -HULL_RADIUS) });
    }
  },
});
