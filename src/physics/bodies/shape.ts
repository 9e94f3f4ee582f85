// A body's shape, in its own frame, whose origin is its centre of mass. Lengths are in metres.
import { clamp, length, perAxis, type ReadonlyVec3 } from '../../math/vector.js';

export const SHAPE_KINDS = ['sphere', 'capsule', 'box', 'rock'] as const;
type ShapeKind = (typeof SHAPE_KINDS)[number];

/** Numbers for each of a shape's parts: its middle, its share of the volume, and half its extent along each axis. */
export const PART_LENGTH = 7;

export interface Shape {
  readonly kind: ShapeKind;
  /** Half a box's size, or of a capsule's core, which lies along y. */
  readonly half: ReadonlyVec3;
  /** Of a sphere or capsule, which is all within this of its probes; else 0. */
  readonly radius: number;
  /** No part of it is further from its origin. */
  readonly reach: number;
  readonly volume: number;
  /** For a mass of 1 kg: xx, yy, zz, xy, xz and yz. */
  readonly inverseInertia: readonly number[];
  /** Points, as x, y, z, that meet whatever it touches: on its surface, or on the core of a round one. */
  readonly probes: Float64Array;
  /** Pieces that each feel the fluid where they are. */
  readonly parts: Float64Array;
  readonly dragCoefficient: number;
  /** Square metres that it shows from any side, and more along each axis. */
  readonly roundArea: number;
  readonly areas: ReadonlyVec3;
  /** The signed distance from a point to its surface. It writes the outward normal there to `normal`. */
  distance(x: number, y: number, z: number, normal: Float64Array): number;
}

/** Metres between probes at most. The terrain's samples are a metre apart, so nothing of it fits between them. */
export const PROBE_SPACING = 1.05;

function distanceToCore(half: number, radius: number): Shape['distance'] {
  return (x, y, z, normal) => {
    const up = y - clamp(y, -half, half);
    const gap = Math.sqrt(x * x + up * up + z * z);
    normal[0] = gap > 0 ? x / gap : 0;
    normal[1] = gap > 0 ? up / gap : 1;
    normal[2] = gap > 0 ? z / gap : 0;
    return gap - radius;
  };
}

/** A sphere, or with `half` above 0 a capsule. */
export function roundShape(radius: number, half: number): Shape {
  const [area, square] = [Math.PI * radius * radius, radius * radius];
  const [ball, tube] = [(4 / 3) * area * radius, 2 * area * half];
  const volume = ball + tube;
  const aboutCore = (ball * 0.4 * square + tube * 0.5 * square) / volume;
  const across =
    (ball * (0.4 * square + half * half + 0.75 * half * radius) + tube * (square / 4 + (half * half) / 3)) / volume;
  const gaps = Math.min(64, Math.ceil((2 * half) / Math.min(radius, PROBE_SPACING)));
  const end = (half + radius) / 2;
  const halves = [-end, end].flatMap((y) => [0, y, 0, 0.5, radius, end, radius]);
  return {
    kind: half > 0 ? 'capsule' : 'sphere',
    half: [0, half, 0],
    radius,
    reach: radius + half,
    volume,
    inverseInertia: [1 / across, 1 / aboutCore, 1 / across, 0, 0, 0],
    probes: new Float64Array(3 * (gaps + 1)).map((_, at) =>
      at % 3 === 1 && gaps ? half * ((2 * (at - 1)) / 3 / gaps - 1) : 0,
    ),
    parts: Float64Array.from(half > 0 ? halves : [0, 0, 0, 1, radius, radius, radius]),
    dragCoefficient: half > 0 ? 0.6 : 0.47,
    roundArea: area,
    areas: [4 * radius * half, 0, 4 * radius * half],
    distance: distanceToCore(half, radius),
  };
}

function distanceToBox([halfX, halfY, halfZ]: ReadonlyVec3): Shape['distance'] {
  return (x, y, z, normal) => {
    const gapX = Math.abs(x) - halfX;
    const gapY = Math.abs(y) - halfY;
    const gapZ = Math.abs(z) - halfZ;
    const nearest = Math.max(gapX, gapY, gapZ);
    // Inside, only the nearest face counts.
    const outX = nearest > 0 ? Math.max(0, gapX) : Number(gapX === nearest && gapY !== nearest);
    const outY = nearest > 0 ? Math.max(0, gapY) : Number(gapY === nearest);
    const outZ = nearest > 0 ? Math.max(0, gapZ) : 1 - outX - outY;
    const gap = Math.sqrt(outX * outX + outY * outY + outZ * outZ);
    normal[0] = (x < 0 ? -outX : outX) / gap;
    normal[1] = (y < 0 ? -outY : outY) / gap;
    normal[2] = (z < 0 ? -outZ : outZ) / gap;
    return nearest > 0 ? gap : nearest;
  };
}

export function boxShape(half: ReadonlyVec3): Shape {
  const [x, y, z] = half;
  const gaps = perAxis((axis) => Math.ceil((2 * half[axis]) / PROBE_SPACING));
  const probes: number[] = [];
  for (let k = 0; k <= gaps[2]; k++) {
    for (let j = 0; j <= gaps[1]; j++) {
      const step = j % gaps[1] === 0 || k % gaps[2] === 0 ? 1 : gaps[0];
      for (let i = 0; i <= gaps[0]; i += step)
        probes.push(x * ((2 * i) / gaps[0] - 1), y * ((2 * j) / gaps[1] - 1), z * ((2 * k) / gaps[2] - 1));
    }
  }
  const eighths = Array.from({ length: 8 }, (_, n) => [
    ...perAxis((axis) => half[axis] * (((n >> axis) & 1) - 0.5)),
    1 / 8,
    x / 2,
    y / 2,
    z / 2,
  ]);
  return {
    kind: 'box',
    half,
    radius: 0,
    reach: length(half),
    volume: 8 * x * y * z,
    inverseInertia: [3 / (y * y + z * z), 3 / (x * x + z * z), 3 / (x * x + y * y), 0, 0, 0],
    probes: Float64Array.from(probes),
    parts: Float64Array.from(eighths.flat()),
    dragCoefficient: 1.05,
    roundArea: 0,
    areas: [4 * y * z, 4 * x * z, 4 * x * y],
    distance: distanceToBox(half),
  };
}
