// What the current tool does to two neighbouring samples and their stored materials. It leaves one whose distance
// to the shape is infinite as it was. As in shape.ts, the order of the operations must not change.
import { clamp, integerBits, splat, square } from '../../terrain/simd/operands';
import { paint } from './paint';
import { dot } from './shape';

/** Tools, by their numbers in saves. */
const CARVE = 0;
const FILL = 1;
const FLATTEN = 3;
const PAINT = 4;

/** Metres that a soft brush at full strength moves a surface in one application. */
const SOFT_STEP: f64 = 1;
/** Metres. A steep field overstates how far the old rock is, and a border that seems far away counts as not known. */
const FURTHEST_BORDER: f64 = 1.5;
/** Metres between the random values that shape the patches of paint. */
const PATCH_SPACING: f64 = 4;

let tool = CARVE;
/** 1 if the tool adds rock, and -1 if it takes it away. */
let direction: f64 = 0;
/** A fill paints its whole shape. */
let replaces = false;
/** Paint that does not cover lies in patches, and not in single samples. */
let mottles = false;
let strength: f64 = 0;
/** Metres from the shape's surface inward over which the effect fades in. */
let fade: f64 = 0;
/** Metres beyond the shape that a hard tool or paint writes. It is 0 for the others. */
let margin: f64 = 0;
let stepsPerMetre: f64 = 0;
/** In steps. Soft tools see no deeper. */
let deepest: f64 = 0;
/** The plane that `flatten` works toward. */
let middleX = f64x2(0, 0);
let middleY = f64x2(0, 0);
let middleZ = f64x2(0, 0);
let normalX = f64x2(0, 0);
let normalY = f64x2(0, 0);
let normalZ = f64x2(0, 0);

export function setTool(number: i32, share: f64, fadeMetres: f64, marginMetres: f64, isReplacing: bool): void {
  tool = number;
  direction = number === CARVE ? -1 : 1;
  replaces = isReplacing;
  strength = share;
  fade = fadeMetres;
  margin = marginMetres;
}

export function setMottling(isMottled: bool): void {
  mottles = isMottled;
}

export function setScale(steps: f64, softDepth: f64): void {
  stepsPerMetre = steps;
  deepest = softDepth * steps;
}

/** Through (x, y, z), with the normal (nx, ny, nz). */
export function setPlane(x: f64, y: f64, z: f64, nx: f64, ny: f64, nz: f64): void {
  middleX = splat(x);
  middleY = splat(y);
  middleZ = splat(z);
  normalX = splat(nx);
  normalY = splat(ny);
  normalZ = splat(nz);
}

function smoothstep(share: v128): v128 {
  return f64x2.mul(square(share), f64x2.sub(splat(3), f64x2.add(share, share)));
}

/** How much of the tool's effect reaches points at these signed distances from the shape's surface. */
export function influenceAt(distance: v128): v128 {
  if (fade === 0) return v128.and(splat(strength), f64x2.lt(distance, splat(0)));
  return f64x2.mul(splat(strength), smoothstep(clamp(f64x2.div(f64x2.neg(distance), splat(fade)), 0, 1)));
}

function loadSamples(at: usize): v128 {
  return f64x2.convert_low_i32x4_s(i32x4.extend_low_i16x8_s(v128.load_zero<i32>(at)));
}

/** Rounds down, as every stored sample is. */
function storeSamples(at: usize, steps: v128): void {
  const whole = integerBits(f64x2.floor(clamp(steps, -32768, 32767)));
  v128.store_lane<i32>(at, v128.shuffle<i16>(whole, whole, 0, 4, 2, 3, 4, 5, 6, 7), 0);
}

/** Rock that `fill` puts in open water takes its material. That ends where the old rock, or the old field, begins. */
function paintFill(materials: usize, old: v128, steps: v128, changes: v128, distance: v128): void {
  const fromOld = f64x2.div(f64x2.pmax(old, f64x2.sub(old, steps)), splat(stepsPerMetre));
  const fromNew = v128.bitselect(f64x2.pmax(fromOld, splat(-FURTHEST_BORDER)), splat(Infinity), changes);
  paint(materials, replaces ? f64x2.pmin(fromNew, distance) : fromNew);
}

function mix(from: v128, to: v128, share: v128): v128 {
  return f64x2.add(from, f64x2.mul(share, f64x2.sub(to, from)));
}

/** `scramble` of src/math/random.ts, for each 32-bit lane. */
function scramble(value: v128): v128 {
  const folded = v128.xor(v128.xor(value, i32x4.shr_u(value, 16)), i32x4.splat(0x3c6ef372));
  const once = i32x4.mul(folded, i32x4.splat(0x2c1b3c6d));
  const twice = i32x4.mul(v128.xor(once, i32x4.shr_u(once, 13)), i32x4.splat(0x297a2d39));
  return v128.xor(twice, i32x4.shr_u(twice, 16));
}

/** A threshold from 0 to 1, fixed for each place. */
function dither(x: v128, y: v128, z: v128): v128 {
  const inner = scramble(i32x4.add(integerBits(y), scramble(integerBits(z))));
  const topBits = i32x4.shr_u(scramble(i32x4.add(integerBits(x), inner)), 22);
  return f64x2.mul(f64x2.convert_low_i32x4_s(v128.shuffle<i32>(topBits, topBits, 0, 2, 0, 2)), splat(1.0 / 1024));
}

function blendAlongX(i: v128, j: v128, k: v128, share: v128): v128 {
  return mix(dither(i, j, k), dither(f64x2.add(i, splat(1)), j, k), share);
}

function blendAlongXY(i: v128, j: v128, k: v128, shareX: v128, shareY: v128): v128 {
  return mix(blendAlongX(i, j, k, shareX), blendAlongX(i, f64x2.add(j, splat(1)), k, shareX), shareY);
}

/** A threshold that changes smoothly: value noise, with its values spread out again to be about even from 0 to 1. */
function mottle(x: v128, y: v128, z: v128): v128 {
  const u = f64x2.div(x, splat(PATCH_SPACING));
  const v = f64x2.div(y, splat(PATCH_SPACING));
  const w = f64x2.div(z, splat(PATCH_SPACING));
  const i = f64x2.floor(u);
  const j = f64x2.floor(v);
  const k = f64x2.floor(w);
  const shareX = smoothstep(f64x2.sub(u, i));
  const shareY = smoothstep(f64x2.sub(v, j));
  const near = blendAlongXY(i, j, k, shareX, shareY);
  const far = blendAlongXY(i, j, f64x2.add(k, splat(1)), shareX, shareY);
  return smoothstep(mix(near, far, smoothstep(f64x2.sub(w, k))));
}

/** About the signed distance from what paint covers. A sample has one material, so it covers where its share passes a threshold. */
function distanceFromPaint(distance: v128, share: v128, x: v128, y: v128, z: v128): v128 {
  if (fade === 0 && strength === 1) return distance;
  if (!mottles) return f64x2.pmax(distance, f64x2.sub(dither(x, y, z), share));
  // At a hard rim the share jumps to 0, which would put steps in the border.
  const cover = fade === 0 ? splat(strength) : share;
  const fromPatch = f64x2.mul(f64x2.sub(mottle(x, y, z), cover), splat(PATCH_SPACING));
  return v128.bitselect(distance, f64x2.pmax(distance, fromPatch), f64x2.eq(share, splat(1)));
}

/** A soft tool moves samples part of the way, by their `share` of its effect. */
function nudge(share: v128, old: v128, x: v128, y: v128, z: v128): v128 {
  const start = clamp(old, -deepest, deepest);
  if (tool !== FLATTEN) return f64x2.add(start, f64x2.mul(share, splat(direction * SOFT_STEP * stepsPerMetre)));
  const depth = dot(f64x2.sub(middleX, x), f64x2.sub(middleY, y), f64x2.sub(middleZ, z), normalX, normalY, normalZ);
  return mix(start, clamp(f64x2.mul(depth, splat(stepsPerMetre)), -deepest, deepest), share);
}

export function isHard(): bool {
  return margin > 0 && tool !== PAINT;
}

/** A hard tool puts the shape's own field wherever that has less rock, or for `fill` more. */
export function applyHardTool(samples: usize, materials: usize, distance: v128): void {
  const old = loadSamples(samples);
  const target = f64x2.mul(distance, splat(direction * -stepsPerMetre));
  const goesFurther = f64x2.gt(f64x2.mul(f64x2.sub(target, old), splat(direction)), splat(0));
  const steps = strength === 1 ? target : mix(clamp(old, -deepest, deepest), target, splat(strength));
  const isReached = f64x2.lt(distance, splat(margin));
  storeSamples(samples, v128.bitselect(steps, old, v128.and(isReached, goesFurther)));
  if (tool === FILL) paintFill(materials, old, target, isReached, distance);
}

/** The points are on whole metres. */
export function applySoftTool(samples: usize, materials: usize, distance: v128, x: v128, y: v128, z: v128): void {
  if (!v128.any_true(f64x2.lt(distance, splat(margin)))) return;
  const share = influenceAt(distance);
  if (tool === PAINT) {
    paint(materials, distanceFromPaint(distance, share, x, y, z));
    return;
  }
  const old = loadSamples(samples);
  const changes = f64x2.ne(share, splat(0));
  storeSamples(samples, v128.bitselect(nudge(share, old, x, y, z), old, changes));
  // Its reach has no margin, so a sample outside it must not hear of the border, whatever its neighbour does.
  if (tool === FILL) paintFill(materials, old, splat(0), changes, v128.bitselect(distance, splat(Infinity), changes));
}
