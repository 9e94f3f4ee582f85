import { Awake, Body, SleepingBodies } from '../../components/body.js';
import { Character, CharacterControls } from '../../components/character.js';
import { headingOf, positionOf, setPosition, setVelocity, velocityOf } from '../../components/pose.js';
import { RockSurface } from '../../components/terrain.js';
import { Transform } from '../../components/transform.js';
import { Capsule } from '../../src/characters/capsule.js';
import { CharacterStep, type Wish } from '../../src/characters/step.js';
import {
  defineSystem,
  isDeclared,
  query,
  resource,
  stableId,
  store,
  TICK_SECONDS,
  type World,
} from '../../src/ecs/index.js';
import { boxAround } from '../../src/math/box.js';
import { cos, sin, wrapAngle } from '../../src/math/trigonometry.js';
import { add, along, clamp, distance, length, perAxis, scale, type Vec3 } from '../../src/math/vector.js';
import type { Fluids } from '../../src/physics/bodies/fluid-forces.js';
import type { Rigid } from '../../src/physics/bodies/rigid.js';
import { MAX_SPEED } from '../../src/physics/bodies/solver.js';
import { WORLD_REACH } from '../../src/validation/fields.js';
import { refuse } from '../../src/validation/parse.js';
import { applyImpulse, rigidOf } from '../physics/bodies.js';
import { bodyStateOf } from '../physics/body-state.js';
import { fluidsOf } from '../physics/move-bodies.js';
import { checkPoint } from '../terrain/queries.js';
import { LIMITS, type Trait } from './spawn-character.js';

/** Radians a second at full control, and the furthest that it looks up or down. */
const [TURN_RATE, LOOK_RATE, STEEPEST_LOOK] = [3, 2, 1.4];

function traitsOf(world: World, entity: number): Record<Trait, number> {
  const [character, traits] = [store(world, Character), {} as Record<Trait, number>];
  for (const name of Object.keys(LIMITS) as Trait[]) {
    const [value, [least, most]] = [character[name][entity], LIMITS[name]];
    if (!(value >= least && value <= most)) refuse('character', name, value, `a number from ${least} to ${most}`);
    traits[name] = value;
  }
  traits.height = Math.max(traits.height, 2 * traits.radius);
  return traits;
}

/** Turns it, and gives where its controls would take it. */
function steer(world: World, entity: number, { walkSpeed, swimSpeed }: Record<Trait, number>): Wish {
  const [controls, { yaw, pitch }] = [store(world, CharacterControls), store(world, Transform)];
  const held = (name: keyof typeof CharacterControls.fields) => {
    const value = controls[name][entity];
    return Number.isNaN(value) ? refuse('character', name, value, 'a number from -1 to 1') : clamp(value, -1, 1);
  };
  yaw[entity] = wrapAngle(yaw[entity] + held('yaw') * TURN_RATE * TICK_SECONDS);
  pitch[entity] = clamp(pitch[entity] + held('pitch') * LOOK_RATE * TICK_SECONDS, -STEEPEST_LOOK, STEEPEST_LOOK);
  const [east, south] = [cos(yaw[entity]), sin(yaw[entity])];
  const aside = scale([east, 0, south], held('strafe'));
  const atSpeed = (way: Vec3, speed: number) => scale(way, speed / Math.max(1, length(way)));
  return {
    walk: atSpeed(along(aside, [south, 0, -east], held('forward')), walkSpeed),
    swim: atSpeed(add(along(aside, headingOf(world, entity), held('forward')), [0, held('lift'), 0]), swimSpeed),
    jump: held('jump') > 0,
  };
}

/** In order of stable id. */
function bodiesNear(world: World, center: Vec3, reach: number): Rigid[] {
  if (!isDeclared(world, Body)) return [];
  const [state, { x, y, z }] = [bodyStateOf(world), store(world, Transform)];
  const isNear = (entity: number) =>
    distance(center, [x[entity], y[entity], z[entity]]) < reach + state.shapeOf(entity).reach;
  const asleep = resource(world, SleepingBodies).within(boxAround(center, reach));
  return [...query(world, [store(world, Awake), store(world, Body)]), ...asleep.map(({ entity }) => entity)]
    .filter(isNear)
    .sort((a, b) => stableId(world, a) - stableId(world, b))
    .map((entity) => rigidOf(world, 'character', entity));
}

function move(world: World, entity: number, fluids: Fluids): void {
  const { isGrounded, isSwimming } = store(world, Character);
  const [traits, position, velocity] = [traitsOf(world, entity), positionOf(world, entity), velocityOf(world, entity)];
  const speed = length(velocity);
  checkPoint('character', ...position);
  if (!(speed <= MAX_SPEED)) refuse('character', 'speed', speed, `at most ${MAX_SPEED} m/s`);

  const capsule = new Capsule(resource(world, RockSurface), traits);
  capsule.bodies = bodiesNear(world, position, traits.height + traits.stepHeight + speed * TICK_SECONDS);
  const motion = { position, velocity, isGrounded: isGrounded[entity] > 0, isSwimming: isSwimming[entity] > 0 };
  const push = (body: Rigid, impulse: Vec3) => applyImpulse(world, body.entity, impulse);
  new CharacterStep(capsule, traits, motion, push).run(steer(world, entity, traits), fluids, TICK_SECONDS);

  setPosition(
    world,
    perAxis((axis) => clamp(motion.position[axis], -WORLD_REACH, WORLD_REACH)),
    entity,
  );
  setVelocity(world, scale(motion.velocity, Math.min(1, (0.99 * MAX_SPEED) / length(motion.velocity))), entity);
  isGrounded[entity] = Number(motion.isGrounded);
  isSwimming[entity] = Number(motion.isSwimming);
}

export const moveCharacters = defineSystem({
  name: 'hadal:moveCharacters',
  run(world) {
    const fluids = fluidsOf(world);
    for (const entity of query(world, [store(world, Character)])) move(world, entity, fluids);
  },
});
