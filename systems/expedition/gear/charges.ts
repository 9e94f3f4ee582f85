import {
  applyImpulse,
  bodiesWithin,
  defineComponent,
  defineSystem,
  despawn,
  edit,
  emit,
  headingOf,
  massOf,
  positionOf,
  query,
  raycast,
  setPosition,
  setVelocity,
  spawn,
  store,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  Transform,
  vec,
  Velocity,
  velocityOf,
  type World,
} from '../../public.js';
import { Blasted } from '../components.js';
import { HEAD_RADIUS } from '../creatures/leviathan.js';
import { creaturesNear } from '../creatures/swim.js';
import { spoilTroves } from '../finds/troves.js';
import { dropCrate, yieldOf } from '../mining/cargo.js';
import { above, playersNear, placedAt } from '../places.js';

/** It runs straight ahead, and sticks to the first rock. `fuse` is the ticks until it goes off. */
export const Charge = defineComponent({
  name: 'hadal:charge',
  fields: { fuse: 'u16' },
  defaults: { fuse: 3 * TICKS_PER_SECOND },
  requires: [Transform, Velocity],
});

/** Metres a second, and metres. */
const RUNNING_SPEED = 12;
const BLAST_RADIUS = 5.5;
/** A submarine within twice the radius is thrown at up to this many metres a second, and is not hurt. */
const SHOVE = 14;
/** Newton seconds: the most that it gives a body there. */
const IMPULSE = 40_000;

export function launchCharge(world: World, player: number): void {
  const charge = spawn(world, [Charge, {}], placedAt(positionOf(world, player)));
  setVelocity(world, vec.scale(headingOf(world, player), RUNNING_SPEED), charge);
}

function explode(world: World, charge: number): void {
  const position = positionOf(world, charge);
  despawn(world, charge);
  dropCrate(world, position, yieldOf(edit(world, { tool: 'carve', center: position, radius: BLAST_RADIUS })));
  for (const { entity, position: hull, range } of playersNear(world, position, 2 * BLAST_RADIUS)) {
    const speed = SHOVE * (1 - range / (2 * BLAST_RADIUS));
    setVelocity(
      world,
      vec.along(velocityOf(world, entity), vec.subtract(hull, position), speed / (range || 1)),
      entity,
    );
  }
  for (const body of bodiesWithin(world, position, 2 * BLAST_RADIUS)) {
    const away = vec.normalize(above(vec.subtract(positionOf(world, body), position), 1));
    applyImpulse(world, body, vec.scale(away, Math.min(IMPULSE, SHOVE * massOf(world, body))));
  }
  spoilTroves(world, position, BLAST_RADIUS);
  emit(world, Blasted, { position, radius: BLAST_RADIUS });
}

export const runCharges = defineSystem({
  name: 'hadal:runCharges',
  run(world) {
    const { fuse } = store(world, Charge);
    for (const charge of query(world, [store(world, Charge)])) {
      const [position, velocity] = [positionOf(world, charge), velocityOf(world, charge)];
      const hasStruck = creaturesNear(world, 'leviathan', position, HEAD_RADIUS).length > 0;
      if (--fuse[charge] === 0 || hasStruck) explode(world, charge);
      else if (vec.length(velocity) === 0) continue;
      else if (raycast(world, position, velocity, 2 * RUNNING_SPEED * TICK_SECONDS))
        setVelocity(world, [0, 0, 0], charge);
      else setPosition(world, vec.along(position, velocity, TICK_SECONDS), charge);
    }
  },
});
