// A change of detail is softened by letting each pixel lag behind by its own share of FADE_SECONDS. A pixel draws the
// meshes that were on show at its moment, and the surface was whole at every moment, so however fades overlap there
// is no hole and no doubled surface.
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { meshForDrawing } from '../../../src/meshing/borders.js';
import type { MeshDisplay } from '../../../src/meshing/mesh-table.js';
import type { ChunkMesh } from '../../../src/meshing/mesh.js';
import { cullMesh, unlimitedSight, type Sight } from '../../render/cull-mesh.js';
import type { Rock } from '../../render/materials/rock.js';
import { createRockMesh } from '../../render/models/rock-mesh.js';
import { isSoftwareEngine } from '../../render/renderer.js';

export const FADE_SECONDS = 0.35;

export interface ChunkDisplay extends MeshDisplay {
  /** Moves the fades on. A frame that takes no time ends them, and none begins until time passes again. */
  advance(seconds: number): void;
  /** Leaves undrawn what lies wholly beyond `reach` metres of the eye. See `Sight`. */
  cullBeyond(eye: Sight['eye'], reach: number, byTriangle?: boolean): void;
}

/** When a fading mesh came on show and when it left, on the display's clock. Either may be infinite. */
interface Lifetime {
  from: number;
  until: number;
}

function createMesh(chunk: ChunkMesh, rock: Rock, sight: Sight): Mesh {
  const drawn = chunk.drawn ?? meshForDrawing(chunk);
  const mesh = createRockMesh('chunk', drawn, rock);
  chunk.drawn = undefined;
  rock.meshes.add(mesh);
  mesh.onDisposeObservable.add(() => rock.meshes.delete(mesh));
  // The sphere rejects most chunks, and the box then spares the draw calls of those that only come close.
  mesh.cullingStrategy = Mesh.CULLINGSTRATEGY_STANDARD;
  mesh.position.set(...chunk.origin);
  mesh.freezeWorldMatrix();
  cullMesh(mesh, drawn, sight);
  return mesh;
}

/** Keeps one Babylon mesh for each of the `MeshTable`'s handles, and for a moment those that are fading out. */
export function createChunkDisplay(rock: Rock): ChunkDisplay {
  const meshes = new Map<number, Mesh>();
  const fading = new Map<Mesh, Lifetime>();
  let now = 0;
  let canFade = false;
  const sight = unlimitedSight();

  function setMaterial(mesh: Mesh, materials: Pick<Rock, 'material' | 'paintedMaterial'>): void {
    mesh.material = mesh.isVerticesDataPresent('material') ? materials.paintedMaterial : materials.material;
  }

  function fade(mesh: Mesh, lifetime: Lifetime): void {
    fading.set(mesh, lifetime);
    setMaterial(mesh, rock.fading);
  }

  const lagSince = (moment: number) => Math.max(0, Math.min(1, (now - moment) / FADE_SECONDS));
  rock.fading.readLagsFrom((mesh) => {
    const { from, until } = fading.get(mesh as Mesh)!;
    return [lagSince(until), lagSince(from)];
  });

  return {
    // A software renderer pays for every triangle, seen or not. A GPU has time for them all.
    wantsSimplified: isSoftwareEngine(rock.material.getScene().getEngine()),
    upload(handle, chunk) {
      const mesh = createMesh(chunk, rock, sight);
      setMaterial(mesh, rock);
      meshes.set(handle, mesh);
    },
    show(handle, fades) {
      const mesh = meshes.get(handle);
      mesh?.setEnabled(true);
      if (mesh && fades && canFade) fade(mesh, { from: now, until: Infinity });
    },
    conceal(handle, isConcealed) {
      meshes.get(handle)?.setEnabled(!isConcealed);
    },
    release(handle, fades) {
      const mesh = meshes.get(handle);
      if (!mesh) return;
      meshes.delete(handle);
      const from = fading.get(mesh)?.from ?? -Infinity;
      if (fades && canFade && from < now) return fade(mesh, { from, until: now });
      fading.delete(mesh);
      mesh.dispose();
    },
    cullBeyond: (eye, reach, byTriangle = false) => void Object.assign(sight, { eye, reach, byTriangle }),
    advance(seconds) {
      // A mesh whose shader is still compiling would not be drawn at all.
      canFade = seconds > 0 && rock.fading.prepare();
      now += seconds;
      for (const [mesh, { from, until }] of fading) {
        const isLeaving = until < Infinity;
        if (canFade && lagSince(isLeaving ? until : from) < 1) continue;
        fading.delete(mesh);
        if (isLeaving) mesh.dispose();
        else setMaterial(mesh, rock);
      }
    },
  };
}
