import type { Vec3 } from '../math/vector.js';
import type { Mesh } from './marching-cubes.js';

export interface ChunkMesh extends Mesh {
  /** Positions are in metres from here. */
  readonly origin: Vec3;
  /** Samples are 2 to this power metres apart. */
  readonly lod: number;
  /** Each vertex's place in `MATERIALS`; absent where all is natural rock. */
  readonly materials?: Uint8Array;
  /** From `creasesOf`, if a worker has worked them out for the display. */
  readonly creases?: Float32Array;
}

/** Chunks' vertices lie on multiples of this many metres, so that single precision holds them from any chunk's origin. */
export const VERTEX_GRAIN = 1 / 2048;

/** For 0 to 4,096. From 4,096 up, single precision itself has that grain. */
export const snap = (metres: number): number => Math.fround(Math.fround(metres) + 4096) - 4096;

export function assembleMesh(
  origin: Vec3,
  lod: number,
  { positions, normals, materials }: { positions: Float32Array; normals: Float32Array; materials: Uint8Array },
  triangles: ArrayLike<number>,
): ChunkMesh {
  const indices = materials.length <= 0xffff ? new Uint16Array(triangles) : new Uint32Array(triangles);
  return { origin, lod, positions, normals, indices, ...(materials.some(Boolean) && { materials }) };
}

/** One mesh of several that share an origin. */
export function joinMeshes(meshes: readonly ChunkMesh[]): ChunkMesh | undefined {
  if (meshes.length <= 1) return meshes[0];
  const total = (count: (mesh: ChunkMesh) => number) => meshes.reduce((sum, mesh) => sum + count(mesh), 0);
  const floats = total(({ positions }) => positions.length);
  const joined = {
    positions: new Float32Array(floats),
    normals: new Float32Array(floats),
    materials: new Uint8Array(floats / 3),
  };
  const triangles = new Uint32Array(total(({ indices }) => indices.length));
  let [vertices, corners] = [0, 0];
  for (const { positions, normals, materials, indices } of meshes) {
    joined.positions.set(positions, 3 * vertices);
    joined.normals.set(normals, 3 * vertices);
    if (materials) joined.materials.set(materials, vertices);
    for (let n = 0; n < indices.length; n++) triangles[corners++] = indices[n] + vertices;
    vertices += positions.length / 3;
  }
  return assembleMesh(meshes[0].origin, meshes[0].lod, joined, triangles);
}
