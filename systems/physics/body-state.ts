// Copies bodies between their components and the solver's working form.
import { Awake, Body, BodyShape, RockPiece } from '../../components/body.js';
import { Hull } from '../../components/submarine.js';
import { Transform, Velocity } from '../../components/transform.js';
import { defineResource, has, resource, store, type World } from '../../src/ecs/index.js';
import { SEA_DENSITY } from '../../src/liquid/kinds.js';
import { pitchOf, yawOf } from '../../src/math/quaternion.js';
import { clamp } from '../../src/math/vector.js';
import { limit, MAX_SPEED, MAX_SPIN } from '../../src/physics/bodies/solver.js';
import { Rigid } from '../../src/physics/bodies/rigid.js';
import { rockShape } from '../../src/physics/bodies/rock-shape.js';
import { boxShape, roundShape, SHAPE_KINDS, type Shape } from '../../src/physics/bodies/shape.js';
import { memoize } from '../../src/state/memoize.js';
import { WORLD_REACH } from '../../src/validation/fields.js';
import { refuse } from '../../src/validation/parse.js';
import { checkHull } from './check-hull.js';

/** Metres. */
export const [MIN_BODY_SIZE, MAX_BODY_SIZE] = [0.05, 64];
/** Kilograms a cubic metre. */
export const [MIN_DENSITY, MAX_DENSITY] = [0.1, 1e5];
const HULL_FRICTION = 0.2;

/** Bodies of one size share a shape. */
const shapeOfSize = memoize(
  256,
  (size: readonly [kind: number, width: number, height: number, depth: number]) => size.join(),
  ([kind, width, height, depth]): Shape =>
    SHAPE_KINDS[kind] === 'box'
      ? boxShape([width / 2, height / 2, depth / 2])
      : roundShape(width / 2, SHAPE_KINDS[kind] === 'capsule' ? Math.max(0, height - width) / 2 : 0),
);

function checkIn(field: string, value: number, least: number, most: number): void {
  if (!(value >= least && value <= most)) refuse('body', field, value, `a number from ${least} to ${most}`);
}

export class BodyState {
  readonly place;
  private readonly velocity;
  private readonly body;
  readonly awake;
  private readonly shapes;

  constructor(private readonly world: World) {
    this.place = store(world, Transform);
    this.velocity = store(world, Velocity);
    this.body = store(world, Body);
    this.awake = store(world, Awake);
    this.shapes = store(world, BodyShape).shape;
  }

  shapeOf(entity: number): Shape {
    const { body } = this;
    const known = this.shapes[entity];
    const isCurrent =
      known?.kind === 'rock' ||
      (known &&
        2 * (known.half[0] + known.radius) === body.width[entity] &&
        2 * (known.half[1] + known.radius) === body.height[entity] &&
        2 * (known.half[2] + known.radius) === body.depth[entity]);
    if (isCurrent) return known;
    if (has(this.world, entity, RockPiece)) {
      const volume = store(this.world, RockPiece).volume[entity];
      return (this.shapes[entity] = rockShape(volume ?? refuse('body', 'volume', volume, 'that of its piece of rock')));
    }
    checkIn('shape', body.shape[entity], 0, SHAPE_KINDS.indexOf('rock') - 1);
    for (const field of ['width', 'height', 'depth'] as const)
      checkIn(field, body[field][entity], MIN_BODY_SIZE, MAX_BODY_SIZE);
    return (this.shapes[entity] = shapeOfSize([
      body.shape[entity],
      body.width[entity],
      body.height[entity],
      body.depth[entity],
    ]));
  }

  private readMotion(entity: number, rigid: Rigid): void {
    const { place, velocity } = this;
    rigid.entity = entity;
    rigid.x = place.x[entity];
    rigid.y = place.y[entity];
    rigid.z = place.z[entity];
    rigid.motion[0] = velocity.x[entity];
    rigid.motion[1] = velocity.y[entity];
    rigid.motion[2] = velocity.z[entity];
    rigid.inverseMass = 1 / (rigid.density * rigid.shape.volume);
    rigid.orient();
  }

  read(entity: number, isAwake: boolean, rigid = new Rigid()): Rigid {
    const { body, awake } = this;
    const { motion, load } = rigid;
    rigid.isHull = false;
    rigid.shape = this.shapeOf(entity);
    rigid.density = body.density[entity];
    rigid.friction = body.friction[entity];
    rigid.bounce = body.bounce[entity];
    rigid.drag = body.drag[entity];
    rigid.turnX = body.turnX[entity];
    rigid.turnY = body.turnY[entity];
    rigid.turnZ = body.turnZ[entity];
    rigid.turnW = body.turnW[entity];
    motion[3] = isAwake ? awake.spinX[entity] : 0;
    motion[4] = isAwake ? awake.spinY[entity] : 0;
    motion[5] = isAwake ? awake.spinZ[entity] : 0;
    // The work of a step grows with the spin, and a blow off centre can give any.
    limit(motion, 3, MAX_SPIN);
    load[0] = isAwake ? awake.forceX[entity] : 0;
    load[1] = isAwake ? awake.forceY[entity] : 0;
    load[2] = isAwake ? awake.forceZ[entity] : 0;
    load[3] = isAwake ? awake.torqueX[entity] : 0;
    load[4] = isAwake ? awake.torqueY[entity] : 0;
    load[5] = isAwake ? awake.torqueZ[entity] : 0;
    this.readMotion(entity, rigid);
    const isSound =
      rigid.density >= MIN_DENSITY && Math.max(Math.abs(rigid.x), Math.abs(rigid.y), Math.abs(rigid.z)) <= WORLD_REACH;
    if (!(
      isSound &&
      Number.isFinite(
        rigid.sweepSpeed + rigid.axes[1] + rigid.inverseMass + rigid.friction + rigid.bounce + rigid.drag,
      ) &&
      Math.abs(motion[0]) + Math.abs(motion[1]) + Math.abs(motion[2]) <= 3 * MAX_SPEED
    ))
      this.refuse(rigid);
    return rigid;
  }

  /** Names what a system has written that cannot be. */
  private refuse({ x, y, z, density, friction, bounce, drag, motion, turnX, turnY, turnZ, turnW }: Rigid): never {
    for (const [field, value] of Object.entries({ x, y, z })) checkIn(field, value, -WORLD_REACH, WORLD_REACH);
    for (const part of motion.subarray(0, 3)) checkIn('velocity', part, -MAX_SPEED, MAX_SPEED);
    checkIn('density', density, MIN_DENSITY, MAX_DENSITY);
    const others = {
      friction,
      bounce,
      drag,
      turnX,
      turnY,
      turnZ,
      turnW,
      spinX: motion[3],
      spinY: motion[4],
      spinZ: motion[5],
    };
    const [field, value] = Object.entries(others).find(([, each]) => !(Math.abs(each) < 1e100))!;
    return refuse('body', field, value, 'a finite number');
  }

  /** To a body, a vehicle is a ball that weighs as much as the sea. */
  readHull(entity: number, rigid = new Rigid()): Rigid {
    checkHull(this.world, entity);
    const width = 2 * store(this.world, Hull).radius[entity];
    Object.assign(rigid, {
      isHull: true,
      shape: shapeOfSize([0, width, width, width]),
      density: SEA_DENSITY,
      friction: HULL_FRICTION,
      bounce: 0,
    });
    rigid.turnX = rigid.turnY = rigid.turnZ = 0;
    rigid.turnW = 1;
    rigid.motion.fill(0);
    this.readMotion(entity, rigid);
    return rigid;
  }

  write(rigid: Rigid): void {
    const { place, velocity, body, awake } = this;
    const { entity, motion, axes } = rigid;
    velocity.x[entity] = motion[0];
    velocity.y[entity] = motion[1];
    velocity.z[entity] = motion[2];
    if (rigid.isHull) return;
    place.x[entity] = clamp(rigid.x, -WORLD_REACH, WORLD_REACH);
    place.y[entity] = clamp(rigid.y, -WORLD_REACH, WORLD_REACH);
    place.z[entity] = clamp(rigid.z, -WORLD_REACH, WORLD_REACH);
    place.yaw[entity] = yawOf(axes);
    place.pitch[entity] = pitchOf(axes);
    body.turnX[entity] = rigid.turnX;
    body.turnY[entity] = rigid.turnY;
    body.turnZ[entity] = rigid.turnZ;
    body.turnW[entity] = rigid.turnW;
    awake.spinX[entity] = motion[3];
    awake.spinY[entity] = motion[4];
    awake.spinZ[entity] = motion[5];
    awake.forceX[entity] = awake.forceY[entity] = awake.forceZ[entity] = 0;
    awake.torqueX[entity] = awake.torqueY[entity] = awake.torqueZ[entity] = 0;
  }
}

const State = defineResource({ name: 'hadal:bodyState', saved: false, create: (world) => new BodyState(world) });

export const bodyStateOf = (world: World): BodyState => resource(world, State);
