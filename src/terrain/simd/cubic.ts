/** Four pairs of values by their cubic weights. Saved ground depends on the order of this sum. */
export function cubicOf(ofA: v128, ofB: v128, ofC: v128, ofD: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.add(f64x2.mul(ofA, a), f64x2.mul(ofB, b)), f64x2.mul(ofC, c)), f64x2.mul(ofD, d));
}
