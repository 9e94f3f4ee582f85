import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { BaseTerrain, Materials } from '../../components/terrain.js';
import { defineResource, provided, resource, type World } from '../../src/ecs/index.js';
import { refuse } from '../../src/validation/parse.js';
import { Effects } from './effects.js';
import { addFullEffects } from './full-effects.js';
import { createRock } from './materials/rock.js';
import { createWater } from './materials/water.js';
import { createBackdrop } from './models/backdrop.js';
import { createMarineSnow } from './models/marine-snow.js';

export interface StageOptions {
  /** It must have `useLargeWorldRendering`, which the shaders rely on. */
  engine: AbstractEngine;
  /** Whether the shaders start in their simpler form. */
  isLean?: boolean;
  /** Makes a camera to draw with in place of the one that follows the player. */
  camera?: (scene: Scene) => Camera;
}

export function createStage(world: World, { engine, isLean = false, camera }: StageOptions) {
  const { look, seaLevel } = resource(world, BaseTerrain);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;

  const playerCamera = new TargetCamera('camera', Vector3.Zero(), scene);
  // With 24 bits of depth this tells apart 8 cm at 512 m and 1.3 m at 2,048 m, far less than a cell out there.
  playerCamera.minZ = 0.2;
  // Only a camera's own controls need Babylon's input handlers, which pick at every move of the mouse.
  if (!camera) scene.detachControl();
  const chosen = camera ? camera(scene) : playerCamera;
  if (!(chosen instanceof Camera)) refuse('startGame', "camera's result", chosen, 'a Babylon camera');
  scene.activeCamera = chosen;

  const water = createWater(scene, { look, seaLevel, isLean });
  const rock = createRock(water, look, resource(world, Materials).all);
  addFullEffects(water, rock, resource(world, Effects));
  const backdrop = createBackdrop(scene, water);
  createMarineSnow(scene, water);

  // Near things first and the backdrop last, so that the depth test spares hidden pixels their shader.
  const rank = (mesh: AbstractMesh) =>
    mesh === backdrop
      ? Infinity
      : Vector3.DistanceSquared(mesh.getBoundingInfo().boundingSphere.centerWorld, scene.activeCamera!.globalPosition);
  scene.setRenderingOrder(0, (a, b) => rank(a.getMesh()) - rank(b.getMesh()));

  return {
    scene,
    /** The one that is drawn with. Fog, light, aim and streaming follow it. */
    get camera(): Camera {
      return scene.activeCamera!;
    },
    playerCamera,
    look,
    /** @hidden For the engine's own views. */
    water,
    /** @hidden For the engine's own views. */
    rock,
  };
}

/** A world's scene, and the water and light that all features draw in. Disposing the engine disposes it. */
export const Stage = defineResource<ReturnType<typeof createStage>>({
  name: 'stage',
  saved: false,
  create: provided('stage'),
});
