import type { Vec3 } from '../math/vector.js';
import { allocateMesh, indexTypeFor, type Mesh } from './cubes/surface.js';

export interface ChunkMesh extends Mesh {
  /** Positions are in metres from here. */
  readonly origin: Vec3;
  /** Samples are 2 to this power metres apart. */
  readonly lod: number;
  /** Each vertex's place in `sim.materials`; absent where all is plain rock. */
  readonly materials?: Uint16Array;
  /** What edits have stored at each vertex, as src/materials/stored.ts says; absent where they have stored nothing. */
  readonly stored?: Uint16Array;
  /** For the display, if a worker has worked it out. The display takes it away. */
  drawn?: DrawnMesh;
}

export interface DrawnMesh extends Mesh {
  readonly creases: Float32Array;
  /** By vertex, and the same at all three corners of a triangle; absent where all is plain rock. */
  readonly materials?: Float32Array;
}

/** Chunks' vertices lie on multiples of this many metres, so that single precision holds them from any chunk's origin. */
export const VERTEX_GRAIN = 1 / 2048;

/** For 0 to 4,096. From 4,096 up, single precision itself has that grain. */
export const snap = (metres: number): number => Math.fround(Math.fround(metres) + 4096) - 4096;

/** A loop, since `some` is far slower on typed arrays. */
export function isPainted(materials: Uint16Array): boolean {
  for (let vertex = 0; vertex < materials.length; vertex++) if (materials[vertex] !== 0) return true;
  return false;
}

export function assembleMesh(
  origin: Vec3,
  lod: number,
  { positions, normals, materials }: { positions: Float32Array; normals: Float32Array; materials: Uint16Array },
  triangles: ArrayLike<number>,
): ChunkMesh {
  const indices = new (indexTypeFor(materials.length))(triangles);
  return { origin, lod, positions, normals, indices, ...(isPainted(materials) && { materials }) };
}

/** One mesh of several that share an origin. */
export function joinMeshes(meshes: readonly ChunkMesh[]): ChunkMesh | undefined {
  if (meshes.length <= 1) return meshes[0];
  const total = (count: (mesh: ChunkMesh) => number) => meshes.reduce((sum, mesh) => sum + count(mesh), 0);
  const vertexCount = total(({ positions }) => positions.length / 3);
  const joined = allocateMesh(
    vertexCount,
    total(({ indices }) => indices.length),
    undefined,
  );
  const painted = meshes.some(({ materials }) => materials) ? new Uint16Array(vertexCount) : undefined;
  let [vertices, corners] = [0, 0];
  for (const { positions, normals, materials, indices } of meshes) {
    joined.positions.set(positions, 3 * vertices);
    joined.normals.set(normals, 3 * vertices);
    if (materials) painted!.set(materials, vertices);
    joined.indices.set(indices, corners);
    if (vertices > 0) shiftIndices(joined.indices.subarray(corners, corners + indices.length), vertices);
    vertices += positions.length / 3;
    corners += indices.length;
  }
  return { origin: meshes[0].origin, lod: meshes[0].lod, ...joined, ...(painted && { materials: painted }) };
}

function shiftIndices(indices: Mesh['indices'], by: number): void {
  for (let corner = 0; corner < indices.length; corner++) indices[corner] += by;
}
