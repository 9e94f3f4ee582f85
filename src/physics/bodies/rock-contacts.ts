// Contacts with the terrain come from its interpolated density and its gradient, so they need no mesh, and are the same
// in places that are not loaded.
import { BRICK_AREA, BRICK_SIDE, indexInBrick, type BrickReader } from '../../terrain/bricks.js';
import { memoize } from '../../state/memoize.js';
import { cos, sin } from '../../math/trigonometry.js';
import { CONTACT_LENGTH, type ContactList } from './contact-list.js';
import type { Rigid } from './rigid.js';
import { trilinear } from './trilinear.js';

// Local copies: V8 inlines a module's own constants, but looks up imported ones on every use.
const side = BRICK_SIDE;
const area = BRICK_AREA;
const contactLength = CONTACT_LENGTH;

/** Metres. It stands for any distance that the samples cannot tell. */
const FAR = 4;
/** Metres that bodies keep off the rock, so that they rest where the field has a slope even beside a thin wall. */
const SKIN = 0.004;
/** Metres between looks, on the way back out of rock. */
const RETREAT = 0.125;
/** Contacts of one round probe whose normals agree this well are one. */
const SAME_NORMAL = 0.95;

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

export class RockContacts {
  /** Out of the rock, at the point last measured; zero where the field is flat. */
  readonly normal = new Float64Array(3);
  private readonly offset = new Float64Array(3);

  constructor(
    private readonly ground: BrickReader,
    private readonly list: ContactList,
  ) {}

  /** The signed distance to the plane that the field suggests at a point. It is true only near the surface. */
  measure(x: number, y: number, z: number): number {
    const { normal } = this;
    const cellX = Math.floor(x);
    const cellY = Math.floor(y);
    const cellZ = Math.floor(z);
    const samples = this.ground.samplesAt(cellX, cellY, cellZ);
    let value = samples as number;
    let slope = 0;
    if (typeof samples !== 'number') {
      value = trilinear(
        samples,
        indexInBrick(cellX, cellY, cellZ),
        side,
        area,
        x - cellX,
        y - cellY,
        z - cellZ,
        normal,
      );
      slope = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    }
    const scale = slope > 0 ? -1 / slope : 0;
    normal[0] *= scale;
    normal[1] *= scale;
    normal[2] *= scale;
    return Math.abs(value) < FAR * slope ? value * scale : value < 0 ? FAR : -FAR;
  }

  /** For a point in rock whose field points nowhere, or out of a thin wall's far side: measures where it went in. */
  private measureFrom(fromX: number, fromY: number, fromZ: number, x: number, y: number, z: number): number {
    const { normal } = this;
    const [backX, backY, backZ] = [fromX - x, fromY - y, fromZ - z];
    const steps = Math.ceil(Math.sqrt(backX * backX + backY * backY + backZ * backZ) / RETREAT);
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const distance = this.measure(x + share * backX, y + share * backY, z + share * backZ);
      if (distance > 0)
        return distance === FAR ? FAR : distance - share * (backX * normal[0] + backY * normal[1] + backZ * normal[2]);
    }
    return FAR;
  }

  /** As `measure`, for a point at an offset from a place that is inside the body. */
  private measureOut(fromX: number, fromY: number, fromZ: number, x: number, y: number, z: number): number {
    const { normal } = this;
    const distance = this.measure(fromX + x, fromY + y, fromZ + z);
    if (distance > 0 || (distance > -FAR && normal[0] * x + normal[1] * y + normal[2] * z < 0)) return distance;
    return this.measureFrom(fromX, fromY, fromZ, fromX + x, fromY + y, fromZ + z);
  }

  private touchPoint({ x, y, z, travel }: Rigid, offsetX: number, offsetY: number, offsetZ: number): void {
    const { normal } = this;
    const gap = this.measureOut(x, y, z, offsetX, offsetY, offsetZ) - SKIN;
    if (gap < travel) this.list.add(x + offsetX, y + offsetY, z + offsetZ, normal[0], normal[1], normal[2], gap);
  }

  /** Looks for rock on one side of a ball, and then where the ball comes nearest to what it found there. */
  private touchBall(
    x: number,
    y: number,
    z: number,
    { shape: { radius }, travel }: Rigid,
    towardX: number,
    towardY: number,
    towardZ: number,
    first: number,
  ): void {
    const { normal, list } = this;
    let gap = this.measureOut(x, y, z, radius * towardX, radius * towardY, radius * towardZ);
    const facing = -(normal[0] * towardX + normal[1] * towardY + normal[2] * towardZ);
    if (gap === FAR || gap - Math.min(radius, 1) * (1 - facing) >= travel) return;
    for (let at = contactLength * first; at < contactLength * list.count; at += contactLength) {
      const { numbers } = list;
      if (
        numbers[at + 3] * normal[0] + numbers[at + 4] * normal[1] + numbers[at + 5] * normal[2] > SAME_NORMAL &&
        radius <= 1
      )
        return;
    }
    if (facing < 0.9999) {
      const nearerGap = this.measureOut(x, y, z, -radius * normal[0], -radius * normal[1], -radius * normal[2]);
      // If the rock is not where its plane says, it is an edge, and the ball leans on it where it was found.
      if (nearerGap > gap) [normal[0], normal[1], normal[2]] = [-towardX, -towardY, -towardZ];
      else gap = nearerGap;
    }
    // Along the radius, so that the rock's push cannot spin the ball.
    if (gap - SKIN < travel)
      list.add(
        x - radius * normal[0],
        y - radius * normal[1],
        z - radius * normal[2],
        normal[0],
        normal[1],
        normal[2],
        gap - SKIN,
      );
  }

  private touchRound(body: Rigid): void {
    const { normal, offset, list } = this;
    const {
      shape: { probes, radius },
      motion,
    } = body;
    const speed = Math.sqrt(motion[0] * motion[0] + motion[1] * motion[1] + motion[2] * motion[2]);
    for (let at = 0; at < probes.length; at += 3) {
      body.turnOut(probes[at], probes[at + 1], probes[at + 2], offset);
      const x = body.x + offset[0];
      const y = body.y + offset[1];
      const z = body.z + offset[2];
      const first = list.count;
      // Toward the nearest rock; and, in case it is in a corner, downward and the way that it is going.
      if (this.measure(x, y, z) < FAR) this.touchBall(x, y, z, body, -normal[0], -normal[1], -normal[2], first);
      this.touchBall(x, y, z, body, 0, -1, 0, first);
      if (speed > 0) this.touchBall(x, y, z, body, motion[0] / speed, motion[1] / speed, motion[2] / speed, first);
      if (radius <= 0.75) continue;
      const directions = directionsFor(radius);
      for (let n = 0; n < directions.length; n += 3)
        this.touchBall(x, y, z, body, directions[n], directions[n + 1], directions[n + 2], first);
    }
  }

  /** Adds a body's contacts with the rock to the list. One whose centre is in rock has none, and is marked as buried. */
  add(body: Rigid): void {
    const { normal, offset, list } = this;
    const {
      shape: { kind, probes, radius, half },
      axes,
    } = body;
    const first = list.count;
    const clearance = this.measure(body.x, body.y, body.z);
    // A hollow piece's centre may lie outside it.
    if ((body.isBuried = clearance <= 0 && kind !== 'rock')) return;
    if (radius > 0) this.touchRound(body);
    else {
      if (kind === 'box' && clearance < FAR) {
        // The middle of the face toward the rock, for a ridge that runs between its corners.
        let [best, most] = [0, 0];
        for (let axis = 0; axis < 3; axis++) {
          const facing = -(
            axes[3 * axis] * normal[0] +
            axes[3 * axis + 1] * normal[1] +
            axes[3 * axis + 2] * normal[2]
          );
          if (Math.abs(facing) > Math.abs(most)) [best, most] = [axis, facing];
        }
        const reach = Math.sign(most) * half[best];
        this.touchPoint(body, reach * axes[3 * best], reach * axes[3 * best + 1], reach * axes[3 * best + 2]);
      }
      for (let at = 0; at < probes.length; at += 3) {
        body.turnOut(probes[at], probes[at + 1], probes[at + 2], offset);
        if (kind === 'box') this.touchPoint(body, offset[0], offset[1], offset[2]);
        else this.touchSurfacePoint(body, offset);
      }
    }
    list.thinOut(first);
  }

  /** A piece of rock need not be convex, so the way back to its centre says nothing. */
  private touchSurfacePoint({ x, y, z, travel }: Rigid, offset: Float64Array): void {
    const { normal } = this;
    const gap = this.measure(x + offset[0], y + offset[1], z + offset[2]) - SKIN;
    if (gap < travel && gap > -FAR)
      this.list.add(x + offset[0], y + offset[1], z + offset[2], normal[0], normal[1], normal[2], gap);
  }
}
