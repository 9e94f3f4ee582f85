import { crossingShare } from '../math/crossing.js';
import { length, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import { withRoom } from '../state/with-room.js';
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

/** The same for all six, by the pattern of a cube's solid corners: a solid corner, an empty one, and so on. */
const CUBE_CASES = Array.from({ length: 256 }, (_, pattern) =>
  Uint8Array.from(
    TETRAHEDRA.flatMap((corners, tetrahedron) => {
      const solidCorners = corners.reduce((bits, corner, n) => bits | (((pattern >> corner) & 1) << n), 0);
      return CASES[tetrahedron][solidCorners].flat();
    }),
  ),
);

/**
 * Meshes as `marchingCubes` does, with the same arguments and guarantees, but cuts each cube into six tetrahedra.
 * No case is ambiguous. It makes about three times the triangles, and has no vector kernel.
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

const sampleAt = ({ nx, ny }: Grid, cube: ReadonlyVec3, corner: number): number =>
  cube[0] + (corner & 1) + nx * (cube[1] + ((corner >> 1) & 1) + ny * (cube[2] + (corner >> 2)));

interface Vertices {
  count: number;
  positions: Float32Array;
  normals: Float32Array;
}

function march(grid: Field) {
  const { field, iso, nx, ny, nz, padding } = grid;
  const offsets = Int32Array.from({ length: 8 }, (_, corner) => sampleAt(grid, [0, 0, 0], corner));
  const vertices: Vertices = { count: 0, positions: new Float32Array(0), normals: new Float32Array(0) };
  let [indices, corners] = [new Uint32Array(0), 0];
  // For the edges that start in two layers of samples: each one's vertex plus 1, or 0.
  const layerEdges = 8 * nx * ny;
  const vertexOnEdge = new Uint32Array(2 * layerEdges);

  for (let z = padding; z < nz - 1 - padding; z++) {
    const nextLayer = ((z + 1) & 1) * layerEdges;
    vertexOnEdge.fill(0, nextLayer, nextLayer + layerEdges);
    for (let y = padding; y < ny - 1 - padding; y++) {
      for (let x = padding; x < nx - 1 - padding; x++) {
        const first = x + nx * (y + ny * z);
        let pattern = 0;
        for (let corner = 0; corner < 8; corner++) pattern |= +(field[first + offsets[corner]] >= iso) << corner;
        if (pattern === 0 || pattern === 0xff) continue;
        const ends = CUBE_CASES[pattern];
        indices = withRoom(indices, corners + ends.length / 2);
        for (let n = 0; n < ends.length; n += 2) {
          const solid = ends[n];
          const empty = ends[n + 1];
          // Every edge climbs along each axis that it moves in, so its lower end and its direction name it.
          const low = solid & empty;
          const edge = ((z + (low >> 2)) & 1) * layerEdges + 8 * (x + nx * y + offsets[low & 3]) + (solid ^ empty);
          vertexOnEdge[edge] ||= addVertex(vertices, grid, [x, y, z], solid, empty);
          indices[corners++] = vertexOnEdge[edge] - 1;
        }
      }
    }
  }
  const filled = (values: Float32Array) => values.subarray(0, 3 * vertices.count);
  return {
    positions: filled(vertices.positions),
    normals: filled(vertices.normals),
    indices: indices.subarray(0, corners),
  };
}

const [along, downhill]: Vec3[] = [
  [0, 0, 0],
  [0, 0, 0],
];

/** Adds the vertex between two corners of a cube, and gives how many there now are. */
function addVertex(vertices: Vertices, grid: Field, cube: Vec3, solid: number, empty: number): number {
  const { field, iso, padding, atMidpoints } = grid;
  const solidAt = sampleAt(grid, cube, solid);
  const emptyAt = sampleAt(grid, cube, empty);
  const at = 3 * vertices.count;
  const positions = (vertices.positions = withRoom(vertices.positions, at + 3));
  const normals = (vertices.normals = withRoom(vertices.normals, at + 3));
  const share = atMidpoints ? 0.5 : crossingShare(field[solidAt], field[emptyAt], iso, VERTEX_GRAIN);
  for (let axis = 0; axis < 3; axis++) {
    const from = cube[axis] + ((solid >> axis) & 1);
    const to = cube[axis] + ((empty >> axis) & 1);
    along[axis] = to - from;
    downhill[axis] = (share - 1) * slopeAt(grid, solidAt, axis, from) - share * slopeAt(grid, emptyAt, axis, to);
    positions[at + axis] = from - padding + share * along[axis];
  }
  // Where the slope vanishes or is infinite, only the edge's direction is known.
  const steepness = length(downhill);
  const normal = steepness > 0 && steepness < Infinity ? downhill : along;
  const size = length(normal);
  for (let axis = 0; axis < 3; axis++) normals[at + axis] = normal[axis] / size;
  return ++vertices.count;
}

/** A central difference at a sample, whose coordinate along the axis is `place`; or a one-sided one at the border. */
function slopeAt({ field, nx, ny, nz }: Field, at: number, axis: number, place: number): number {
  const stride = axis === 0 ? 1 : axis === 1 ? nx : nx * ny;
  const back = +(place > 0);
  const on = +(place < (axis === 0 ? nx : axis === 1 ? ny : nz) - 1);
  return (field[at + on * stride] - field[at - back * stride]) / (back + on);
}
