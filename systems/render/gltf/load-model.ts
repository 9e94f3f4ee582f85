// The entry of all that models need. It is imported on first use, so a game without them never fetches it.
import type { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_avif.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_webp.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_clearcoat.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_emissive_strength.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_ior.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_iridescence.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_pbrSpecularGlossiness.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_sheen.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_specular.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_unlit.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.js';
import { RegisterGLTF2Loader } from '@babylonjs/loaders/glTF/2.0/glTFLoader.pure.js';
import { GLTFFileLoader, GLTFLoaderAnimationStartMode } from '@babylonjs/loaders/glTF/glTFFileLoader.pure.js';
import { InputError, messageOf } from '../../../src/validation/parse.js';
import { refuseModel } from '../../../src/volumes/files/model.js';
import { Crowd } from './crowd.js';
import { fetchGltf, resolveUri } from './fetch-gltf.js';
import { Rig } from './rig.js';

/** Those imported above. */
const EXTENSIONS = [
  ...['avif', 'webp'].map((format) => `EXT_texture_${format}`),
  ...[
    'clearcoat',
    'emissive_strength',
    'ior',
    'iridescence',
    'pbrSpecularGlossiness',
    'sheen',
    'specular',
    'unlit',
  ].map((feature) => `KHR_materials_${feature}`),
  'KHR_mesh_quantization',
  'KHR_texture_transform',
];

/** `name` begins each error's message. */
export async function loadModel(scene: Scene, name: string, address: string, signal: AbortSignal): Promise<Crowd> {
  const { blockMaterialDirtyMechanism } = scene;
  try {
    const url = new URL(address, globalThis.document?.baseURI);
    const data = await fetchGltf(name, url, EXTENSIONS, signal);
    signal.throwIfAborted();
    RegisterGLTF2Loader();
    const loader = new GLTFFileLoader({
      animationStartMode: GLTFLoaderAnimationStartMode.NONE,
      createInstances: false,
      preprocessUrlAsync: (uri) => Promise.resolve(resolveUri(name, uri, url)),
    });
    const container = await loader.loadAssetContainerAsync(scene, data, '');
    signal.throwIfAborted();
    if (!container.meshes.some((mesh) => mesh.getTotalVertices() > 0)) refuseModel(name, 'it has no mesh');
    return new Crowd(scene, new Rig(container));
  } catch (error) {
    // A loader that throws leaves this set, and then no material of the scene would take a change.
    scene.blockMaterialDirtyMechanism = blockMaterialDirtyMechanism;
    throw error instanceof InputError ? error : new InputError(`${name}: it cannot be loaded: ${messageOf(error)}`);
  }
}
