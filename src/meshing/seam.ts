// Joins a chunk to one a level finer with transition cells. A cell has the nine fine samples on one side and their
// four corners on the other, and its 512 cases come from the same rule as a cube's. Both levels put a crossing in the
// same place, so the cells need no thickness: they lie in the shared face, and use the two meshes' own vertices. A
// chunk's mesh therefore never depends on its neighbours, and a seam needs no sampling.
import type { Voxels } from '../edits/brush.js';
import { perAxis, type Vec3 } from '../math/vector.js';
import { memoize } from '../state/memoize.js';
import { cellsOrigin, CHUNK_CELLS, CHUNK_PADDING, CHUNK_SAMPLES, levelOf } from '../terrain/grid.js';
import { caseTriangles, defineCell } from './case-tables.js';
import { assembleMesh, type ChunkMesh } from './mesh.js';

/** Corners 0 to 8 are fine, at u + 3v. Corners 9 to 12 are the coarse side's copies of these. */
const COARSE_CORNERS = [0, 2, 6, 8];
const FINE_CORNERS = 9;

const transitionCell = defineCell([
  ...[0, 1, 3, 4].map((first) => [first, first + 3, first + 4, first + 1]),
  [9, 10, 12, 11],
  [0, 1, 2, 10, 9],
  [2, 5, 8, 12, 10],
  [8, 7, 6, 11, 12],
  [6, 3, 0, 9, 11],
]);

/** For each edge: its side, its lower end in fine cells, and whether it runs along v. */
const EDGES = transitionCell.edges.map((corners) => {
  const [lower, upper] = corners.map((corner) => COARSE_CORNERS[corner - FINE_CORNERS] ?? corner).sort((a, b) => a - b);
  return {
    isCoarse: corners[0] >= FINE_CORNERS,
    u: lower % 3,
    v: Math.floor(lower / 3),
    alongV: Number(upper - lower >= 3),
  };
});

const ALL_SOLID = (1 << FINE_CORNERS) - 1;

/** Three edges a triangle, for a bit for each solid fine corner. */
export const transitionCase = memoize(
  ALL_SOLID + 1,
  (solid: number) => solid,
  (solid) => {
    const copies = COARSE_CORNERS.reduce((bits, corner, n) => bits | (((solid >> corner) & 1) << n), 0);
    return caseTriangles(transitionCell, solid | (copies << FINE_CORNERS));
  },
);

export interface MeshedChunk {
  readonly block: Voxels;
  readonly mesh: ChunkMesh | undefined;
}

const edgeKey = (u: number, v: number, alongV: number): number => 2 * (u + (CHUNK_CELLS + 1) * v) + alongV;

/** A mesh's vertices in the plane `offset` metres from its origin along `axes[2]`, by the edge that each is on. */
function verticesInPlane(
  mesh: ChunkMesh | undefined,
  [axisU, axisV, axisW]: Vec3,
  offset: number,
): Map<number, number> {
  const found = new Map<number, number>();
  if (!mesh) return found;
  const { positions, lod } = mesh;
  for (let at = 0; at < positions.length; at += 3) {
    if (positions[at + axisW] !== offset) continue;
    const v = positions[at + axisV];
    found.set(edgeKey(positions[at + axisU] >> lod, v >> lod, Number(v !== (v | 0))), at / 3);
  }
  return found;
}

/** The triangles between two touching chunks, from the coarse one's origin. None unless they share part of a face. */
export function buildSeam(coarse: MeshedChunk, fine: MeshedChunk): ChunkMesh | undefined {
  const { samples, grid } = fine.block;
  if (!fine.mesh || typeof samples === 'number') return undefined;
  const origin = cellsOrigin(coarse.block.grid);
  const fineSize = CHUNK_CELLS * grid.stride;
  const shift = perAxis((axis) => fine.mesh!.origin[axis] - origin[axis]);
  const outside = [0, 1, 2].filter((axis) => shift[axis] < 0 || shift[axis] >= 2 * fineSize);
  if (outside.length !== 1) return undefined;

  // u, v and the way from fine to coarse are right-handed.
  const [axisW] = outside;
  const isFineBelow = shift[axisW] < 0;
  const axes: Vec3 = isFineBelow
    ? [(axisW + 1) % 3, (axisW + 2) % 3, axisW]
    : [(axisW + 2) % 3, (axisW + 1) % 3, axisW];
  const fineVertices = verticesInPlane(fine.mesh, axes, isFineBelow ? fineSize : 0);
  if (fineVertices.size === 0) return undefined;
  const coarseVertices = verticesInPlane(coarse.mesh, axes, isFineBelow ? 0 : 2 * fineSize);
  const [stepU, stepV, stepW] = axes.map((axis) => [1, CHUNK_SAMPLES, CHUNK_SAMPLES * CHUNK_SAMPLES][axis]);
  const firstSample = CHUNK_PADDING * (stepU + stepV + stepW) + (isFineBelow ? CHUNK_CELLS * stepW : 0);
  const [firstU, firstV] = axes.map((axis) => shift[axis] / grid.stride);

  const positions: number[] = [];
  const normals: number[] = [];
  const materials: number[] = [];
  const triangles: number[] = [];
  const copies = new Map<number, number>();
  const vertexOn = (edge: number, u: number, v: number): number => {
    const { isCoarse, alongV, u: du, v: dv } = EDGES[edge];
    const key = isCoarse
      ? edgeKey((firstU + u + du) >> 1, (firstV + v + dv) >> 1, alongV)
      : edgeKey(u + du, v + dv, alongV);
    const source = (isCoarse ? coarse : fine).mesh!;
    const vertex = (isCoarse ? coarseVertices : fineVertices).get(key);
    // Only where the GPU and the CPU round a sample to different sides, which leaves a gap too thin to see.
    if (vertex === undefined) return -1;
    const name = isCoarse ? ~key : key;
    if (!copies.has(name)) {
      copies.set(name, materials.push(source.materials?.[vertex] ?? 0) - 1);
      for (let axis = 0; axis < 3; axis++) {
        positions.push(source.positions[3 * vertex + axis] + (isCoarse ? 0 : shift[axis]));
        normals.push(source.normals[3 * vertex + axis]);
      }
    }
    return copies.get(name)!;
  };
  const coincide = (a: number, b: number) =>
    positions[3 * a + axes[0]] === positions[3 * b + axes[0]] &&
    positions[3 * a + axes[1]] === positions[3 * b + axes[1]];

  for (let v = 0; v < CHUNK_CELLS; v += 2) {
    for (let u = 0; u < CHUNK_CELLS; u += 2) {
      let solid = 0;
      for (let row = 0, at = firstSample + u * stepU + v * stepV; row < 3; row++, at += stepV) {
        for (let n = 0; n < 3; n++) if (samples[at + n * stepU] >= 0) solid |= 1 << (3 * row + n);
      }
      if (solid === 0 || solid === ALL_SOLID) continue;
      const edges = transitionCase(solid);
      for (let n = 0; n < edges.length; n += 3) {
        const [a, b, c] = [vertexOn(edges[n], u, v), vertexOn(edges[n + 1], u, v), vertexOn(edges[n + 2], u, v)];
        if (Math.min(a, b, c) >= 0 && !coincide(a, b) && !coincide(b, c) && !coincide(c, a)) triangles.push(a, b, c);
      }
    }
  }
  if (triangles.length === 0) return undefined;
  const vertices = {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    materials: new Uint16Array(materials),
  };
  return assembleMesh(origin, levelOf(coarse.block.grid), vertices, triangles);
}
