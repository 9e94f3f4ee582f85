import { Ray } from '@babylonjs/core/Culling/ray.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { expect, test } from 'vitest';
import { along, distance } from '../../../../src/math/vector.js';
import { gameWithoutScreen, openWater } from '../../../support/game-without-screen.js';

test.each([1, 2, 3])('the camera stays out of the rock while drilling and turning on seed %i', (seed) => {
  const { sim, stage, play } = gameWithoutScreen({ terrain: 'classic', seed });
  for (let leg = 0; leg < 10; leg++) {
    sim.control({ throttle: leg % 5 === 4 ? -1 : 1, lift: -0.6, yaw: (leg % 3) - 1, drill: leg % 4 !== 3 });
    play(2, () => expect(sim.density(...stage.camera.position.asArray())).toBeLessThan(0));
  }
  expect(sim.stats().edits).toBeGreaterThan(10);
});

test('the camera keeps the submarine in view, without a jolt, through two full turns', () => {
  const { sim, stage, play } = gameWithoutScreen(openWater);
  sim.control({ yaw: 1, pitch: 0.3 });
  play(0.1);
  let previous = stage.camera.position.asArray();
  play(10, () => {
    const { camera } = stage;
    expect(distance(camera.position.asArray(), previous)).toBeLessThan(0.4);
    previous = camera.position.asArray();
    const inView = Vector3.TransformCoordinates(
      stage.scene.getMeshByName('submarine')!.position,
      camera.getViewMatrix(),
    ).normalize();
    expect(inView.z).toBeLessThan(-0.95);
  });
});

test.each([0, 0.4, -0.4])('the hull hides nothing on its course from 7 m ahead, with the helm at %f', (pitch) => {
  const { sim, stage, mesh, play } = gameWithoutScreen(openWater);
  sim.control({ pitch });
  play(1);
  sim.control({ pitch: 0 });
  play(2);
  const isHidden = (ahead: number) => {
    const point = Vector3.FromArray(along(sim.submarine.position, sim.submarine.heading, ahead));
    return Ray.CreateNewFromTo(stage.camera.position, point).intersectsMesh(mesh('submarine')).hit;
  };
  expect([1, 7, 12, 40].map(isHidden)).toEqual([true, false, false, false]);
});

test.each([
  ['a wall', (_x: number, _y: number, z: number) => z - 2],
  ['a wall under a roof', (_x: number, y: number, z: number) => Math.max(y - 2, z - 2)],
])('after a teleport with %s astern, the first frame shows the hull from a distance', (_, terrain) => {
  const { sim, stage, play } = gameWithoutScreen({ terrain, spawn: [0, -50, -100] });
  play(0.1);
  sim.teleport([0, 0, 0]);
  sim.step(2);
  play(1, () => {
    const { camera } = stage;
    const inView = Vector3.TransformCoordinates(
      stage.scene.getMeshByName('submarine')!.position,
      camera.getViewMatrix(),
    );
    expect(inView.length()).toBeGreaterThan(4.4);
    expect(inView.normalize().z).toBeLessThan(-0.95);
    expect(sim.density(...camera.position.asArray())).toBeLessThan(0);
  });
});
