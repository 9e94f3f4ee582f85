import type { ChunkMesh } from './mesh.js';

/**
 * Whatever draws meshes. One is uploaded hidden, shown when its neighbours are ready too, and released once.
 * `fades` marks a change of detail, which may be softened; an edit's change is meant to be seen at once.
 */
export interface MeshDisplay {
  /** Whether it would rather wait for meshes of fewer triangles. */
  readonly wantsSimplified?: boolean;
  upload(handle: number, mesh: ChunkMesh): void;
  show(handle: number, fades: boolean): void;
  /** A mesh on show cannot be seen for now, or can again. */
  conceal?(handle: number, isConcealed: boolean): void;
  release(handle: number, fades: boolean): void;
}

/** The handle of a chunk that has no surface. */
const NO_MESH = 0;

const bytesOf = ({ positions, normals, indices }: ChunkMesh): number =>
  positions.byteLength + normals.byteLength + indices.byteLength;

/** The one owner of chunk meshes. Everything else holds a handle. */
export class MeshTable {
  display: MeshDisplay | undefined;
  /** Of the meshes on show, concealed or not. */
  triangles = 0;
  bytes = 0;
  private readonly meshes = new Map<number, ChunkMesh>();
  private readonly onShow = new Set<number>();
  private readonly concealed = new Set<number>();
  private lastHandle = NO_MESH;

  /** Meshes on show and not concealed: the draw calls if all were in the frustum. */
  get drawn(): number {
    return this.onShow.size - this.concealed.size;
  }

  /** Takes every mesh from the old display, and gives it to the new. */
  setDisplay(display: MeshDisplay | undefined): void {
    for (const handle of this.meshes.keys()) this.display?.release(handle, false);
    this.display = display;
    for (const [handle, mesh] of this.meshes) display?.upload(handle, mesh);
    for (const handle of this.onShow) display?.show(handle, false);
    for (const handle of this.concealed) display?.conceal?.(handle, true);
  }

  get(handle: number): ChunkMesh | undefined {
    return this.meshes.get(handle);
  }

  add(mesh: ChunkMesh | undefined): number {
    if (!mesh) return NO_MESH;
    this.meshes.set(++this.lastHandle, mesh);
    this.bytes += bytesOf(mesh);
    this.display?.upload(this.lastHandle, mesh);
    return this.lastHandle;
  }

  show(handle: number, fades = false): void {
    const mesh = this.meshes.get(handle);
    if (!mesh) return;
    this.onShow.add(handle);
    this.triangles += mesh.indices.length / 3;
    this.display?.show(handle, fades);
  }

  conceal(handle: number, isConcealed: boolean): void {
    if (!this.onShow.has(handle) || this.concealed.has(handle) === isConcealed) return;
    if (isConcealed) this.concealed.add(handle);
    else this.concealed.delete(handle);
    this.display?.conceal?.(handle, isConcealed);
  }

  release(handle: number, fades = false): void {
    const mesh = this.meshes.get(handle);
    if (!mesh) return;
    const wasShown = this.onShow.delete(handle);
    if (wasShown) this.triangles -= mesh.indices.length / 3;
    const wasDrawn = !this.concealed.delete(handle) && wasShown;
    this.meshes.delete(handle);
    this.bytes -= bytesOf(mesh);
    this.display?.release(handle, fades && wasDrawn);
  }
}
