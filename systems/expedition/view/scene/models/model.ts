// Builds a figure's arrays out of surfaces that are given as formulas.
import type { FigureShape, Glow } from '../../../../public-view.js';
import { vec, type ReadonlyVec3, type Vec3 } from '../../../../public.js';

/** A screen colour's red, green and blue, and how much it glows. */
export type Paint = readonly number[];

export const paint = (colour: string, glow = 0): Paint => [
  ...[1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255),
  glow,
];

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

export const blend = (from: Paint, to: Paint, share: number): Paint =>
  from.map((channel, n) => mix(channel, to[n], vec.clamp(share, 0, 1)));

/** From 0 to 1, and always the same for the same numbers. */
export const scatter = (a: number, b = 0): number => Math.abs(Math.sin(127.1 * a + 311.7 * b + 1) * 43758.5) % 1;

/** A smooth curve through values that are evenly spaced from 0 to 1. */
export function curve(values: readonly number[], share: number): number {
  const place = vec.clamp(share, 0, 1) * (values.length - 1);
  const [n, t] = [Math.floor(place), place % 1];
  const [a, b, c, d] = [-1, 0, 1, 2].map((step) => values[vec.clamp(n + step, 0, values.length - 1)]);
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

export const times = <Item>(count: number, make: (n: number) => Item): Item[] =>
  Array.from({ length: count }, (_, n) => make(n));

export const SIDES = [-1, 1] as const;
export const TURN = 2 * Math.PI;

export type Vertex = readonly [at: ReadonlyVec3, paint: Paint, joint?: number];
/** The same all over, or by the share of the way along and of the way round. */
type Varied<Value> = Value | ((along: number, around: number) => Value);
const valueAt = <Value>(value: Varied<Value>, along: number, around: number): Value =>
  typeof value === 'function' ? (value as (along: number, around: number) => Value)(along, around) : value;

export class Model {
  private readonly positions: number[] = [];
  private readonly paints: number[] = [];
  private readonly joints: number[] = [];
  private readonly indices: number[] = [];
  private readonly glows: Glow[] = [];
  /** For what is added next, unless it names its own. */
  private joint = 0;

  constructor(readonly detail: number) {}

  get isFine(): boolean {
    return this.detail === 1;
  }

  /** How many of something there are at this detail. */
  count(most: number, least = 1): number {
    return Math.max(least, Math.round(most * this.detail));
  }

  on(joint: number): this {
    this.joint = joint;
    return this;
  }

  /** A grid of faces. Both shares run from 0 to 1; if `isClosed`, the second comes back to its start. */
  sheet(rows: number, columns: number, vertex: (along: number, around: number) => Vertex, isClosed = false): this {
    const [first, width] = [this.joints.length, isClosed ? columns : columns + 1];
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column < width; column++) {
        const [at, colour, joint = this.joint] = vertex(row / rows, column / columns);
        this.positions.push(...at);
        this.paints.push(...colour);
        this.joints.push(joint);
      }
    }
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const [left, right] = [first + row * width + column, first + row * width + ((column + 1) % width)];
        this.triangle(left, right, right + width);
        this.triangle(left, right + width, left + width);
      }
    }
    return this;
  }

  /** One that has come to a point, as at a pole, is left out. */
  private triangle(a: number, b: number, c: number): void {
    const at = this.positions;
    const isApart = (p: number, q: number) =>
      Math.abs(at[p] - at[q]) + Math.abs(at[p + 1] - at[q + 1]) + Math.abs(at[p + 2] - at[q + 2]) > 1e-5;
    if (isApart(3 * a, 3 * b) && isApart(3 * b, 3 * c) && isApart(3 * c, 3 * a)) this.indices.push(a, b, c);
  }

  /** A tube along a smooth curve through `points`, whose radius runs through `radii`. */
  tube(points: readonly ReadonlyVec3[], radii: readonly number[], colour: Varied<Paint>, options: TubeOptions = {}) {
    const isStraight = points.length === 2 && radii.length <= 2;
    const { sides = 6, rows = isStraight ? 1 : 2 * Math.max(points.length, radii.length), joint } = options;
    const columns = [0, 1, 2].map((axis) => points.map((point) => point[axis]));
    const middleAt = (along: number) => vec.perAxis((axis) => curve(columns[axis], along));
    const rowCount = this.count(rows, Math.min(rows, radii.length - 1) || 1);
    let across: Vec3 = [0.93, 0.2, 0.31];
    const rings = times(rowCount + 1, (row) => {
      const along = row / rowCount;
      const axis = vec.normalize(vec.subtract(middleAt(along + 0.02), middleAt(along - 0.02)));
      across = vec.normalize(vec.along(across, axis, -vec.dot(across, axis)));
      const radius = Math.max(0, curve(radii, along));
      return [middleAt(along), vec.scale(across, radius), vec.scale(vec.cross(axis, across), radius)];
    });
    const vertex = (along: number, around: number): Vertex => {
      const [middle, x, y] = rings[Math.round(along * rowCount)];
      const at = vec.along(vec.along(middle, x, Math.cos(TURN * around)), y, Math.sin(TURN * around));
      return [at, valueAt(colour, along, around), joint?.(along)];
    };
    return this.sheet(rowCount, this.count(sides, 3), vertex, true);
  }

  /** A straight tube. */
  rod(from: ReadonlyVec3, to: ReadonlyVec3, radii: readonly number[], colour: Paint, options?: TubeOptions): this {
    return this.tube([from, to], radii, colour, options);
  }

  /** An outline of radii and heights, turned about an upright line. */
  lathe(at: ReadonlyVec3, outline: readonly (readonly number[])[], colour: Varied<Paint>, sides = 12, lumps = 0): this {
    const vertex = (along: number, around: number): Vertex => {
      const [even, y] = outline[Math.round(along * (outline.length - 1))];
      const radius = even * (1 + lumps * (scatter(along + at[0], around) - 0.5));
      const offset: Vec3 = [radius * Math.sin(TURN * around), y, radius * Math.cos(TURN * around)];
      return [vec.add(at, offset), valueAt(colour, along, around)];
    };
    return this.sheet(outline.length - 1, this.count(sides, Math.min(sides, 5)), vertex, true);
  }

  /** An ellipsoid with its poles along z. */
  blob(at: ReadonlyVec3, radii: number | ReadonlyVec3, colour: Varied<Paint>, sides = 8): this {
    const [x, y, z] = typeof radii === 'number' ? [radii, radii, radii] : radii;
    const vertex = (along: number, around: number): Vertex => {
      const [ring, angle] = [Math.sin(Math.PI * along), TURN * around];
      const offset: Vec3 = [x * ring * Math.sin(angle), y * ring * Math.cos(angle), -z * Math.cos(Math.PI * along)];
      return [vec.add(at, offset), valueAt(colour, along, around)];
    };
    return this.sheet(this.count(0.7 * sides, 2), this.count(sides, 4), vertex, true);
  }

  /** `lean` rolls it about z, after which `yaw` turns it. Both are in radians. */
  box(at: ReadonlyVec3, size: ReadonlyVec3, colour: Paint, yaw = 0, lean = 0): this {
    for (let axis = 0; axis < 3; axis++) {
      for (const side of SIDES) {
        this.sheet(1, 1, (u, v) => {
          const [x, y, z] = vec.perAxis((n) => size[n] * [side / 2, u - 0.5, v - 0.5][(n + 3 - axis) % 3]);
          const [across, up] = [x * Math.cos(lean) - y * Math.sin(lean), x * Math.sin(lean) + y * Math.cos(lean)];
          const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
          return [vec.add(at, [across * cos - z * sin, up, across * sin + z * cos]), colour];
        });
      }
    }
    return this;
  }

  /** A ring that lies level, or faces along z. */
  ring(
    at: ReadonlyVec3,
    radius: number,
    thickness: number,
    colour: Varied<Paint>,
    isUpright = false,
    steps = 20,
  ): this {
    const vertex = (along: number, around: number): Vertex => {
      const [out, up] = [radius + thickness * Math.cos(TURN * along), thickness * Math.sin(TURN * along)];
      const [x, y] = [out * Math.sin(TURN * around), out * Math.cos(TURN * around)];
      return [vec.add(at, isUpright ? [x, y, up] : [x, up, y]), valueAt(colour, along, around)];
    };
    return this.sheet(this.count(6, 3), this.count(steps, 6), vertex, true);
  }

  glow(at: ReadonlyVec3, radius: number, colour: string, more: Partial<Glow> = {}): this {
    this.glows.push({ at, radius, colour, joint: this.joint, ...more });
    return this;
  }

  /** A bulb and its halo. Without a GPU the halo is enough. */
  lamp(at: ReadonlyVec3, radius: number, colour: string, more: Partial<Glow> = {}): this {
    if (this.isFine) this.blob(at, radius, paint(colour, 1.6), 6);
    return this.glow(at, 6 * radius, colour, more);
  }

  finish(name: string, rest: Partial<FigureShape> = {}): FigureShape {
    const { positions, paints, indices, glows } = this;
    return { name, positions, paints, indices, glows, joints: rest.pivots && this.joints, ...rest };
  }
}

interface TubeOptions {
  sides?: number;
  rows?: number;
  joint?: (along: number) => number;
}
