// Readies a chunk for drawing. Triangles are cut where materials meet, so that each has one material, and a border
// follows its true line and not the lattice.
import { withRoom } from '../state/with-room.js';
import { CHUNK_CELLS } from '../terrain/grid.js';
import { creasesOf } from './creases.js';
import { indexTypeFor } from './cubes/surface.js';
import type { ChunkMesh, DrawnMesh } from './mesh.js';

/** Given the two ends of each edge that a border crosses, it gives the share of the way along each where it does. */
export type FindCrossings = (ends: Int32Array) => Float32Array;

const halfway: FindCrossings = (ends) => new Float32Array(ends.length / 2).fill(0.5);

/** A triangle's edges run from each corner to the next. */
const NEXT = [1, 2, 0];

/** Grown as needed, and valid until the next mesh. */
const scratch = {
  mixed: new Int32Array(0),
  ends: new Int32Array(0),
  next: new Int32Array(0),
  first: new Int32Array(0),
};

/** Numbers the edges whose ends differ in material. `mixed` has four numbers a triangle: its first corner, and its edges or -1. */
function findMixedTriangles(indices: ChunkMesh['indices'], materials: Uint16Array) {
  const mixed = (scratch.mixed = withRoom(scratch.mixed, 2 * indices.length));
  const ends = (scratch.ends = withRoom(scratch.ends, 2 * indices.length));
  // The edges from each vertex to higher ones, as linked lists.
  const next = (scratch.next = withRoom(scratch.next, indices.length));
  const first = (scratch.first = withRoom(scratch.first, materials.length)).fill(-1, 0, materials.length);
  let length = 0;
  let edges = 0;
  let junctions = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const a = materials[indices[at]];
    const b = materials[indices[at + 1]];
    const c = materials[indices[at + 2]];
    if (a === b && a === c) continue;
    if (a !== b && b !== c && c !== a) junctions++;
    mixed[length++] = at;
    for (let corner = 0; corner < 3; corner++) {
      const low = Math.min(indices[at + corner], indices[at + NEXT[corner]]);
      const high = Math.max(indices[at + corner], indices[at + NEXT[corner]]);
      let edge = -1;
      if (materials[low] !== materials[high]) {
        for (edge = first[low]; edge >= 0 && ends[2 * edge + 1] !== high;) edge = next[edge];
        if (edge < 0) {
          next[(edge = edges++)] = first[low];
          first[low] = edge;
          ends[2 * edge] = low;
          ends[2 * edge + 1] = high;
        }
      }
      mixed[length++] = edge;
    }
  }
  return { ends: ends.subarray(0, 2 * edges), mixed: mixed.subarray(0, length), junctions };
}

/** Those of a mesh, and after them room for the cuts. */
interface Vertices {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly creases: Float32Array;
  readonly materials: Float32Array;
}

function grown(values: ArrayLike<number>, length: number): Float32Array {
  const longer = new Float32Array(length);
  longer.set(values);
  return longer;
}

/** Each crossing gets two vertices in one place, with the materials of its edge's ends. */
function addCuts(
  { positions, normals, creases, materials }: Vertices,
  firstCut: number,
  ends: Int32Array,
  shares: Float32Array,
): void {
  for (let edge = 0, cut = firstCut; edge < shares.length; edge++, cut += 2) {
    const from = ends[2 * edge];
    const to = ends[2 * edge + 1];
    const share = shares[edge];
    for (let at = 3 * cut, a = 3 * from, b = 3 * to; at < 3 * cut + 3; at++, a++, b++) {
      positions[at] = positions[at + 3] = positions[a] + share * (positions[b] - positions[a]);
      normals[at] = normals[at + 3] = normals[a] + share * (normals[b] - normals[a]);
    }
    creases[cut] = creases[cut + 1] = creases[from] + share * (creases[to] - creases[from]);
    materials[cut] = materials[from];
    materials[cut + 1] = materials[to];
  }
}

function copyVertex({ positions, normals, creases, materials }: Vertices, from: number, to: number, material: number) {
  for (let axis = 0; axis < 3; axis++) {
    positions[3 * to + axis] = positions[3 * from + axis];
    normals[3 * to + axis] = normals[3 * from + axis];
  }
  creases[to] = creases[from];
  materials[to] = material;
}

/** Gives where the next triangle goes. */
function setTriangle(indices: DrawnMesh['indices'], at: number, a: number, b: number, c: number): number {
  indices[at] = a;
  indices[at + 1] = b;
  indices[at + 2] = c;
  return at + 3;
}

const sideOf = (place: number, span: number): number => (place === 0 ? 1 : place === span ? 2 : 0);

/** A bit for each face of the chunk that a vertex lies in. */
const facesOf = (positions: Float32Array, vertex: number, span: number): number =>
  sideOf(positions[3 * vertex], span) |
  (sideOf(positions[3 * vertex + 1], span) << 2) |
  (sideOf(positions[3 * vertex + 2], span) << 4);

function cutTriangles(
  mesh: ChunkMesh,
  vertices: Vertices,
  { ends, mixed, junctions }: ReturnType<typeof findMixedTriangles>,
) {
  const { positions } = mesh;
  const firstCut = (positions.length / 3) | 0;
  const span = CHUNK_CELLS << mesh.lod;
  // With room for a sliver on each crossed edge.
  const addedTriangles = mixed.length / 2 + junctions + ends.length / 2;
  const indices = new (indexTypeFor(vertices.materials.length))(mesh.indices.length + 3 * addedTriangles);
  indices.set(mesh.indices);
  let length = mesh.indices.length;
  for (let n = 0, junction = firstCut + ends.length; n < mixed.length; n += 4) {
    const at = mixed[n];
    // Turned so that both edges at `a` are crossed.
    const turn = mixed[n + 1] < 0 ? 2 : mixed[n + 3] < 0 ? 1 : 0;
    const second = NEXT[turn];
    const third = NEXT[second];
    const a = indices[at + turn];
    const b = indices[at + second];
    const c = indices[at + third];
    // The cuts on the sides of the edges' first and second corners. An edge's lower vertex has its first cut.
    const ab = firstCut + 2 * mixed[n + 1 + turn] + Number(a > b);
    const ba = firstCut + 2 * mixed[n + 1 + turn] + Number(a < b);
    const ca = firstCut + 2 * mixed[n + 1 + third] + Number(c > a);
    const ac = firstCut + 2 * mixed[n + 1 + third] + Number(c < a);
    const bc = firstCut + 2 * mixed[n + 1 + second] + Number(b > c);
    const isJunction = mixed[n + 1 + second] >= 0;
    setTriangle(indices, at, a, ab, ac);
    if (isJunction) {
      length = setTriangle(indices, length, b, bc, ba);
      length = setTriangle(indices, length, c, ca, b > c ? bc - 1 : bc + 1);
      // Three materials meet. The triangle between the cuts goes to one of them.
      copyVertex(vertices, bc, junction, vertices.materials[a]);
      length = setTriangle(indices, length, ab, junction++, ac);
    } else {
      length = setTriangle(indices, length, b, c, ca);
      length = setTriangle(indices, length, b, ca, ba);
    }
    // The next chunk may not cut an edge that it shares at just this point. A sliver closes the pinholes of that T-junction.
    const ofA = facesOf(positions, a, span);
    if (ofA === 0 && !isJunction) continue;
    const ofB = facesOf(positions, b, span);
    const ofC = facesOf(positions, c, span);
    if (ofA & ofB) length = setTriangle(indices, length, a, b, ab);
    if (isJunction && ofB & ofC) length = setTriangle(indices, length, b, c, bc);
    if (ofC & ofA) length = setTriangle(indices, length, c, a, ca);
  }
  return indices.subarray(0, length);
}

export function meshForDrawing(mesh: ChunkMesh, findCrossings = halfway): DrawnMesh {
  const plain = { positions: mesh.positions, normals: mesh.normals, indices: mesh.indices, creases: creasesOf(mesh) };
  if (!mesh.materials) return plain;
  const crossed = findMixedTriangles(mesh.indices, mesh.materials);
  if (crossed.mixed.length === 0) return { ...plain, materials: new Float32Array(mesh.materials) };

  const count = mesh.materials.length + crossed.ends.length + crossed.junctions;
  const vertices = {
    positions: grown(plain.positions, 3 * count),
    normals: grown(plain.normals, 3 * count),
    creases: grown(plain.creases, count),
    materials: grown(mesh.materials, count),
  };
  addCuts(vertices, mesh.materials.length, crossed.ends, findCrossings(crossed.ends));
  return { ...vertices, indices: cutTriangles(mesh, vertices, crossed) };
}
