// The current brush's shape: a sphere or box swept along a segment, in metres. A vector holds two points. Saved worlds
// depend on every bit of these results, so the order of the operations must not change.
import { clamp, splat, square } from '../../terrain/simd/operands';

let isBox = false;
let isSwept = false;
let isTurned = false;
let fromX = f64x2(0, 0);
let fromY = f64x2(0, 0);
let fromZ = f64x2(0, 0);
let sweepX = f64x2(0, 0);
let sweepY = f64x2(0, 0);
let sweepZ = f64x2(0, 0);
/** One over the sweep's squared length. */
let perSweep = f64x2(0, 0);
let reachX = f64x2(0, 0);
let reachY = f64x2(0, 0);
let reachZ = f64x2(0, 0);
/** Where a turned box's own x, y and z axes point. */
let xX = f64x2(0, 0);
let xY = f64x2(0, 0);
let xZ = f64x2(0, 0);
let yX = f64x2(0, 0);
let yY = f64x2(0, 0);
let yZ = f64x2(0, 0);
let zX = f64x2(0, 0);
let zY = f64x2(0, 0);
let zZ = f64x2(0, 0);

/** The shape is swept from (x, y, z) by (dx, dy, dz). A sphere's radius is `halfWidth`. */
export function setShape(
  box: bool,
  x: f64,
  y: f64,
  z: f64,
  dx: f64,
  dy: f64,
  dz: f64,
  halfWidth: f64,
  halfHeight: f64,
  halfDepth: f64,
): void {
  const squaredLength = dx * dx + dy * dy + dz * dz;
  isBox = box;
  isTurned = false;
  isSwept = dx !== 0 || dy !== 0 || dz !== 0;
  fromX = splat(x);
  fromY = splat(y);
  fromZ = splat(z);
  sweepX = splat(dx);
  sweepY = splat(dy);
  sweepZ = splat(dz);
  perSweep = splat(squaredLength > 0 ? 1 / squaredLength : 1);
  reachX = splat(halfWidth);
  reachY = splat(halfHeight);
  reachZ = splat(halfDepth);
}

/** Call it after `setShape`. */
export function turnShape(xx: f64, xy: f64, xz: f64, yx: f64, yy: f64, yz: f64, zx: f64, zy: f64, zz: f64): void {
  isTurned = true;
  xX = splat(xx);
  xY = splat(xy);
  xZ = splat(xz);
  yX = splat(yx);
  yY = splat(yy);
  yZ = splat(yz);
  zX = splat(zx);
  zY = splat(zy);
  zZ = splat(zz);
}

export function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.mul(ax, bx), f64x2.mul(ay, by)), f64x2.mul(az, bz));
}

/** Negative inside. A box has square corners rather than true distance, so that its faces stay flat up to the edge. */
export function distanceAt(x: v128, y: v128, z: v128): v128 {
  let dx = f64x2.sub(x, fromX);
  let dy = f64x2.sub(y, fromY);
  let dz = f64x2.sub(z, fromZ);
  if (isSwept) {
    const along = clamp(f64x2.mul(dot(dx, dy, dz, sweepX, sweepY, sweepZ), perSweep), 0, 1);
    dx = f64x2.sub(dx, f64x2.mul(along, sweepX));
    dy = f64x2.sub(dy, f64x2.mul(along, sweepY));
    dz = f64x2.sub(dz, f64x2.mul(along, sweepZ));
  }
  if (!isBox) return f64x2.sub(f64x2.sqrt(f64x2.add(f64x2.add(square(dx), square(dy)), square(dz))), reachX);
  if (isTurned) {
    const ownX = dot(dx, dy, dz, xX, xY, xZ);
    const ownY = dot(dx, dy, dz, yX, yY, yZ);
    dz = dot(dx, dy, dz, zX, zY, zZ);
    dx = ownX;
    dy = ownY;
  }
  const gapX = f64x2.sub(f64x2.abs(dx), reachX);
  const gapY = f64x2.sub(f64x2.abs(dy), reachY);
  return f64x2.pmax(f64x2.pmax(gapX, gapY), f64x2.sub(f64x2.abs(dz), reachZ));
}

export function distanceToShape(x: f64, y: f64, z: f64): f64 {
  return f64x2.extract_lane(distanceAt(splat(x), splat(y), splat(z)), 0);
}
