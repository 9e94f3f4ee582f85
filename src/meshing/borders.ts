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

export function meshForDrawing(mesh: ChunkMesh, findCrossings = halfway): DrawnMesh {
  const plain = { positions: mesh.positions, normals: mesh.normals, indices: mesh.indices, creases: creasesOf(mesh) };
  if (!mesh.materials) return plain;
  const { ends, mixed, junctions } = findMixedTriangles(mesh.indices, mesh.materials);
  if (mixed.length === 0) return { ...plain, materials: new Float32Array(mesh.materials) };

  const firstCut = mesh.materials.length;
  const count = firstCut + ends.length + junctions;
  const grown = (values: ArrayLike<number>, parts: number) => {
    const longer = new Float32Array(parts * count);
    longer.set(values);
    return longer;
  };
  const [positions, normals] = [grown(plain.positions, 3), grown(plain.normals, 3)];
  const [creases, materials] = [grown(plain.creases, 1), grown(mesh.materials, 1)];
  let vertexCount = firstCut;
  function addBetween(from: number, to: number, share: number, material: number): number {
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * vertexCount + axis] =
        positions[3 * from + axis] + share * (positions[3 * to + axis] - positions[3 * from + axis]);
      normals[3 * vertexCount + axis] =
        normals[3 * from + axis] + share * (normals[3 * to + axis] - normals[3 * from + axis]);
    }
    creases[vertexCount] = creases[from] + share * (creases[to] - creases[from]);
    materials[vertexCount] = material;
    return vertexCount++;
  }

  // Each crossing gets two vertices in one place, with the materials of its edge's ends.
  const shares = findCrossings(ends);
  for (let at = 0; at < ends.length; at++)
    addBetween(ends[at & ~1], ends[at | 1], shares[at >> 1], materials[ends[at]]);
  const cutBeside = (edge: number, end: number) => firstCut + 2 * edge + (ends[2 * edge] === end ? 0 : 1);

  // With room for a sliver on each crossed edge.
  const addedTriangles = mixed.length / 2 + junctions + ends.length / 2;
  const indices = new (indexTypeFor(count))(mesh.indices.length + 3 * addedTriangles);
  indices.set(mesh.indices);
  let length = mesh.indices.length;
  function setTriangle(at: number, a: number, b: number, c: number): void {
    indices[at] = a;
    indices[at + 1] = b;
    indices[at + 2] = c;
  }
  const addTriangle = (a: number, b: number, c: number) => setTriangle((length += 3) - 3, a, b, c);

  const span = CHUNK_CELLS << mesh.lod;
  function liesInFace(from: number, to: number): boolean {
    for (let axis = 0; axis < 3; axis++) {
      const place = positions[3 * from + axis];
      if ((place === 0 || place === span) && place === positions[3 * to + axis]) return true;
    }
    return false;
  }

  for (let n = 0; n < mixed.length; n += 4) {
    const at = mixed[n];
    // Turned so that both edges at `a` are crossed.
    const turn = mixed[n + 1] < 0 ? 2 : mixed[n + 3] < 0 ? 1 : 0;
    const a = indices[at + turn];
    const b = indices[at + NEXT[turn]];
    const c = indices[at + NEXT[NEXT[turn]]];
    const ab = mixed[n + 1 + turn];
    const bc = mixed[n + 1 + NEXT[turn]];
    const ca = mixed[n + 1 + NEXT[NEXT[turn]]];
    setTriangle(at, a, cutBeside(ab, a), cutBeside(ca, a));
    if (bc < 0) {
      addTriangle(b, c, cutBeside(ca, c));
      addTriangle(b, cutBeside(ca, c), cutBeside(ab, b));
    } else {
      addTriangle(b, cutBeside(bc, b), cutBeside(ab, b));
      addTriangle(c, cutBeside(ca, c), cutBeside(bc, c));
      // Three materials meet. The triangle between the cuts goes to one of them.
      addTriangle(cutBeside(ab, a), addBetween(cutBeside(bc, b), cutBeside(bc, b), 0, materials[a]), cutBeside(ca, a));
    }
    // The next chunk may not cut an edge that it shares at just this point. A sliver closes the pinholes of that T-junction.
    if (liesInFace(a, b)) addTriangle(a, b, cutBeside(ab, a));
    if (bc >= 0 && liesInFace(b, c)) addTriangle(b, c, cutBeside(bc, b));
    if (liesInFace(c, a)) addTriangle(c, a, cutBeside(ca, c));
  }
  return { positions, normals, creases, materials, indices: indices.subarray(0, length) };
}
