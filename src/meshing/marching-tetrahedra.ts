import { crossingShare } from '../math/crossing.js';
import { perAxis, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import { caseTriangles, defineCell } from './case-tables.js';
import { applyOptions } from './cubes/finish.js';
import { readGrid, type CubeSamples, type Grid, type MarchingCubesOptions } from './cubes/input.js';
import { readField } from './cubes/samples.js';
import { allocateMesh, type Mesh } from './cubes/surface.js';
import { VERTEX_GRAIN } from './mesh.js';

type Field = Grid & { readonly field: Float32Array };

const TETRAHEDRON = defineCell([
  [0, 2, 1],
  [0, 1, 3],
  [0, 3, 2],
  [1, 2, 3],
]);

/**
 * Six right-handed tetrahedra round a cube's long diagonal; corner x + 2y + 4z is at (x, y, z).
 * They cut opposite faces along the same diagonal, so neighbouring cubes agree.
 */
const TETRAHEDRA = [1, 3, 2, 6, 4, 5].map((corner, n, ring) => [0, corner, ring[(n + 1) % ring.length], 7]);

/** For each tetrahedron and pattern of its solid corners, three edges a triangle, each as its solid corner and its empty one. */
const CASES = TETRAHEDRA.map((corners) =>
  Array.from({ length: 16 }, (_, solidCorners) =>
    caseTriangles(TETRAHEDRON, solidCorners).map((edge) => {
      const [from, to] = TETRAHEDRON.edges[edge];
      return (solidCorners >> from) & 1 ? [corners[from], corners[to]] : [corners[to], corners[from]];
    }),
  ),
);

/**
 * Meshes as `marchingCubes` does, with the same arguments and guarantees, but cuts each cube into six tetrahedra.
 * No case is ambiguous. It makes about three times the triangles, and is written for clarity rather than speed.
 */
export function marchingTetrahedra(samples: CubeSamples, size: ReadonlyVec3, options: MarchingCubesOptions = {}): Mesh {
  return applyOptions(readGrid('marchingTetrahedra', samples, size, options), (grid, into) => {
    const { positions, normals, indices } = march({ ...grid, field: readField(grid) });
    const mesh = allocateMesh(positions.length / 3, indices.length, into);
    mesh.positions.set(positions);
    mesh.normals.set(normals);
    mesh.indices.set(indices);
    return mesh;
  });
}

function march(grid: Field) {
  const { field, iso, nx, ny, nz, padding } = grid;
  const offsets = Array.from(
    { length: 8 },
    (_, corner) => (corner & 1) + nx * (((corner >> 1) & 1) + ny * (corner >> 2)),
  );
  const mesh = { positions: [] as number[], normals: [] as number[], indices: [] as number[] };
  const vertexOnEdge = new Map<number, number>();

  function addTriangles(first: number, edges: readonly (readonly number[])[]): void {
    for (const [solid, empty] of edges) {
      // Every edge climbs along each axis that it moves in, so its lower end and its direction name it.
      const edge = 8 * (first + offsets[solid & empty]) + (solid ^ empty);
      if (!vertexOnEdge.has(edge)) {
        vertexOnEdge.set(edge, mesh.positions.length / 3);
        const { position, normal } = vertexBetween(grid, first + offsets[solid], first + offsets[empty]);
        mesh.positions.push(...position);
        mesh.normals.push(...normal);
      }
      mesh.indices.push(vertexOnEdge.get(edge)!);
    }
  }

  for (let z = padding; z < nz - 1 - padding; z++) {
    for (let y = padding; y < ny - 1 - padding; y++) {
      for (let x = padding; x < nx - 1 - padding; x++) {
        const first = x + nx * (y + ny * z);
        let pattern = 0;
        for (let corner = 0; corner < 8; corner++) pattern |= +(field[first + offsets[corner]] >= iso) << corner;
        if (pattern === 0 || pattern === 0xff) continue;
        TETRAHEDRA.forEach((corners, tetrahedron) => {
          const solidCorners = corners.reduce((bits, corner, n) => bits | (((pattern >> corner) & 1) << n), 0);
          addTriangles(first, CASES[tetrahedron][solidCorners]);
        });
      }
    }
  }
  return mesh;
}

function vertexBetween(grid: Field, solid: number, empty: number): { position: Vec3; normal: Vec3 } {
  const { field, iso, padding, atMidpoints } = grid;
  const share = atMidpoints ? 0.5 : crossingShare(field[solid], field[empty], iso, VERTEX_GRAIN);
  const [from, to] = [placeOf(grid, solid), placeOf(grid, empty)];
  const along = perAxis((axis) => to[axis] - from[axis]);
  const downhill = perAxis((axis) => (share - 1) * slopeAt(grid, solid, axis) - share * slopeAt(grid, empty, axis));
  return {
    position: perAxis((axis) => from[axis] - padding + share * along[axis]),
    // Where the slope vanishes or is infinite, only the edge's direction is known.
    normal: unit(downhill) ?? unit(along)!,
  };
}

const placeOf = ({ nx, ny }: Grid, at: number): Vec3 => [at % nx, Math.floor(at / nx) % ny, Math.floor(at / (nx * ny))];

/** A central difference, or a one-sided one at the grid's border. */
function slopeAt({ field, nx, ny, nz }: Field, at: number, axis: number): number {
  const stride = [1, nx, nx * ny][axis];
  const side = [nx, ny, nz][axis];
  const place = Math.floor(at / stride) % side;
  const [back, on] = [+(place > 0), +(place < side - 1)];
  return (field[at + on * stride] - field[at - back * stride]) / (back + on);
}

function unit([x, y, z]: ReadonlyVec3): Vec3 | undefined {
  const length = Math.sqrt(x * x + y * y + z * z);
  return length > 0 && length < Infinity ? [x / length, y / length, z / length] : undefined;
}
