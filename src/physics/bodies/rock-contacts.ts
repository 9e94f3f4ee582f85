// Contacts with the terrain come from its interpolated density and its gradient, so they need no mesh, and are the same
// in places that are not loaded.
import { BRICK_AREA, BRICK_CELLS, BRICK_SIDE, type BrickReader } from '../../terrain/bricks.js';
import { memoize } from '../../state/memoize.js';
import { cos, sin } from '../../math/trigonometry.js';
import { CONTACT_LENGTH } from '../simd/layout.js';
import type { ContactList } from './contact-list.js';
import { TOUCHING, type Rigid } from './rigid.js';
import { trilinear } from './trilinear.js';

// Local copies: V8 inlines a module's own constants, but looks up imported ones on every use.
const side = BRICK_SIDE;
const area = BRICK_AREA;
const mask = BRICK_CELLS - 1;
const contactLength = CONTACT_LENGTH;
const blend = trilinear;

/** Metres. It stands for any distance that the samples cannot tell. */
const FAR = 4;
/** Metres that bodies keep off the rock, so that they rest where the field has a slope even beside a thin wall. */
const SKIN = 0.004;
/** Metres between looks, on the way back out of rock. */
const RETREAT = 0.125;
/** Contacts of one round probe whose normals agree this well are one. */
const SAME_NORMAL = 0.95;

const DOWN = Float64Array.of(0, -1, 0);

/** Evenly spread, and on a sphere of that radius at most a metre apart. */
const directionsFor = memoize(
  16,
  (radius: number) => Math.ceil(radius),
  (radius) => {
    const count = Math.min(2000, 14 * Math.ceil(radius) * Math.ceil(radius));
    return Float64Array.from({ length: 3 * count }, (_, at) => {
      const n = Math.floor(at / 3);
      const [y, turn] = [1 - (2 * n + 1) / count, n * Math.PI * (3 - Math.sqrt(5))];
      return at % 3 === 1 ? y : Math.sqrt(1 - y * y) * (at % 3 === 0 ? cos(turn) : sin(turn));
    });
  },
);

/** Where the signed distance is, after the normal. */
const DISTANCE = 3;

// Its points are passed in arrays, since V8 would box them as arguments.
export class RockContacts {
  /** At the point last measured: the way out of the rock, or zero where the field is flat; and then the distance. */
  readonly normal = new Float64Array(4);
  /** A place inside the body, and a point on its surface as an offset from that. */
  private readonly inside = new Float64Array(3);
  private readonly offset = new Float64Array(3);
  /** The side of a ball that is being looked at. */
  private readonly toward = new Float64Array(3);

  constructor(
    private readonly ground: BrickReader,
    private readonly list: ContactList,
  ) {}

  /** Replaces the point in `normal` with what is measured there. */
  private measureInPlace(): void {
    const { normal } = this;
    const x = Math.floor(normal[0]) | 0;
    const y = Math.floor(normal[1]) | 0;
    const z = Math.floor(normal[2]) | 0;
    const samples = this.ground.samplesAt(x, y, z);
    if (typeof samples === 'number') {
      normal[0] = normal[1] = normal[2] = 0;
      normal[DISTANCE] = samples < 0 ? FAR : -FAR;
      return;
    }
    normal[0] -= x;
    normal[1] -= y;
    normal[2] -= z;
    blend(samples, (x & mask) + side * (y & mask) + area * (z & mask), side, area, normal);
    const value = normal[DISTANCE];
    const slope = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    const scale = slope > 0 ? -1 / slope : 0;
    normal[0] *= scale;
    normal[1] *= scale;
    normal[2] *= scale;
    normal[DISTANCE] = Math.abs(value) < FAR * slope ? value * scale : value < 0 ? FAR : -FAR;
  }

  /** The signed distance to the plane that the field suggests at a point. It is true only near the surface. */
  measure(x: number, y: number, z: number): number {
    const { normal } = this;
    normal[0] = x;
    normal[1] = y;
    normal[2] = z;
    this.measureInPlace();
    return normal[DISTANCE];
  }

  private measureOffset(): void {
    const { inside, offset } = this;
    this.measure(inside[0] + offset[0], inside[1] + offset[1], inside[2] + offset[2]);
  }

  /** The same; but if the point is in rock whose field points nowhere, or out of a thin wall's far side, it goes by where it went in. */
  private measureOutward(): void {
    const { normal, offset } = this;
    this.measureOffset();
    if (normal[DISTANCE] > 0) return;
    if (normal[DISTANCE] === -FAR || normal[0] * offset[0] + normal[1] * offset[1] + normal[2] * offset[2] >= 0)
      this.retreat();
  }

  private retreat(): void {
    const { normal, inside } = this;
    const [x, y, z] = this.offset;
    const steps = Math.ceil(Math.sqrt(x * x + y * y + z * z) / RETREAT);
    for (let step = steps - 1; step >= 0; step--) {
      const share = step / steps;
      const distance = this.measure(inside[0] + share * x, inside[1] + share * y, inside[2] + share * z);
      if (distance <= 0) continue;
      if (distance < FAR) normal[DISTANCE] += (1 - share) * (x * normal[0] + y * normal[1] + z * normal[2]);
      return;
    }
    normal[DISTANCE] = FAR;
  }

  /** Adds a contact at the offset, if what was measured is within the body's reach in this step. */
  private touch(body: Rigid): void {
    const { normal, inside, offset } = this;
    const { motion, travel } = body;
    const gap = normal[DISTANCE] - SKIN;
    if (gap >= travel) return;
    // Of its speed, only half counts unless it is toward the rock. Half, since another contact may turn it that way.
    const closing = -(motion[0] * normal[0] + motion[1] * normal[1] + motion[2] * normal[2]) + body.turningSpeed;
    if (gap > TOUCHING && gap > 0.5 * travel && gap - TOUCHING > closing * body.stepSeconds) return;
    this.list.add(
      inside[0] + offset[0],
      inside[1] + offset[1],
      inside[2] + offset[2],
      normal[0],
      normal[1],
      normal[2],
      gap,
    );
  }

  private aim(direction: Float64Array, at: number, metres: number): void {
    const { offset } = this;
    offset[0] = metres * direction[at];
    offset[1] = metres * direction[at + 1];
    offset[2] = metres * direction[at + 2];
  }

  /** Looks for rock on one side of a ball, and then where the ball comes nearest to what it found there. */
  private touchBall(body: Rigid, directions: Float64Array, at: number, first: number): void {
    const { normal, list } = this;
    const { radius } = body.shape;
    this.aim(directions, at, radius);
    this.measureOutward();
    const gap = normal[DISTANCE];
    const facing = -(normal[0] * directions[at] + normal[1] * directions[at + 1] + normal[2] * directions[at + 2]);
    if (gap === FAR || gap - Math.min(radius, 1) * (1 - facing) >= body.travel) return;
    for (let known = contactLength * first; radius <= 1 && known < contactLength * list.count; known += contactLength) {
      const { numbers } = list;
      if (
        numbers[known + 3] * normal[0] + numbers[known + 4] * normal[1] + numbers[known + 5] * normal[2] >
        SAME_NORMAL
      )
        return;
    }
    if (facing < 0.999) {
      this.aim(normal, 0, -radius);
      this.measureOutward();
      // If the rock is not where its plane says, it is an edge, and the ball leans on it where it was found.
      if (normal[DISTANCE] > gap) for (let axis = 0; axis < 3; axis++) normal[axis] = -directions[at + axis];
      normal[DISTANCE] = Math.min(gap, normal[DISTANCE]);
    }
    // Along the radius, so that the rock's push cannot spin the ball.
    this.aim(normal, 0, -radius);
    this.touch(body);
  }

  private touchRound(body: Rigid): void {
    const { normal, inside, toward, list } = this;
    const {
      shape: { probes, radius },
      motion,
    } = body;
    const speed = Math.sqrt(motion[0] * motion[0] + motion[1] * motion[1] + motion[2] * motion[2]);
    for (let at = 0; at < probes.length; at += 3) {
      const first = list.count;
      // A sphere's one probe is its centre, which has just been measured.
      if (probes.length > 3) {
        body.turnOut(probes[at], probes[at + 1], probes[at + 2], inside);
        this.measure((inside[0] += body.x), (inside[1] += body.y), (inside[2] += body.z));
      }
      // Toward the nearest rock; and, in case it is in a corner, downward and the way that it is going.
      for (let axis = 0; axis < 3; axis++) toward[axis] = -normal[axis];
      if (Math.abs(normal[DISTANCE]) < FAR) this.touchBall(body, toward, 0, first);
      if (toward[1] > -SAME_NORMAL) this.touchBall(body, DOWN, 0, first);
      for (let axis = 0; axis < 3; axis++) toward[axis] = motion[axis] / speed;
      if (speed > 0) this.touchBall(body, toward, 0, first);
      if (radius <= 0.75) continue;
      const directions = directionsFor(radius);
      for (let n = 0; n < directions.length; n += 3) this.touchBall(body, directions, n, first);
    }
  }

  /** The middle of the face toward the rock, for a ridge that runs between a box's corners. */
  private touchFace(body: Rigid): void {
    const { normal } = this;
    const { axes } = body;
    let best = 0;
    let most = 0;
    for (let axis = 0; axis < 3; axis++) {
      const facing = -(axes[3 * axis] * normal[0] + axes[3 * axis + 1] * normal[1] + axes[3 * axis + 2] * normal[2]);
      if (Math.abs(facing) <= Math.abs(most)) continue;
      best = axis;
      most = facing;
    }
    this.aim(axes, 3 * best, Math.sign(most) * body.shape.half[best]);
    this.measureOutward();
    this.touch(body);
  }

  /** For a piece of rock whose centre is in the terrain: whether that is in the piece too, or most of its surface is. */
  private isPieceBuried(body: Rigid): boolean {
    const { normal, offset } = this;
    const { probes } = body.shape;
    if (body.shape.distance(0, 0, 0, normal) <= 0) return true;
    let buried = 0;
    for (let at = 0; at < probes.length; at += 3) {
      body.turnOut(probes[at], probes[at + 1], probes[at + 2], offset);
      if (this.measure(body.x + offset[0], body.y + offset[1], body.z + offset[2]) < 0) buried++;
    }
    return 2 * buried > probes.length / 3;
  }

  /** Adds a body's contacts with the rock to the list. One whose centre is in rock has none, and is marked as buried. */
  add(body: Rigid): void {
    const { normal, inside, offset, list } = this;
    const { kind, probes, radius } = body.shape;
    const first = list.count;
    const clearance = this.measure((inside[0] = body.x), (inside[1] = body.y), (inside[2] = body.z));
    // A piece of rock need not be convex: its centre may lie outside it, and the way back to that says nothing.
    const isConvex = kind !== 'rock';
    if ((body.isBuried = clearance <= 0 && (isConvex || this.isPieceBuried(body)))) return;
    if (radius > 0) this.touchRound(body);
    else if (isConvex && clearance < FAR) this.touchFace(body);
    for (let at = 0; radius === 0 && at < probes.length; at += 3) {
      body.turnOut(probes[at], probes[at + 1], probes[at + 2], offset);
      if (isConvex) this.measureOutward();
      else this.measureOffset();
      if (normal[DISTANCE] > -FAR) this.touch(body);
    }
    list.thinOut(first);
  }
}
