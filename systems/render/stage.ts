import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { Liquids } from '../../components/liquid.js';
import { Meshes } from '../../components/streaming.js';
import { Ground } from '../../components/terrain.js';
import { defineResource, provided, resource, setResource, type World } from '../../src/ecs/index.js';
import { createDebris } from '../edits/view/debris.js';
import { createLiquidMaterials } from '../liquid/view/materials.js';
import { createChunkDisplay } from '../streaming/view/chunk-display.js';
import { createBubbles } from '../submarine/view/bubbles.js';
import { createSubmarineModel } from '../submarine/view/model.js';
import { Effects } from './effects.js';
import { createRock } from './materials/rock.js';
import { createWater } from './materials/water.js';
import { createBackdrop } from './models/backdrop.js';
import { createLightShafts } from './models/light-shafts.js';
import { createMarineSnow } from './models/marine-snow.js';

function createStage(world: World, engine: AbstractEngine) {
  const { look, seaLevel } = resource(world, Ground).terrain;
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  // We read input ourselves; Babylon's handlers would pick against every chunk as the mouse moves.
  scene.detachControl();

  const camera = new TargetCamera('camera', Vector3.Zero(), scene);
  // With 24 bits of depth this tells apart 8 cm at 512 m and 1.3 m at 2,048 m, far less than a cell out there.
  camera.minZ = 0.2;

  const water = createWater(scene, seaLevel !== undefined, resource(world, Effects).isLean);
  const backdrop = createBackdrop(scene, water);
  createMarineSnow(scene, water);
  const rock = createRock(water, look);

  // Near things first and the backdrop last, so that the depth test spares hidden pixels their shader.
  const rank = (mesh: AbstractMesh) =>
    mesh === backdrop
      ? Infinity
      : Vector3.DistanceSquared(mesh.getBoundingInfo().boundingSphere.centerWorld, camera.position);
  scene.setRenderingOrder(0, (a, b) => rank(a.getMesh()) - rank(b.getMesh()));

  return {
    scene,
    camera,
    look,
    water,
    rock,
    chunks: createChunkDisplay(rock),
    liquids: createLiquidMaterials(
      water,
      resource(world, Liquids).fluids.map(({ kind }) => kind!),
    ),
    submarine: createSubmarineModel(scene, water),
    shafts: createLightShafts(scene, water),
    bubbles: createBubbles(scene, water),
    debris: createDebris(scene, water),
  };
}

/** Everything that Babylon draws for a world. Whoever made the engine disposes it, and the scene with it. */
export const Stage = defineResource<ReturnType<typeof createStage>>({
  name: 'stage',
  saved: false,
  create: provided('stage'),
});

/** Gives a world its scene. `engine` must have `useLargeWorldRendering`, which the shaders rely on. */
export function mountStage(world: World, engine: AbstractEngine) {
  const stage = createStage(world, engine);
  setResource(world, Stage, stage);
  resource(world, Meshes).display = stage.chunks;
  return stage;
}
