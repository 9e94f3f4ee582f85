// The samples of a grid that shape its surface, and a blur among those alone.
import { SOFT_DEPTH } from './edit.js';
import { dilate } from './filters.js';

const ROCK = 1;
const WATER = 2;
/** Metres. The largest stored sample is a step short of the clamp. */
const CLAMPED = SOFT_DEPTH - 0.01;
/** Keeps the least-squares fit solvable where all its samples lie in one plane. */
const REGULARISATION = 1e-6;

/** The corners of the cells that the surface crosses. */
export class SurfaceBand {
  /** Indices into the grid, leaving out those on its faces. */
  readonly samples: number[] = [];
  /** The size of the latest fit's gradient, in metres of depth a metre. */
  steepness = 0;
  /** 1 for the samples that fits use. A clamped one is used only if the surface crosses one of its edges. */
  readonly isTrusted: Uint8Array;
  private readonly width: number;
  private readonly area: number;

  constructor(depths: Float32Array, size: readonly number[]) {
    // A grid's size may be held as doubles, which index slowly.
    const [width, height, depth] = size.map((side) => side | 0);
    this.width = width;
    this.area = width * height;
    const sides = new Uint8Array(depths.length);
    for (let i = 0; i < depths.length; i++) sides[i] = depths[i] >= 0 ? ROCK : WATER;
    dilate(sides, size, 1);
    const steps = [1, width, width * height].flatMap((step) => [step, -step]);
    const endsCrossing = (i: number) => steps.some((step) => depths[i + step] >= 0 !== depths[i] >= 0);
    this.isTrusted = new Uint8Array(depths.length);
    for (let z = 1; z < depth - 1; z++) {
      for (let y = 1; y < height - 1; y++) {
        for (let x = 1, i = 1 + width * (y + height * z); x < width - 1; x++, i++) {
          if (sides[i] !== (ROCK | WATER)) continue;
          if (Math.abs(depths[i]) < CLAMPED || endsCrossing(i)) this.isTrusted[i] = 1;
          this.samples.push(i);
        }
      }
    }
  }

  /**
   * The value at a sample of the linear function that best fits the band's samples around it, weighted 1-2-1 along each
   * axis. Where all 27 are in the band that is a plain blur; unlike one, it keeps a linear field where some are not.
   */
  fit(values: Float32Array, at: number): number {
    const { isTrusted, width, area } = this;
    // Weighted sums, named by their factors: the offsets x, y and z, and the value v.
    let total = 0;
    let sx = 0;
    let sy = 0;
    let sz = 0;
    let sv = 0;
    let xx = 0;
    let yy = 0;
    let zz = 0;
    let xy = 0;
    let xz = 0;
    let yz = 0;
    let xv = 0;
    let yv = 0;
    let zv = 0;
    for (let z = -1; z <= 1; z++) {
      for (let y = -1; y <= 1; y++) {
        const i = at + y * width + z * area;
        const weight = (2 - y * y) * (2 - z * z);
        const left = weight * isTrusted[i - 1];
        const middle = 2 * weight * isTrusted[i];
        const right = weight * isTrusted[i + 1];
        const row = left + middle + right;
        if (row === 0) continue;
        const rowX = right - left;
        const rowV = left * values[i - 1] + middle * values[i] + right * values[i + 1];
        total += row;
        sx += rowX;
        sy += y * row;
        sz += z * row;
        sv += rowV;
        xx += left + right;
        yy += y * y * row;
        zz += z * z * row;
        xy += y * rowX;
        xz += z * rowX;
        yz += y * z * row;
        xv += right * values[i + 1] - left * values[i - 1];
        yv += y * rowV;
        zv += z * rowV;
      }
    }
    if (total === 0) return values[at];
    // About the centroid, the gradient is the solution of a symmetric 3 x 3 system.
    xx += REGULARISATION - (sx * sx) / total;
    yy += REGULARISATION - (sy * sy) / total;
    zz += REGULARISATION - (sz * sz) / total;
    xy -= (sx * sy) / total;
    xz -= (sx * sz) / total;
    yz -= (sy * sz) / total;
    xv -= (sx * sv) / total;
    yv -= (sy * sv) / total;
    zv -= (sz * sv) / total;
    const cofactorXX = yy * zz - yz * yz;
    const cofactorXY = xz * yz - xy * zz;
    const cofactorXZ = xy * yz - xz * yy;
    const cofactorYZ = xy * xz - xx * yz;
    const determinant = xx * cofactorXX + xy * cofactorXY + xz * cofactorXZ;
    const slopeX = (cofactorXX * xv + cofactorXY * yv + cofactorXZ * zv) / determinant;
    const slopeY = (cofactorXY * xv + (xx * zz - xz * xz) * yv + cofactorYZ * zv) / determinant;
    const slopeZ = (cofactorXZ * xv + cofactorYZ * yv + (xx * yy - xy * xy) * zv) / determinant;
    this.steepness = Math.sqrt(slopeX * slopeX + slopeY * slopeY + slopeZ * slopeZ);
    return (sv - slopeX * sx - slopeY * sy - slopeZ * sz) / total;
  }
}
