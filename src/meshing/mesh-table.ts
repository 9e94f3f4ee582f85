import type { ChunkMesh } from './chunk-mesh.js';

/** Whatever draws meshes. One is uploaded hidden, shown when its neighbours are ready too, and released once. */
export interface MeshDisplay {
  upload(handle: number, mesh: ChunkMesh): void;
  show(handle: number): void;
  release(handle: number): void;
}

/** The handle of a chunk that has no surface. */
export const NO_MESH = 0;

const bytesOf = ({ positions, normals, indices }: ChunkMesh): number =>
  positions.byteLength + normals.byteLength + indices.byteLength;

/** The one owner of chunk meshes. Everything else holds a handle. */
export class MeshTable {
  display: MeshDisplay | undefined;
  /** Of the meshes on show. */
  triangles = 0;
  bytes = 0;
  private readonly meshes = new Map<number, ChunkMesh>();
  private readonly onShow = new Set<number>();
  private lastHandle = NO_MESH;

  get(handle: number): ChunkMesh | undefined {
    return this.meshes.get(handle);
  }

  /** In order of position. */
  shown(): ChunkMesh[] {
    const meshes = [...this.onShow].map((handle) => this.meshes.get(handle)!);
    return meshes.sort(({ origin: a }, { origin: b }) => a[2] - b[2] || a[1] - b[1] || a[0] - b[0]);
  }

  add(mesh: ChunkMesh | undefined): number {
    if (!mesh) return NO_MESH;
    this.meshes.set(++this.lastHandle, mesh);
    this.bytes += bytesOf(mesh);
    this.display?.upload(this.lastHandle, mesh);
    return this.lastHandle;
  }

  show(handle: number): void {
    const mesh = this.meshes.get(handle);
    if (!mesh) return;
    this.onShow.add(handle);
    this.triangles += mesh.indices.length / 3;
    this.display?.show(handle);
  }

  release(handle: number): void {
    const mesh = this.meshes.get(handle);
    if (!mesh) return;
    if (this.onShow.delete(handle)) this.triangles -= mesh.indices.length / 3;
    this.meshes.delete(handle);
    this.bytes -= bytesOf(mesh);
    this.display?.release(handle);
  }
}
