// Hadal's terrain in an ordinary Babylon scene, which has its own camera, light, material and loop.
import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import '@babylonjs/core/Culling/ray.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { PointerEventTypes } from '@babylonjs/core/Events/pointerEvents.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createSimulation } from 'hadal';
import { attachTerrain, Vector3 } from 'hadal/game';

const engine = new Engine(document.querySelector('canvas'), true);
const scene = new Scene(engine);
const sim = createSimulation({ terrain: 'hills', seed: 7, workers: 2, without: ['submarine', 'sonar', 'liquid'] });

const ground = sim.raycast([0, 200, 0], [0, -1, 0], 400)!.point;
const camera = new ArcRotateCamera('orbit', 1, 1, 70, Vector3.FromArray(ground), scene);
camera.attachControl();

function daylight(): StandardMaterial {
  new HemisphericLight('sky', new Vector3(0.6, 1, 0.2), scene).intensity = 1.1;
  scene.clearColor.set(0.75, 0.85, 0.95, 1);
  scene.fogColor.set(0.75, 0.85, 0.95);
  Object.assign(scene, { fogMode: Scene.FOGMODE_LINEAR, fogStart: 60, fogEnd: 200 });
  const material = new StandardMaterial('ground', scene);
  material.specularColor.set(0, 0, 0);
  return material;
}

// With no material, the terrain brings Hadal's rock, water and light.
const material = location.search === '?sea' ? undefined : daylight();
const terrain = attachTerrain(scene, sim, { camera, material, colours: true });

scene.onPointerObservable.add(({ pickInfo }) => {
  if (pickInfo?.pickedPoint) sim.edit({ tool: 'carve', center: pickInfo.pickedPoint.asArray(), radius: 8 });
}, PointerEventTypes.POINTERTAP);

engine.runRenderLoop(() => {
  sim.frame(engine.getDeltaTime() / 1000);
  scene.render();
});
addEventListener('resize', () => engine.resize());

// For the browser's console.
Object.assign(window, { sim, scene, terrain });
