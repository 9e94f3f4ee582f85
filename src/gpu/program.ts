// The compute program for one terrain. Its passes, in order: fill the lattices; sample; count each row's vertices and
// triangles; sum the counts; then, into a buffer of exactly that size, list the vertices, place them and join them.
// Every thread writes at an offset that the sums fix, so the output is the same on every run.
import type { Box } from '../math/box.js';
import { CASE_STRIDE } from '../meshing/case-tables-cube.js';
import { VERTEX_GRAIN } from '../meshing/mesh.js';
import type { Terrain } from '../terrain/compile.js';
import { CHUNK_PADDING, CHUNK_SAMPLES } from '../terrain/grid.js';
import { OPEN, SOLID, STEPS_TO_CLAMP } from '../terrain/sampling.js';
import { float, Shader } from '../terrain/shader.js';
import { DENSITY_WGSL } from './density-wgsl.js';
import { COUNTS_AT, EDGES_AT, onLattice, packTables, TRIANGLES_AT } from './tables.js';

export const ROWS = CHUNK_SAMPLES * CHUNK_SAMPLES;
export const SAMPLES = ROWS * CHUNK_SAMPLES;
/** Two samples to a word. */
export const SAMPLE_WORDS = (SAMPLES + 1) >> 1;
/** A chunk's entry: origin and level; then its vertices, its triangles, and where its output begins, in words. */
export const CHUNK_WORDS = 8;

const MARCH_WGSL = /* wgsl */ `
struct Chunk { origin: vec3i, level: u32, vertices: u32, triangles: u32, start: u32 }

@group(0) @binding(0) var<storage> tables: array<u32>;
@group(0) @binding(1) var<storage, read_write> chunks: array<Chunk>;
@group(0) @binding(2) var<storage, read_write> lattice: array<f32>;
@group(0) @binding(3) var<storage, read_write> samples: array<u32>;
// For each row of samples: its vertices and triangles, and after the sums, those of the rows before it.
@group(0) @binding(4) var<storage, read_write> rows: array<vec2u>;
// For each sample: its first vertex, then three bits for which of its edges have one.
@group(0) @binding(5) var<storage, read_write> owned: array<u32>;
// For each chunk: positions, normals, indices.
@group(0) @binding(6) var<storage, read_write> output: array<u32>;

var<private> chunkIndex: u32;
var<private> chunk: Chunk;
fn enter(index: u32) { chunkIndex = index; chunk = chunks[index]; }

const SIDE = ${CHUNK_SAMPLES}u;
const STEPS = vec3u(1u, SIDE, SIDE * SIDE);
fn placeOf(sample: u32) -> vec3u { return vec3u(sample % SIDE, sample / SIDE % SIDE, sample / STEPS.z); }
fn inWorld(place: vec3u) -> vec3i { return chunk.origin + vec3i(place << vec3u(chunk.level)); }
fn quantised(p: vec3i) -> i32 { return i32(floor(clamp(density(p) * STEPS_PER_UNIT, ${OPEN}.0, ${SOLID}.0))); }
fn stored(sample: u32) -> i32 {
  return extractBits(bitcast<i32>(samples[chunkIndex * ${SAMPLE_WORDS}u + (sample >> 1u)]), 16u * (sample & 1u), 16u);
}

// A coarse chunk marches its padding too, to take its normals from the triangles.
fn margin() -> u32 { return select(0u, ${CHUNK_PADDING}u, chunk.level == 0u); }
fn isMarched(place: vec3u) -> bool { return all(place >= vec3u(margin())) && all(place < vec3u(SIDE - margin())); }

fn crossings(sample: u32) -> u32 {
  let place = placeOf(sample);
  var found = 0u;
  for (var axis = 0u; axis < 3u; axis++) {
    if (!isMarched(place) || place[axis] + 1u == SIDE - margin()) { continue; }
    found |= u32((stored(sample) >= 0) != (stored(sample + STEPS[axis]) >= 0)) << axis;
  }
  return found;
}

fn cornerOf(sample: u32, corner: u32) -> u32 { return sample + dot((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u), STEPS); }

fn caseAt(sample: u32) -> u32 {
  var pattern = 0u;
  if (!isMarched(placeOf(sample)) || !isMarched(placeOf(sample) + 1u)) { return pattern; }
  for (var corner = 0u; corner < 8u; corner++) { pattern |= u32(stored(cornerOf(sample, corner)) >= 0) << corner; }
  return pattern;
}

@compute @workgroup_size(64)
fn sampleField(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= ${SAMPLE_WORDS}u) { return; }
  enter(id.z);
  var word = 0u;
  for (var half = 0u; half < 2u; half++) {
    let value = quantised(inWorld(placeOf(min(2u * id.x + half, ${SAMPLES - 1}u))));
    word = insertBits(word, bitcast<u32>(value), 16u * half, 16u);
  }
  samples[id.z * ${SAMPLE_WORDS}u + id.x] = word;
}

@compute @workgroup_size(64)
fn countRows(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= ${ROWS}u) { return; }
  enter(id.z);
  var counts = vec2u(0u);
  for (var sample = id.x * SIDE; sample < (id.x + 1u) * SIDE; sample++) {
    counts += vec2u(countOneBits(crossings(sample)), tables[${COUNTS_AT}u + caseAt(sample)]);
  }
  rows[id.z * ${ROWS}u + id.x] = counts;
}

var<workgroup> sliceTotals: array<vec2u, SIDE>;

@compute @workgroup_size(SIDE)
fn sumRows(@builtin(global_invocation_id) id: vec3u) {
  let first = id.z * ${ROWS}u + id.x * SIDE;
  var total = vec2u(0u);
  for (var row = first; row < first + SIDE; row++) { total += rows[row]; }
  sliceTotals[id.x] = total;
  workgroupBarrier();
  var before = vec2u(0u);
  for (var slice = 0u; slice < id.x; slice++) { before += sliceTotals[slice]; }
  for (var row = first; row < first + SIDE; row++) {
    let counts = rows[row];
    rows[row] = before;
    before += counts;
  }
  if (id.x == SIDE - 1u) { chunks[id.z].vertices = before.x; chunks[id.z].triangles = before.y; }
}

// Until it is placed, a vertex's first word says which edge it is on.
@compute @workgroup_size(64)
fn listVertices(@builtin(global_invocation_id) id: vec3u) {
  enter(id.z);
  if (id.x >= ${ROWS}u || chunk.vertices == 0u) { return; }
  var vertex = rows[id.z * ${ROWS}u + id.x].x;
  for (var sample = id.x * SIDE; sample < (id.x + 1u) * SIDE; sample++) {
    let crossed = crossings(sample);
    owned[id.z * ${SAMPLES}u + sample] = (vertex << 3u) | crossed;
    for (var axis = 0u; axis < 3u; axis++) {
      if (((crossed >> axis) & 1u) == 0u) { continue; }
      output[chunk.start + 3u * vertex] = (sample << 2u) | axis;
      vertex++;
    }
  }
}

fn fallAt(sample: u32) -> vec3f {
  return vec3f(vec3i(stored(sample - STEPS.x), stored(sample - STEPS.y), stored(sample - STEPS.z))
    - vec3i(stored(sample + STEPS.x), stored(sample + STEPS.y), stored(sample + STEPS.z)));
}

@compute @workgroup_size(64)
fn placeVertices(@builtin(global_invocation_id) id: vec3u) {
  enter(id.z);
  if (id.x >= chunk.vertices) { return; }
  let at = chunk.start + 3u * id.x;
  let sample = output[at] >> 2u;
  let axis = output[at] & 3u;
  let along = vec3i(vec3u(axis) == vec3u(0u, 1u, 2u));
  var start = inWorld(placeOf(sample));
  var lower = stored(sample);
  var upper = stored(sample + STEPS[axis]);
  for (var half = (1 << chunk.level) >> 1u; half > 0; half >>= 1u) {
    let middle = quantised(start + half * along);
    if ((middle >= 0) == (lower >= 0)) { lower = middle; start += half * along; } else { upper = middle; }
  }
  let grain = ${float(VERTEX_GRAIN)};
  let t = clamp(round(f32(lower) / f32(lower - upper) / grain) * grain, grain, 1.0 - grain);
  let position = vec3f(start - inWorld(vec3u(${CHUNK_PADDING}u))) + t * vec3f(along);

  var normal = vec3f(0.0);
  if (chunk.level == 0u) { normal = mix(fallAt(sample), fallAt(sample + STEPS[axis]), t); }
  // Across a thin wall, central differences can vanish or point into the rock. The edge's own drop never does.
  if (normal[axis] * f32(lower - upper) <= 0.0) { normal[axis] = 2.0 * f32(lower - upper); }
  normal = normalize(normal);
  for (var part = 0u; part < 3u; part++) {
    output[at + part] = bitcast<u32>(position[part]);
    output[at + 3u * chunk.vertices + part] = bitcast<u32>(normal[part]);
  }
}

@compute @workgroup_size(64)
fn joinVertices(@builtin(global_invocation_id) id: vec3u) {
  enter(id.z);
  if (id.x >= ${ROWS}u || chunk.vertices == 0u) { return; }
  var at = chunk.start + 6u * chunk.vertices + 3u * rows[id.z * ${ROWS}u + id.x].y;
  for (var sample = id.x * SIDE; sample < (id.x + 1u) * SIDE; sample++) {
    let pattern = caseAt(sample);
    for (var corner = 0u; corner < 3u * tables[${COUNTS_AT}u + pattern]; corner++) {
      let triangle = tables[${TRIANGLES_AT}u + ${CASE_STRIDE}u * pattern + corner / 3u];
      let edge = tables[${EDGES_AT}u + ((triangle >> (4u * (corner % 3u))) & 15u)];
      let owner = owned[id.z * ${SAMPLES}u + cornerOf(sample, edge & 7u)];
      output[at] = (owner >> 3u) + countOneBits(owner & ((1u << (edge >> 3u)) - 1u));
      at++;
    }
  }
}
`;

export interface Program {
  readonly code: string;
  readonly tables: Uint32Array<ArrayBuffer>;
  readonly latticeOctaves: number;
  /** Whether the code gives the whole terrain in a box. */
  covers(box: Box): boolean;
}

/** Undefined for a terrain that has no GPU form. */
export function writeProgram({ sampler, offGpu, clamp }: Terrain): Program | undefined {
  const shader = new Shader();
  const density = sampler.writeWgsl(shader);
  if (!density || !offGpu) return undefined;
  const latticed = onLattice(shader.octaves);
  // WGSL has no empty arrays, so each list ends with an entry that is never used.
  const noises = shader.noises
    .map(
      ({ first, count, amplitude, gain, feedback = -1 }) =>
        `Noise(${first}, ${count}, ${[amplitude, gain, feedback].map(float).join(', ')})`,
    )
    .concat('Noise()');
  const code = [
    `const STEPS_PER_UNIT = ${float(STEPS_TO_CLAMP / clamp)};`,
    `const LATTICE_OCTAVES = ${latticed.length}u;`,
    `const ON_LATTICE = array(${[...latticed, 0].map((octave) => `${octave}u`).join(', ')});`,
    `const NOISE_COUNT = ${noises.length}u;`,
    `const NOISES = array(${noises.join(', ')});`,
    `fn expression(p: vec3i) -> f32 { return ${density}; }`,
    ...shader.functions,
    DENSITY_WGSL,
    MARCH_WGSL,
  ].join('\n');
  return {
    code,
    tables: packTables(shader.octaves),
    latticeOctaves: latticed.length,
    covers: (box) => !offGpu.some((excludes) => excludes(box)),
  };
}
