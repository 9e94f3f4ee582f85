// Sums octaves into `totals`. `weights` holds what each point's next ridge is scaled by.
import { cubicOf } from './cubic';
import { AMPLITUDE, FEEDBACK, fieldOf, LEAST_TO_COME, MOST_TO_COME } from './octave';
import { clamp, gather, splat } from './operands';
import { isUndecided } from './windows';

export { sampleOctave } from './octave';

/** A cubic can overshoot, and the bounds rely on every octave staying within 1. */
function limited(value: v128): v128 {
  return clamp(value, -1, 1);
}

function crestOf(value: v128, weight: v128): v128 {
  const ridge = f64x2.sub(splat(1), f64x2.abs(value));
  return f64x2.mul(f64x2.mul(weight, ridge), ridge);
}

/** The lesser of 1 and the fed-back crest. Saved rock depends on how this formula rounds. */
function nextWeight(crest: v128, feedback: f64): v128 {
  const fed = f64x2.mul(splat(feedback), crest);
  return f64x2.mul(f64x2.sub(f64x2.add(splat(1), fed), f64x2.abs(f64x2.sub(splat(1), fed))), splat(0.5));
}

/** Adds an octave whose values are a blend of four planes, by the four cubic weights at `blend`. */
export function addBlendedOctave(
  totals: usize,
  weights: usize,
  from: usize,
  to: usize,
  octave: usize,
  blend: usize,
  a: usize,
  b: usize,
  c: usize,
  d: usize,
): void {
  const amplitude = splat(fieldOf(octave, AMPLITUDE));
  const feedback = fieldOf(octave, FEEDBACK);
  const ofA = v128.load_splat<f64>(blend);
  const ofB = v128.load_splat<f64>(blend, 8);
  const ofC = v128.load_splat<f64>(blend, 16);
  const ofD = v128.load_splat<f64>(blend, 24);
  let at = from;
  do {
    let value = limited(
      cubicOf(ofA, ofB, ofC, ofD, v128.load(a + at), v128.load(b + at), v128.load(c + at), v128.load(d + at)),
    );
    if (feedback >= 0) {
      value = crestOf(value, v128.load(weights + at));
      v128.store(weights + at, nextWeight(value, feedback));
    }
    v128.store(totals + at, f64x2.add(v128.load(totals + at), f64x2.mul(amplitude, value)));
  } while ((at += 16) < to);
}

function scatter(operand: usize, first: usize, second: usize, pair: v128): void {
  // The first goes last, because it may be its own partner.
  v128.store_lane<f64>(operand + second, pair, 1);
  v128.store_lane<f64>(operand + first, pair, 0);
}

/** Adds `values` to the listed points, keeps in the list those still undecided, and gives their number. */
export function addListedOctave(
  totals: usize,
  weights: usize,
  list: usize,
  count: i32,
  octave: usize,
  values: usize,
  low: usize,
  high: usize,
): i32 {
  const amplitude = splat(fieldOf(octave, AMPLITUDE));
  const feedback = fieldOf(octave, FEEDBACK);
  const least = fieldOf(octave, LEAST_TO_COME);
  const most = fieldOf(octave, MOST_TO_COME);
  const end = list + ((count as usize) << 2);
  let kept = list;
  for (let entry = list; entry < end; entry += 8, values += 16) {
    const isPair = entry + 4 < end;
    const first = load<usize>(entry);
    const second = isPair ? load<usize>(entry, 4) : first;
    let value = limited(v128.load(values));
    if (feedback >= 0) {
      value = crestOf(value, gather(weights, first, second));
      scatter(weights, first, second, nextWeight(value, feedback));
    }
    const total = f64x2.add(gather(totals, first, second), f64x2.mul(amplitude, value));
    scatter(totals, first, second, total);
    const lanes = i64x2.bitmask(
      isUndecided(gather(low, first, second), gather(high, first, second), total, least, most),
    );
    store<usize>(kept, first);
    kept += (lanes & 1) << 2;
    store<usize>(kept, second);
    if (isPair) kept += (lanes & 2) << 1;
  }
  return ((kept - list) >> 2) as i32;
}
