// The shape of a piece of rock, from a volume.
import { clamp, perAxis, type ReadonlyVec3, type Vec3 } from '../../math/vector.js';
import { InputError } from '../../validation/parse.js';
import { DISTANCE_BAND, type Volume } from '../../volumes/volume.js';
import { PART_LENGTH, PROBE_SPACING, type Shape } from './shape.js';
import { trilinear } from './trilinear.js';

export interface RockShape extends Shape {
  /** Its centre of mass, in the volume's frame. */
  readonly center: ReadonlyVec3;
}

/** Distances are kept as whole numbers, this many to a spacing. */
const STEPS = 4096;
/** A small piece gets about this many probes across it, however wide their spacing may be. */
const PROBES_ACROSS = 4;

/** The inverse of a symmetric matrix, each as xx, yy, zz, xy, xz and yz. */
function invert([xx, yy, zz, xy, xz, yz]: readonly number[]): number[] {
  const cofactors = [
    yy * zz - yz * yz,
    xx * zz - xz * xz,
    xx * yy - xy * xy,
    xz * yz - xy * zz,
    xy * yz - xz * yy,
    xy * xz - xx * yz,
  ];
  return cofactors.map((each) => each / (xx * cofactors[0] + xy * cofactors[3] + xz * cofactors[4]));
}

/** Visits each sample that stands for some rock, with its place and the cubic metres of that. */
function forEachSolid(
  { size, spacing, distances }: Volume,
  visit: (x: number, y: number, z: number, cubicMetres: number, at: number) => void,
): void {
  for (let k = 0, at = 0; k < size[2]; k++) {
    for (let j = 0; j < size[1]; j++) {
      for (let i = 0; i < size[0]; i++, at++) {
        const share = clamp(0.5 - distances[at] / spacing, 0, 1);
        if (share > 0) visit(i * spacing, j * spacing, k * spacing, share * spacing * spacing * spacing, at);
      }
    }
  }
}

/** Of the places where the surface crosses the grid, the one in each cube of `gap` metres that lies furthest out. */
function findProbes({ size, spacing, distances }: Volume, center: ReadonlyVec3, gap: number): number[] {
  const outermost = new Map<number, { point: Vec3; square: number }>();
  const steps = [1, size[0], size[0] * size[1]];
  for (let at = 0; at < distances.length; at++) {
    for (let axis = 0; distances[at] <= 0 && axis < 3; axis++) {
      const index = Math.floor(at / steps[axis]) % size[axis];
      for (const way of [-1, 1]) {
        const beyond = index + way >= 0 && index + way < size[axis] ? distances[at + way * steps[axis]] : Infinity;
        if (beyond <= 0) continue;
        const point = perAxis((each) => (Math.floor(at / steps[each]) % size[each]) * spacing - center[each]);
        point[axis] += (way * spacing * distances[at]) / (distances[at] - beyond);
        const key = point.reduce((sum, part) => sum * 4096 + Math.floor(part / gap), 0);
        const square = point[0] * point[0] + point[1] * point[1] + point[2] * point[2];
        if (square > (outermost.get(key)?.square ?? -1)) outermost.set(key, { point, square });
      }
    }
  }
  return [...outermost.values()].flatMap(({ point }) => point);
}

function distanceToVolume({ size, spacing, distances }: Volume, center: ReadonlyVec3): Shape['distance'] {
  const samples = Int16Array.from(
    distances,
    (metres) => STEPS * clamp(metres / spacing, -DISTANCE_BAND, DISTANCE_BAND),
  );
  const [lastX, lastY, lastZ] = size.map((side) => side - 1 - 1e-9);
  const probe = new Float64Array(4);
  return (x, y, z, normal) => {
    const [wantedX, wantedY, wantedZ] = [
      (x + center[0]) / spacing,
      (y + center[1]) / spacing,
      (z + center[2]) / spacing,
    ];
    const [i, j, k] = [clamp(wantedX, 0, lastX), clamp(wantedY, 0, lastY), clamp(wantedZ, 0, lastZ)];
    const at = (i | 0) + size[0] * ((j | 0) + size[1] * (k | 0));
    for (let axis = 0; axis < 3; axis++) probe[axis] = (axis === 0 ? i : axis === 1 ? j : k) % 1;
    trilinear(samples, at, size[0], size[0] * size[1], probe);
    const steps = probe[3];
    for (let axis = 0; axis < 3; axis++) normal[axis] = probe[axis];
    let slope = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    const cells =
      steps / Math.max(slope, STEPS / 2) + Math.abs(wantedX - i) + Math.abs(wantedY - j) + Math.abs(wantedZ - k);
    if (slope === 0) {
      // Far from the surface, out is away from the middle.
      slope = Math.sqrt(x * x + y * y + z * z);
      normal.set(slope > 0 ? [x, y, z] : [0, (slope = 1), 0]);
    }
    for (let axis = 0; axis < 3; axis++) normal[axis] /= slope;
    return cells * spacing;
  };
}

export function rockShape(piece: Volume): RockShape {
  let volume = 0;
  const center: Vec3 = [0, 0, 0];
  forEachSolid(piece, (x, y, z, amount) => {
    volume += amount;
    center[0] += (amount * (x - center[0])) / volume;
    center[1] += (amount * (y - center[1])) / volume;
    center[2] += (amount * (z - center[2])) / volume;
  });
  if (!piece.distances.some((metres) => metres <= 0)) throw new InputError('spawnBody: volume holds no rock');

  const own = (piece.spacing * piece.spacing) / 12;
  const moments = [0, 0, 0, 0, 0, 0];
  const parts = new Float64Array(8 * PART_LENGTH);
  forEachSolid(piece, (x, y, z, amount) => {
    const [dx, dy, dz, share] = [x - center[0], y - center[1], z - center[2], amount / volume];
    moments[0] += share * (dx * dx + own);
    moments[1] += share * (dy * dy + own);
    moments[2] += share * (dz * dz + own);
    moments[3] += share * dx * dy;
    moments[4] += share * dx * dz;
    moments[5] += share * dy * dz;
    const at = PART_LENGTH * (Number(dx > 0) + 2 * Number(dy > 0) + 4 * Number(dz > 0));
    parts[at + 3] += share;
    parts[at] += (share * (dx - parts[at])) / parts[at + 3];
    parts[at + 1] += (share * (dy - parts[at + 1])) / parts[at + 3];
    parts[at + 2] += (share * (dz - parts[at + 2])) / parts[at + 3];
  });
  // The box that has the same moments stands for it in the fluid.
  const half = perAxis((axis) => Math.sqrt(3 * moments[axis]));
  for (let at = 0; at < parts.length; at += PART_LENGTH)
    parts.set(
      half.map((each) => each / 2),
      at + 4,
    );
  const probes = findProbes(piece, center, Math.min(PROBE_SPACING, (2 * Math.max(...half)) / PROBES_ACROSS));
  let reach = 0;
  for (let at = 0; at < probes.length; at += 3)
    reach = Math.max(
      reach,
      Math.sqrt(probes[at] * probes[at] + probes[at + 1] * probes[at + 1] + probes[at + 2] * probes[at + 2]),
    );
  const [xx, yy, zz, xy, xz, yz] = moments;
  return {
    kind: 'rock',
    center,
    half,
    radius: 0,
    reach: reach + piece.spacing / 2,
    volume,
    inverseInertia: invert([yy + zz, xx + zz, xx + yy, -xy, -xz, -yz]),
    probes: Float64Array.from(probes),
    parts,
    dragCoefficient: 0.9,
    roundArea: 0,
    areas: perAxis((axis) => volume / (2 * half[axis])),
    distance: distanceToVolume(piece, center),
  };
}
