import { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { distanceToBox } from '../../src/math/box.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import { visibleTriangles, type Triangles, type Viewpoint } from '../../src/meshing/cull-triangles.js';

export interface Sight {
  eye: ReadonlyVec3;
  /** Metres from the eye at which the fog hides all. */
  reach: number;
  /** Whether each triangle is tested too. That is worth this thread's time only where vertices are shaded on the CPU. */
  byTriangle: boolean;
  /** Whether the backs of a two-sided mesh are known to be hidden, as a pool's are from outside it. */
  hidesBacks?: boolean;
}

export const unlimitedSight = (): Sight => ({ eye: [0, 0, 0], reach: Infinity, byTriangle: false });

/** The near and far planes come first in Babylon's list, and cut off little that the others do not. */
const FIRST_SIDE = 2;
/** Metres that a vertex shader may move a vertex. */
const SWAY = 0.4;

/** Undefined unless this is a plain view through the scene's own camera, and not a shadow's, say. */
function viewpointOf(mesh: Mesh, { reach, hidesBacks }: Sight): Viewpoint | undefined {
  const scene = mesh.getScene();
  const { activeCamera: camera, frustumPlanes } = scene;
  const isPlain =
    camera?.mode === Camera.PERSPECTIVE_CAMERA && scene.getEngine().currentRenderPassId === camera.renderPassId;
  if (!isPlain || mesh.material?.wireframe) return undefined;
  return {
    eye: camera.globalPosition.subtract(mesh.position).asArray(),
    reach,
    showsBacks: !mesh.material?.backFaceCulling && !hidesBacks,
    planes: frustumPlanes
      .slice(FIRST_SIDE)
      .flatMap((plane) => [...plane.normal.asArray(), plane.dotCoordinate(mesh.position) + SWAY]),
  };
}

/** Only what is sent to the renderer changes: the mesh keeps all its triangles for whoever reads it. */
function cullTriangles(mesh: Mesh, { positions, indices }: Triangles, sight: Readonly<Sight>): void {
  let count = indices.length;
  mesh.onBeforeRenderObservable.add(() => {
    const viewpoint = sight.byTriangle ? viewpointOf(mesh, sight) : undefined;
    if (!viewpoint && count === indices.length) return;
    const sent = viewpoint ? visibleTriangles({ positions, indices }, viewpoint) : indices;
    mesh.getEngine().updateDynamicIndexBuffer(mesh.geometry!.getIndexBuffer()!, sent);
    count = sent.length;
  });
  mesh.onBeforeDrawObservable.add(() => (mesh.subMeshes[0].indexCount = count));
  mesh.onAfterRenderObservable.add(() => (mesh.subMeshes[0].indexCount = indices.length));
}

/** Has a mesh, which must be in place, unturned and unscaled, drawn only as far as it is in `sight` at the time. */
export function cullMesh(mesh: Mesh, triangles: Triangles, sight: Readonly<Sight>): void {
  const { minimumWorld, maximumWorld } = mesh.getBoundingInfo().boundingBox;
  const box = { min: minimumWorld.asArray(), max: maximumWorld.asArray() };
  const isInFrustum = mesh.isInFrustum.bind(mesh);
  mesh.isInFrustum = (planes) => isInFrustum(planes) && distanceToBox(sight.eye, box) < sight.reach;
  cullTriangles(mesh, triangles, sight);
}
