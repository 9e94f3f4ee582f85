// What a user's own art is made of, for the page that `plugin-page.ts` serves.
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
export { Bone } from '@babylonjs/core/Bones/bone.js';
export { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
export { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
export { PointLight } from '@babylonjs/core/Lights/pointLight.js';
export { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
export { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
export { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
export { Color3 } from '@babylonjs/core/Maths/math.color.js';
export { Matrix } from '@babylonjs/core/Maths/math.vector.js';
export { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
export { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
export { MorphTargetManager } from '@babylonjs/core/Morph/morphTargetManager.js';
export { addLight, CreateBox, CreateSphere, Stage, TransformNode, Vector3 } from '../../app/game/index.js';
export { resource } from '../../app/index.js';
