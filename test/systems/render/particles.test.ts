import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { defineParticles, emitParticles } from 'hadal/game';
import { expect, test } from 'vitest';
import { gameWithoutScreen, openWater } from '../../support/game-without-screen.js';

function gameWith(definition, emission?) {
  const kind = defineParticles({ name: 'motes', ...definition });
  const emit = { name: 'emit', phase: 'view', run: (world) => emission && emitParticles(world, kind, emission) };
  const game = gameWithoutScreen({ ...openWater, spawn: [6e6, 0, 0], plugins: [{ name: 'motes', systems: [emit] }] });
  function places() {
    const mesh = game.mesh('motes') as Mesh;
    const data = mesh.getVertexBuffer('placement')!.getData()!;
    return Array.from({ length: mesh.forcedInstanceCount }, (_, n) =>
      mesh.position.asArray().map((part, axis) => part + data[12 * n + axis]),
    );
  }
  return { ...game, kind, places };
}

test('particles are thrown so far, rise, stop with the world and go in time, 6,000 km out', () => {
  const { sim, kind, places, play } = gameWith({ spread: 0, rise: 2, seconds: [4, 4] });
  const hash = sim.hash();
  emitParticles(sim.world, kind, { at: [6e6 + 0.1, 0, 0], push: [3, 0, 0], count: 5 });
  expect(sim.hash()).toBe(hash);
  play(2);
  const [[, earlier]] = places();
  play(1);
  expect(places()).toHaveLength(5);
  expect(places()[0][0]).toBeCloseTo(6e6 + 3.1, 2);
  expect(places()[0][1] - earlier).toBeCloseTo(2, 1);
  sim.paused = true;
  play(2);
  expect(places()).toHaveLength(5);
  sim.paused = false;
  play(1.1);
  expect(places()).toEqual([]);
});

test.each([1 / 128, 1 / 8])('a rate holds in frames of %f s, and adds nothing while paused', (seconds) => {
  const { sim, places } = gameWith({ seconds: [9, 9] }, { at: [6e6, 0, -9], rate: 128 });
  sim.frame(0);
  for (let frame = 0; frame < 1 / seconds; frame++) sim.frame(seconds);
  expect(places()).toHaveLength(128);
  sim.paused = true;
  sim.frame(seconds);
  const held = places().length;
  for (let frame = 0; frame < 9; frame++) sim.frame(seconds);
  expect(places()).toHaveLength(held);
});

test('the oldest make room', () => {
  const { sim, kind, places } = gameWith({ spread: 0, most: 3 });
  for (let y = 0; y < 50; y++) emitParticles(sim.world, kind, { at: [6e6, y, 0] });
  sim.frame(0);
  expect(places().map(([, y]) => Math.round(y))).toEqual([47, 48, 49]);
});

test('misuse is refused by name', () => {
  const { sim, kind } = gameWith({});
  expect(() => defineParticles({ name: 'a', look: 'smoke' })).toThrow('look is "smoke"; expected one of cloud,');
  expect(() => emitParticles(sim.world, { ...kind }, { at: [0, 0, 0] })).toThrow('expected what defineParticles gives');
  expect(() => emitParticles(sim.world, kind, { at: [0, NaN, 0] })).toThrow('emitParticles: at[1] is NaN');
});
