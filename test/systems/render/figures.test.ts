import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { expect, test } from 'vitest';
import { createFigure, directionOf } from '../../../systems/public-view.js';
import { gameWithoutScreen, openWater } from '../../support/game-without-screen.js';

const pennant = {
  name: 'pennant',
  positions: [0, 0, 0, 0, 1, 0, 1, 2, -1],
  indices: [0, 1, 2],
  paints: Array(12).fill(1),
  joints: [0, 0, 1],
  pivots: [
    [0, 0, 0],
    [1, 2, 3],
  ],
  glows: [{ at: [0, 0, 0], radius: 1, colour: '#FFFFFF' }],
};

test('a joint turns about its pivot as an entity does, and goes where it is put', () => {
  const { sim, mesh } = gameWithoutScreen(openWater);
  createFigure(sim.world, pennant).pose(1, { at: [10, 0, 0], yaw: 0.7, pitch: -0.4, scale: 2 });
  const rows = [...mesh('pennant').metadata.joints.subarray(12, 24), 0, 0, 0, 1];
  // This corner is 4 m ahead of the pivot.
  const corner = Vector3.TransformCoordinates(new Vector3(1, 2, -1), Matrix.FromArray(rows).transpose());
  directionOf(0.7, -0.4).forEach((share, axis) =>
    expect(corner.asArray()[axis]).toBeCloseTo([10, 0, 0][axis] + 8 * share, 4),
  );
});

test('figures share their materials, and go with their nodes', () => {
  const {
    sim,
    stage: { scene },
  } = gameWithoutScreen(openWater);
  createFigure(sim.world, pennant);
  const [meshes, materials] = [scene.meshes.length, scene.materials.length];
  const { node } = createFigure(sim.world, pennant);
  expect([scene.meshes.length, scene.materials.length]).toEqual([meshes + 2, materials]);
  node.dispose();
  expect([scene.meshes.length, scene.materials.length]).toEqual([meshes, materials]);
});

test('a shape that does not add up is refused by name, and leaves nothing behind', () => {
  const { sim, stage } = gameWithoutScreen(openWater);
  const nodes = stage.scene.getNodes().length;
  for (const [change, message] of [
    [{ positions: [0, 0] }, 'positions.length is 2'],
    [{ paints: [1, 1, 1] }, 'paints.length is 3; expected 12'],
    [{ indices: [0, 1, 3] }, 'an index is 3; expected a number from 0 to 2'],
    [{ joints: [0, 0, 1.5] }, 'a joint is 1.5'],
    [{ pivots: Array(25).fill([0, 0, 0]) }, 'pivots.length is 25; expected 1 to 24'],
    [{ glows: [{ at: [0, 0, 0], radius: 1, colour: 'red' }] }, `a glow's colour is "red"`],
  ])
    expect(() => createFigure(sim.world, { ...pennant, ...change })).toThrow(message);
  expect(stage.scene.getNodes()).toHaveLength(nodes);
  expect(() => createFigure(sim.world, pennant).pose(2, {})).toThrow('joint is 2');
});
