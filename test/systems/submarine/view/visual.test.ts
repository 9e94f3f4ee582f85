import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { expect, test } from 'vitest';
import { normalize, subtract, dot } from '../../../../src/math/vector.js';
import { gameWithoutScreen, openWater } from '../../../support/game-without-screen.js';

test('the model points the way that the submarine travels', () => {
  const { sim, mesh, play } = gameWithoutScreen(openWater);
  sim.control({ yaw: 1, pitch: 1 });
  play(0.7);
  sim.control({ yaw: 0, pitch: 0, throttle: 1 });
  play(4);
  const from = sim.submarine.position;
  play(0.1);
  const nose = mesh('submarine')
    .getDirection(new Vector3(0, 0, -1))
    .asArray();
  expect(dot(nose, normalize(subtract(sim.submarine.position, from)))).toBeGreaterThan(0.99);
});

test('trailing edges swing right and up for a climbing right turn, and the propeller spins', () => {
  const { sim, mesh, play } = gameWithoutScreen(openWater);
  sim.control({ throttle: 1, yaw: 1, pitch: 1 });
  play(0.8);
  const [rudder, fins, propeller] = ['rudder', 'fins', 'propeller'].map(mesh);
  const astern = new Vector3(0, 0, 1);
  expect(astern.applyRotationQuaternion(rudder.rotation.toQuaternion()).x).toBeGreaterThan(0.2);
  expect(astern.applyRotationQuaternion(fins.rotation.toQuaternion()).y).toBeGreaterThan(0.2);
  expect(propeller.rotation.z).toBeGreaterThan(2 * Math.PI);
});
