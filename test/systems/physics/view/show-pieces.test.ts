import { expect, test } from 'vitest';
import { createVolume, edit, spawnBody } from '../../../../app/index.js';
import { gameWithoutScreen } from '../../../support/game-without-screen.js';

const options = { terrain: { density: { type: 'plane' } }, spawn: [0, 10, 30], viewDistance: 48 };

function topOf(mesh) {
  mesh.computeWorldMatrix(true);
  return mesh.getBoundingInfo().boundingBox.maximumWorld.y;
}

const materialsOf = (sim, mesh) =>
  [...new Set(mesh.getVerticesData('material'))].map((number) => sim.materials[number].name).sort();

test('a piece takes over from the terrain in its materials, falls between ticks, and hands back', async () => {
  const { sim, mesh, play } = gameWithoutScreen(options);
  edit(sim.world, { tool: 'fill', shape: 'box', center: [0, 6, 0], size: [8.5, 13, 8.5], material: 'chalk' });
  edit(sim.world, { tool: 'paint', center: [4, 12, 4], radius: 3, material: 'gold' });
  sim.edit({ tool: 'carve', shape: 'box', center: [0, 4.5, 0], size: [12, 8.5, 12] });
  sim.step();
  await sim.meshes();
  sim.frame(0);
  const piece = mesh('rock piece');
  expect([piece.isEnabled(), materialsOf(sim, piece)]).toEqual([true, ['chalk', 'gold']]);
  expect(topOf(piece)).toBeCloseTo(12.5, 1);

  play(0.5);
  const tops = [0, 1, 2, 3].map(() => (sim.frame(1 / 256), topOf(piece)));
  expect(tops.slice(1).every((top, n) => top < tops[n])).toBe(true);

  while (sim.stats().bodies > 0) sim.frame(1 / 16);
  expect(piece.isDisposed()).toBe(false);
  expect(Math.abs(topOf(piece) - sim.raycast([0, 20, 0], [0, -1, 0], 30).point[1])).toBeLessThan(0.15);
  await sim.meshes();
  play(1.6);
  expect(piece.isDisposed()).toBe(true);
});

test('a piece is drawn in its colours without rockfall', () => {
  const { sim, mesh } = gameWithoutScreen({ ...options, viewDistance: 0, without: ['rockfall'] });
  const distances = new Float32Array(27).fill(1).with(13, -1);
  const volume = createVolume({ size: [3, 3, 3], distances, palette: ['#ff8800'] });
  spawnBody(sim.world, { shape: 'rock', volume, at: [0, 5, 0] });
  sim.frame(1 / 60);
  expect([mesh('rock piece').isEnabled(), materialsOf(sim, mesh('rock piece'))]).toEqual([true, ['#FF8800']]);
});
