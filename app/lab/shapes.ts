// What the 3D panels draw with.
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateLineSystem } from '@babylonjs/core/Meshes/Builders/linesBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { CUBE, CUBE_CORNERS } from '../../src/meshing/case-tables-cube.js';
import type { Mesh as Triangles } from '../../src/meshing/marching-cubes.js';

/** A mesh whose triangles `show` replaces, with r, g, b, a for each vertex if wanted. Both sides are lit. */
export function createSurface(scene: Scene, colour: string) {
  const mesh = new Mesh('surface', scene);
  const material = Object.assign(new StandardMaterial('surface', scene), {
    diffuseColor: Color3.FromHexString(colour),
    backFaceCulling: false,
    twoSidedLighting: true,
    sideOrientation: 1,
  });
  Object.assign(mesh, { material, alwaysSelectAsActiveMesh: true, isVisible: false });

  function show({ positions, normals, indices }: Triangles, colours?: Float32Array): void {
    mesh.isVisible = indices.length > 0;
    if (!mesh.isVisible) return;
    mesh.setVerticesData('position', positions);
    mesh.setVerticesData('normal', normals);
    if (colours) mesh.setVerticesData('color', colours);
    mesh.setIndices(indices, positions.length / 3);
  }
  return { mesh, show };
}

/** The twelve edges of a cube that reaches from the origin to `side` along each axis. */
export function createCubeFrame(scene: Scene, side: number, colour: string): Mesh {
  const lines = CUBE.edges.map((ends) => ends.map((corner) => new Vector3(...CUBE_CORNERS[corner]).scale(side)));
  return Object.assign(CreateLineSystem('frame', { lines }, scene), { color: Color3.FromHexString(colour) });
}

/** Square points of a fixed size on screen. `show` takes x, y, z and r, g, b, a for each. */
export function createPoints(scene: Scene, pixels: number) {
  const mesh = new Mesh('points', scene);
  mesh.isUnIndexed = true;
  mesh.material = Object.assign(new StandardMaterial('points', scene), {
    pointsCloud: true,
    pointSize: pixels * Math.min(devicePixelRatio, 2),
    disableLighting: true,
    emissiveColor: Color3.White(),
  });

  function show(positions: number[], colours: number[]): void {
    mesh.isVisible = positions.length > 0;
    if (!mesh.isVisible) return;
    mesh.setVerticesData('position', positions);
    mesh.setVerticesData('color', colours);
  }
  return { show };
}
