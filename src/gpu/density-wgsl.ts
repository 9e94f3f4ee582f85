import { CHUNK_SAMPLES } from '../terrain/grid.js';
import { OCTAVE_WORDS, OCTAVES_AT } from './tables.js';

/** Lattice points along a chunk's side at the finest step: half its samples, and those that the cubics reach. */
const LATTICE_SIDE = (CHUNK_SAMPLES >> 1) + 5;
export const LATTICE_POINTS = LATTICE_SIDE * LATTICE_SIDE * LATTICE_SIDE;

/** Noise as simplex-noise and src/terrain/simd/lattice.ts compute it, for recipes' expressions to call. */
export const DENSITY_WGSL = /* wgsl */ `
const FIXED_ONE = 16777216.0;
const FRACTION = 0xffffffu;

fn fixedProduct(coordinate: i32, bits: u32, rest: f32) -> u32 {
  return bitcast<u32>(coordinate) * bits + bitcast<u32>(i32(round(f32(coordinate) * rest)));
}

// A value known roughly as a float, and exactly modulo 256.
fn unwrap(rough: f32, bits: u32) -> f32 {
  let whole = round(rough);
  return whole + f32(bitcast<i32>(bits - (bitcast<u32>(i32(whole)) << 24u))) / FIXED_ONE;
}

fn smoothMax(a: f32, b: f32, width: f32) -> f32 {
  let overlap = max(width - abs(a - b), 0.0);
  return max(a, b) + overlap * overlap / (4.0 * width);
}

fn squared(a: f32) -> f32 { return a * a; }
fn quotient(a: f32, b: f32) -> f32 { return select(a / b, 0.0, b == 0.0); }
// A GPU's own is only accurate within half a turn of zero.
fn sine(a: f32) -> f32 { return sin(a - 6.283185307 * round(a / 6.283185307)); }

fn octaveWord(octave: u32, word: u32) -> u32 { return tables[${OCTAVES_AT}u + ${OCTAVE_WORDS}u * octave + word]; }

fn term(octave: u32, n: u32, coordinate: i32) -> u32 {
  let at = 4u + 3u * n;
  return fixedProduct(coordinate, octaveWord(octave, at), bitcast<f32>(octaveWord(octave, at + 1u))) + octaveWord(octave, at + 2u);
}

// One corner's share: one of twelve gradients, fading with distance.
fn cornerShare(hash: u32, away: vec3f, reach: f32) -> f32 {
  let h = hash % 12u;
  let first = select(away.x, away.y, h >= 8u);
  let second = select(away.z, away.y, h < 4u);
  let fade = max(reach - dot(away, away), 0.0);
  return fade * fade * fade * fade * (select(first, -first, (h & 1u) != 0u) + select(second, -second, (h & 2u) != 0u));
}

fn noiseAt(octave: u32, p: vec3i) -> f32 {
  let table = octaveWord(octave, 0u);
  let isFlat = octaveWord(octave, 1u) == 1u;
  var skewed: vec3u;
  if (isFlat) {
    skewed = vec3u(vec2u(term(octave, 0u, p.x), term(octave, 1u, p.z)) + term(octave, 2u, p.x) + term(octave, 3u, p.z), 0u);
  } else {
    let thirds = vec3u(term(octave, 0u, p.x), term(octave, 1u, p.y), term(octave, 2u, p.z));
    skewed = 3u * thirds + thirds.x + thirds.y + thirds.z;
  }
  let within = skewed & vec3u(FRACTION);
  let leads = vec3u(vec3<bool>(within.x >= within.y, within.y >= within.z, within.z > within.x));
  let rank = leads + 1u - leads.zxy;
  let unskew = select(vec3f(1.0 / 6.0), vec3f(0.2113248654, 0.2113248654, 0.0), isFlat);
  var total = 0.0;
  // The simplex's corners step along the axes in order of how far along each the point is.
  for (var corner = 0u; corner < select(4u, 3u, isFlat); corner++) {
    let stepped = vec3u(rank + corner >= vec3u(3u));
    let gap = vec3f(within) / FIXED_ONE - vec3f(stepped);
    let cell = (skewed >> vec3u(24u)) + stepped;
    let inner = select(tables[table + (cell.z & 255u)], 0u, isFlat);
    let hash = tables[table + ((cell.x + tables[table + ((cell.y + inner) & 255u)]) & 255u)];
    total += cornerShare(hash, gap - (gap.x + gap.y + gap.z) * unskew, select(0.6, 0.5, isFlat));
  }
  return total * select(32.0, 70.0, isFlat);
}

fn cubicWeights(t: f32) -> vec4f {
  return vec4f(-t * (t - 1.0) * (t - 2.0) / 6.0, (t + 1.0) * (t - 1.0) * (t - 2.0) / 2.0,
               -(t + 1.0) * t * (t - 2.0) / 2.0, (t + 1.0) * t * (t - 1.0) / 6.0);
}

fn latticeStart(octave: u32) -> u32 { return (chunkIndex * LATTICE_OCTAVES + octaveWord(octave, 3u)) * ${LATTICE_POINTS}u; }
fn latticeOrigin(shift: u32) -> vec3i { return (chunk.origin >> vec3u(shift)) - 1; }

// A chunk finer than an octave's lattice has had that lattice filled in. A coarser one evaluates the few points it needs.
fn octaveAt(octave: u32, p: vec3i) -> f32 {
  let shift = octaveWord(octave, 2u);
  let phase = p & vec3i((1 << shift) - 1);
  let t = vec3f(phase) / f32(1 << shift);
  let alongX = cubicWeights(t.x);
  let alongY = cubicWeights(t.y);
  let alongZ = cubicWeights(t.z);
  let first = select(vec3i(1), vec3i(0), phase != vec3i(0));
  let end = select(vec3i(2), vec3i(4), phase != vec3i(0));
  var total = 0.0;
  for (var z = first.z; z < end.z; z++) {
    for (var y = first.y; y < end.y; y++) {
      for (var x = first.x; x < end.x; x++) {
        let point = (p >> vec3u(shift)) - 1 + vec3i(x, y, z);
        var value: f32;
        if (shift > chunk.level) {
          let at = vec3u(point - latticeOrigin(shift));
          value = lattice[latticeStart(octave) + at.x + ${LATTICE_SIDE}u * (at.y + ${LATTICE_SIDE}u * at.z)];
        } else {
          value = noiseAt(octave, point << vec3u(shift));
        }
        total += alongX[x] * alongY[y] * alongZ[z] * value;
      }
    }
  }
  return clamp(total, -1.0, 1.0);
}

struct Noise { first: u32, count: u32, amplitude: f32, gain: f32, feedback: f32 }

fn sumOctaves(noise: Noise, p: vec3i) -> f32 {
  var total = 0.0;
  var size = noise.amplitude;
  var weight = 1.0;
  for (var octave = noise.first; octave < noise.first + noise.count; octave++) {
    var value = octaveAt(octave, p);
    if (noise.feedback >= 0.0) {
      value = weight * (1.0 - abs(value)) * (1.0 - abs(value));
      weight = min(1.0, noise.feedback * value);
    }
    total += size * value;
    size *= noise.gain;
  }
  return total;
}

// Compilers inline every call, and a recipe with dozens of noises would take minutes. So its expression only asks
// for noise. It is run again with the answers until it asks for nothing new; a blend asks only for the branches it takes.
const UNASKED = 3e38;
const ASKED = -3e38;
var<private> answers: array<f32, NOISE_COUNT>;
var<private> unknowns: u32;

fn noiseValue(index: u32) -> f32 {
  if (abs(answers[index]) < UNASKED) { return answers[index]; }
  answers[index] = ASKED;
  unknowns++;
  return 0.0;
}

fn density(p: vec3i) -> f32 {
  for (var index = 0u; index < NOISE_COUNT; index++) { answers[index] = UNASKED; }
  var value: f32;
  loop {
    unknowns = 0u;
    value = expression(p);
    if (unknowns == 0u) { break; }
    for (var index = 0u; index < NOISE_COUNT; index++) {
      if (answers[index] == ASKED) { answers[index] = sumOctaves(NOISES[index], p); }
    }
  }
  return value;
}

@compute @workgroup_size(64)
fn fillLattices(@builtin(global_invocation_id) id: vec3u) {
  enter(id.z);
  let octave = ON_LATTICE[id.y];
  let shift = octaveWord(octave, 2u);
  let at = vec3u(id.x % ${LATTICE_SIDE}u, id.x / ${LATTICE_SIDE}u % ${LATTICE_SIDE}u, id.x / ${LATTICE_SIDE * LATTICE_SIDE}u);
  if (shift <= chunk.level || any(at > vec3u(min(((${CHUNK_SAMPLES - 1}u << chunk.level) >> shift) + 4u, ${LATTICE_SIDE - 1}u)))) { return; }
  lattice[latticeStart(octave) + id.x] = noiseAt(octave, (latticeOrigin(shift) + vec3i(at)) << vec3u(shift));
}
`;
