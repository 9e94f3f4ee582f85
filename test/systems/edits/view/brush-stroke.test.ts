import { expect, onTestFinished, test } from 'vitest';
import { createSimulation } from '../../../../app/index.js';
import { CommandQueue } from '../../../../src/ecs/commands.js';
import { resource } from '../../../../src/ecs/index.js';
import { normalize, subtract, type Vec3 } from '../../../../src/math/vector.js';
import { defaultBrush, type Brush } from '../../../../systems/edits/view/brush-request.js';
import { beginBrushStroke } from '../../../../systems/edits/view/brush-stroke.js';
import { hearAsGuest } from '../../../support/hear-as-guest.js';

const EYE: Vec3 = [0, 30, 0];

/** A press of a brush, seen from above. `at` applies it toward a point, and gives the commands that were sent. */
function press(brush: Pick<Brush, 'tool'> & Partial<Brush>, terrain = (_x: number, y: number) => -y) {
  const sim = createSimulation({ terrain, spawn: EYE });
  onTestFinished(() => sim.dispose());
  const apply = beginBrushStroke(sim.world, () => ({ ...defaultBrush(brush.tool), radius: 2, ...brush }));
  function at(...target: Vec3) {
    const direction = normalize(subtract(target, EYE));
    apply({ from: EYE, direction, reach: 90, hit: sim.raycast(EYE, direction, 90) });
    const sent = resource(sim.world, CommandQueue).map(({ input }) => input);
    sim.step(1);
    return sent;
  }
  const heightAt = (x: number, z = 0) => sim.raycast([x, 25, z], [0, -1, 0])!.point[1];
  return { sim, at, heightAt };
}

test('a fast sweep is one unbroken stroke, sent rounded and without defaults', () => {
  const { sim, at, heightAt } = press({ tool: 'carve' });
  expect(at(-10.01, 0, 0)).toEqual([{ tool: 'carve', center: [-10, 0, 0], radius: 2 }]);
  expect(at(10, 0, 0)).toEqual([{ tool: 'carve', center: [-10, 0, 0], to: [10, 0, 0], radius: 2, continues: true }]);
  for (let x = -10; x <= 10; x++) expect(heightAt(x)).toBeCloseTo(-2, 1);
  expect(sim.stats().undoDepth).toBe(1);
});

test.each(['sphere', 'box', 'capsule'] as const)(
  "a guest's widest %s is swept in parts that its host allows",
  (shape) => {
    const { sim, at, heightAt } = press({ tool: 'carve', shape, radius: 12 });
    const refusals = hearAsGuest(sim.world);
    at(-40, 0, -40);
    expect(at(40, 0, 40).length).toBeGreaterThan(1);
    expect(refusals).toEqual([]);
    for (let x = -40; x <= 40; x += 4) expect(heightAt(x, x)).toBeLessThan(-11);
  },
);

test('a sweep does not bridge a jump in depth', () => {
  const ledge = (x: number, y: number) => Math.max(-y - 20, Math.min(-x, 2 - Math.abs(y - 8)));
  const { sim, at } = press({ tool: 'fill' }, ledge);
  at(-2, 10, 0);
  at(6, -20, 0);
  expect(sim.density(6, -19, 0)).toBeGreaterThan(0);
  for (let y = -15; y <= 3; y++) for (let x = -4; x <= 8; x++) expect(sim.density(x, y, 0)).toBeLessThan(0);
});

test.each([
  ['fill', 2],
  ['carve', -2],
] as const)('a held hard %s lays one layer, however the hand wanders', (tool, height) => {
  const { at, heightAt } = press({ tool });
  for (let n = 0; n < 20; n++) at(n % 2, 0, 0);
  expect(heightAt(0)).toBeCloseTo(height, 0);
  expect(at(1, 0, 0)).toEqual([]);
});

test('a held soft fill keeps growing, and stops short of the submarine', () => {
  const { sim, at } = press({ tool: 'fill', softness: 0.5, radius: 4 });
  for (let n = 0; n < 80; n++) at(0, 0, 0);
  expect(sim.density(0, 10, 0)).toBeGreaterThan(0);
  expect(at(0, 0, 0)).toEqual([]);
  expect(sim.submarine.position).toEqual(EYE);
});

test('flatten keeps the plane of the press', () => {
  const { at, heightAt } = press({ tool: 'flatten', radius: 5 }, (x, y) => 0.2 * x - y);
  for (let x = 0; x <= 12; x++) at(x, 0.2 * x, 0);
  for (const x of [0, 5, 10]) expect(Math.abs(heightAt(x))).toBeLessThan(0.1);
});

test('nothing is sent for open water, for paint held still, or to flatten what is flat', () => {
  expect(press({ tool: 'carve' }).at(0, 60, 0)).toEqual([]);
  const { at } = press({ tool: 'paint' });
  expect([at(0, 0, 0).length, at(0, 0, 0).length]).toEqual([1, 0]);
  const flatten = press({ tool: 'flatten', softness: 0 });
  flatten.at(0, 0, 0);
  expect(flatten.at(0, 0, 0)).toEqual([]);
});
