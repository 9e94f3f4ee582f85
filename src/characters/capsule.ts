// An upright capsule among rock and bodies. It is tested as a column of balls, against the triangles that are drawn.
import { cos, sin } from '../math/trigonometry.js';
import { along, length, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import type { Rigid } from '../physics/bodies/rigid.js';
import type { NearestRock } from '../physics/nearest-rock.js';
import { isInRock } from '../physics/raycast.js';

export interface Build {
  readonly radius: number;
  readonly height: number;
  readonly stepHeight: number;
  readonly maxSlope: number;
}

export interface Touch {
  /** Unit length, toward the capsule. */
  readonly normal: Vec3;
  readonly depth: number;
  /** Absent for the rock. */
  readonly body: Rigid | undefined;
}

/** Where a move ended, with what it met. `floor` is ground that it can stand on. */
export interface Rest {
  readonly position: Vec3;
  readonly touches: Touch[];
  readonly floor: Touch | undefined;
}

/** Metres of overlap that are let be. */
const SKIN = 0.002;
const MOST_PUSHES = 10;
const UP: Vec3 = [0, 1, 0];

const normal = new Float64Array(3);

export class Capsule {
  /** Metres that it may move at once, so that no ball's centre crosses a surface. */
  readonly longestMove: number;
  /** Those that it may meet. */
  bodies: readonly Rigid[] = [];
  private readonly flattest: number;
  /** Of the balls' centres, from the middle. */
  private readonly heights: number[];

  constructor(
    private readonly rock: NearestRock,
    readonly build: Build,
  ) {
    const core = build.height - 2 * build.radius;
    const gaps = Math.ceil(core / (0.85 * build.radius));
    this.heights = Array.from({ length: gaps + 1 }, (_, n) => (gaps > 0 ? core * (n / gaps - 0.5) : 0));
    this.longestMove = build.radius / 2;
    this.flattest = cos(build.maxSlope);
  }

  isBuried([x, y, z]: ReadonlyVec3): boolean {
    return this.heights.some((height) => isInRock(this.rock.rock, x, y + height, z));
  }

  private deepest([x, y, z]: ReadonlyVec3): Touch | undefined {
    const { radius } = this.build;
    let nearest = radius - SKIN;
    let touch: Touch | undefined;
    for (const height of this.heights) {
      const gap = this.rock.distance(x, y + height, z, nearest);
      if (gap < nearest) {
        const { offset } = this.rock;
        touch = {
          normal: gap > 0 ? [offset[0] / gap, offset[1] / gap, offset[2] / gap] : UP,
          depth: radius - gap,
          body: undefined,
        };
        nearest = gap;
      }
      for (const body of this.bodies) {
        const gap = body.distanceTo(x, y + height, z, normal);
        if (!(gap < nearest)) continue;
        touch = { normal: [normal[0], normal[1], normal[2]], depth: radius - gap, body };
        nearest = gap;
      }
    }
    return touch;
  }

  isFloor({ normal }: Touch): boolean {
    return normal[1] >= this.flattest;
  }

  /** Too steep to stand on, but facing up. It is met as an upright wall, so that it cannot be climbed. */
  isSteep(touch: Touch): boolean {
    return touch.normal[1] > 0 && !this.isFloor(touch);
  }

  /** Pushes it clear of what it overlaps; undefined if there is no room. On foot, a floor pushes straight up, so that it does not slide. */
  resolve(start: ReadonlyVec3, isOnFoot = true): Rest | undefined {
    let position: Vec3 = [...start];
    let floor: Touch | undefined;
    const touches: Touch[] = [];
    for (let push = 0; push <= MOST_PUSHES; push++) {
      const touch = this.deepest(position);
      if (!touch) return this.isBuried(position) ? undefined : { position, touches, floor };
      touches.push(touch);
      if (this.isFloor(touch)) floor = touch;
      const [x, y, z] = touch.normal;
      const way: Vec3 =
        isOnFoot && this.isFloor(touch) ? [0, y, 0] : isOnFoot && this.isSteep(touch) ? [x, 0, z] : [x, y, z];
      const share = length(way);
      position = along(position, way, Math.min(this.longestMove, touch.depth / share) / share);
    }
    return undefined;
  }

  /** Lowers it to a floor within `reach`, if there is one. */
  lower(start: ReadonlyVec3, reach: number, firstMove = this.longestMove / 2): Rest | undefined {
    let position = start;
    for (let left = reach, move = firstMove; left > 0; left -= move, move = this.longestMove / 2) {
      move = Math.min(move, left, this.longestMove);
      const rest = this.resolve(along(position, UP, -move));
      if (!rest || rest.floor) return rest;
      position = rest.position;
    }
    return undefined;
  }

  /** Lifts it over a ledge of up to `stepHeight` that lies in a level direction, if it can stand there. */
  stepUp(start: ReadonlyVec3, way: ReadonlyVec3): Rest | undefined {
    const { radius, stepHeight, maxSlope } = this.build;
    let position = start;
    for (let left = stepHeight; left > 0; left -= this.longestMove) {
      const raised = along(position, UP, Math.min(left, this.longestMove));
      if (this.deepest(raised)) break;
      position = raised;
    }
    // Far enough over the edge for it to count as a floor.
    for (let left = radius * (1.15 - sin(maxSlope)); left > 0; left -= this.longestMove) {
      position = along(position, way, Math.min(left, this.longestMove));
      if (this.deepest(position)) return undefined;
    }
    const rest = this.lower(position, position[1] - start[1]);
    const ledge = rest && rest.position[1] - start[1] + radius * (1 - rest.floor!.normal[1]);
    return ledge !== undefined && ledge <= stepHeight + 5 * SKIN ? rest : undefined;
  }
}
