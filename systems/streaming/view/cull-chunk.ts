import { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { distanceToBox } from '../../../src/math/box.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import { visibleTriangles, type Viewpoint } from '../../../src/meshing/cull-triangles.js';
import type { DrawnMesh } from '../../../src/meshing/mesh.js';

export interface Sight {
  eye: ReadonlyVec3;
  /** Metres from the eye at which the fog hides all. */
  reach: number;
  /** Whether each triangle is tested too. That is worth this thread's time only where vertices are shaded on the CPU. */
  byTriangle: boolean;
}

/** The near and far planes come first in Babylon's list, and cut off little that the others do not. */
const FIRST_SIDE = 2;

/** Undefined unless this is a plain view through the scene's own camera, and not a shadow's, say. */
function viewpointOf(mesh: Mesh, reach: number): Viewpoint | undefined {
  const scene = mesh.getScene();
  const { activeCamera: camera, frustumPlanes } = scene;
  const isPlain =
    camera?.mode === Camera.PERSPECTIVE_CAMERA && scene.getEngine().currentRenderPassId === camera.renderPassId;
  if (!isPlain || mesh.material?.wireframe || !mesh.material?.backFaceCulling) return undefined;
  return {
    eye: camera.globalPosition.subtract(mesh.position).asArray(),
    reach,
    planes: frustumPlanes
      .slice(FIRST_SIDE)
      .flatMap((plane) => [...plane.normal.asArray(), plane.dotCoordinate(mesh.position)]),
  };
}

/** Only what is sent to the renderer changes: the mesh keeps all its triangles for whoever reads it. */
function cullTriangles(mesh: Mesh, { positions, indices }: DrawnMesh, sight: Readonly<Sight>): void {
  let count = indices.length;
  mesh.onBeforeRenderObservable.add(() => {
    const viewpoint = sight.byTriangle ? viewpointOf(mesh, sight.reach) : undefined;
    if (!viewpoint && count === indices.length) return;
    const sent = viewpoint ? visibleTriangles({ positions, indices }, viewpoint) : indices;
    mesh.getEngine().updateDynamicIndexBuffer(mesh.geometry!.getIndexBuffer()!, sent);
    count = sent.length;
  });
  mesh.onBeforeDrawObservable.add(() => (mesh.subMeshes[0].indexCount = count));
  mesh.onAfterRenderObservable.add(() => (mesh.subMeshes[0].indexCount = indices.length));
}

/** Has a chunk's mesh, which must be in place, drawn only as far as it is in `sight` at the time. */
export function cullChunk(mesh: Mesh, drawn: DrawnMesh, sight: Readonly<Sight>): void {
  const { minimumWorld, maximumWorld } = mesh.getBoundingInfo().boundingBox;
  const box = { min: minimumWorld.asArray(), max: maximumWorld.asArray() };
  const isInFrustum = mesh.isInFrustum.bind(mesh);
  mesh.isInFrustum = (planes) => isInFrustum(planes) && distanceToBox(sight.eye, box) < sight.reach;
  cullTriangles(mesh, drawn, sight);
}
