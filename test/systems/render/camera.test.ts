import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { expect, test } from 'vitest';
import { resource, Streaming } from '../../../app/index.js';
import { aimOf } from '../../../systems/input/aim.js';
import { Views } from '../../../systems/input/gather-views.js';
import { Fog } from '../../../systems/render/fog.js';
import { TransformNode, Vector3 } from '../../../systems/public-view.js';
import { gameWithoutScreen } from '../../support/game-without-screen.js';

const floor = { terrain: (_x, y) => 0.5 - y, spawn: [0, 10, 0], viewDistance: 64 };

test("aim, streaming and fog follow the user's camera, on a parent and far from the player", async () => {
  function camera(scene) {
    const orbit = new ArcRotateCamera('orbit', 0.7, 1, 20, new Vector3(0, 0.5, 0), scene);
    orbit.parent = new TransformNode('rig', scene);
    orbit.parent.position.x = 3000;
    return orbit;
  }
  const { sim, devices } = gameWithoutScreen({ ...floor, camera });
  sim.frame(0);
  const origins = (await sim.meshes()).map(({ origin }) => origin[0]);
  expect(origins.length).toBeGreaterThan(0);
  expect(Math.min(...origins)).toBeGreaterThan(2800);
  sim.frame(0);
  expect(resource(sim.world, Fog).visibility).toBeGreaterThan(50);

  devices.pointer = { right: 0, up: 0 };
  const { point, distance } = aimOf(sim.world)!.hit!;
  [3000, 0.5, 0].forEach((part, axis) => expect(point[axis]).toBeCloseTo(part, 1));
  expect(distance).toBeCloseTo(20, 1);
});

test('when the local player leaves, the camera and the loaded terrain stay', async () => {
  const { sim, stage, devices, play } = gameWithoutScreen({ terrain: 'ocean', viewDistance: 48 });
  sim.send('chooseMode', { mode: 'expedition' });
  play(0.1);
  await sim.meshes();
  const [eye, chunks] = [stage.camera.position.asArray(), [...resource(sim.world, Streaming).chunks]];
  sim.player(1).leave();
  sim.step();
  devices.held.add('KeyW');
  devices.presses.push('KeyR', 'KeyZ', 'KeyC');
  play(0.2);
  expect(stage.camera.position.asArray()).toEqual(eye);
  expect(chunks.filter(({ isShown }) => isShown).length).toBeGreaterThan(chunks.length / 2);
});

test("without the interface, only the user's own keys, tools and panels remain", () => {
  const keys = [{ codes: ['KeyW'], label: 'Wave' }];
  const { sim } = gameWithoutScreen({ ...floor, interface: false, plugins: [{ name: 'mine', view: { keys } }] });
  expect(resource(sim.world, Views)).toMatchObject({ keys, tools: [], panels: [] });
});
