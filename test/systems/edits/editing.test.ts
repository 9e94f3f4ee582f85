import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { defineSystem, edit, loadSimulation, MATERIALS } from '../../../app/index.js';
import { vectorAt } from '../../support/mesh-checks.js';
import { fingerprints, owned, simulate } from '../../support/worlds.js';

const apply = (sim, ...requests) => (requests.forEach((request) => sim.edit(request)), sim.step(), sim);
const groundAt = (sim, x, z) => sim.raycast([x, 30, z], [0, -1, 0]).point[1];
const range = (from, to, step = 1) => Array.from({ length: (to - from) / step + 1 }, (_, n) => from + n * step);
const samplesOf = (sim) =>
  range(-9, 9, 2).flatMap((x) => range(-9, 9, 2).flatMap((y) => range(-9, 9, 2).map((z) => sim.density(x, y, z))));
const aside = { spawn: [0, 40, 0] };

describe('tools', () => {
  test.each([
    ['fill', 1],
    ['carve', -1],
  ])('a held soft %s moves the rock a little each time, most in the middle', (tool, sign) => {
    const sim = simulate();
    let height = groundAt(sim, 0, 0);
    for (let use = 0; use < 8; use++) {
      apply(sim, { tool, center: [0, 0, 0], radius: 8, softness: 0.5, strength: 0.3 });
      expect(sign * (groundAt(sim, 0, 0) - height)).toBeCloseTo(0.3, 1);
      height = groundAt(sim, 0, 0);
    }
    const profile = range(0, 9).map((x) => sign * groundAt(sim, x, 0));
    expect(profile).toEqual(profile.toSorted((a, b) => b - a));
    expect(groundAt(sim, 9, 0)).toBeCloseTo(0.25, 3);
  });

  const rough = (x, y, z) => 1.5 * Math.sin(1.1 * x) * Math.cos(0.9 * z) - y;
  const roughness = (sim) => Math.max(...range(-3, 3).map((x) => Math.abs(groundAt(sim, x, 0))));

  test('smooth wears bumps down, and leaves a plane alone', () => {
    const smooth = { tool: 'smooth', center: [0, 0, 0], radius: 9 };
    const sim = simulate({ terrain: rough });
    expect(roughness(sim)).toBeGreaterThan(1);
    expect(roughness(apply(sim, smooth, smooth, smooth))).toBeLessThan(0.2);
    expect(groundAt(apply(simulate(), smooth, smooth), 1, 1)).toBeCloseTo(0.25, 2);
  });

  test('flatten cuts and fills toward its plane', () => {
    const sim = apply(simulate({ terrain: rough }), {
      tool: 'flatten',
      center: [0, 0.5, 0],
      radius: 9,
      normal: [-1, 2, 0],
    });
    for (const x of range(-3, 3)) expect(groundAt(sim, x, 1)).toBeCloseTo(0.5 + x / 2, 1);
  });

  test('paint colours the rock under it without moving it', async () => {
    const sim = simulate({ viewDistance: 32 });
    const before = fingerprints(await sim.meshes());
    apply(sim, { tool: 'paint', center: [0, 0, 0], radius: 4.5, material: 'coral' });
    const meshes = await sim.meshes();
    expect(fingerprints(meshes)).toEqual(before);
    for (const { origin, positions, materials } of meshes) {
      for (let vertex = 0; vertex < positions.length / 3; vertex++) {
        const [x, y, z] = vectorAt(positions, vertex);
        const gap = Math.hypot(x + origin[0], y + origin[1], z + origin[2]) - 4.5;
        // A border is interpolated between samples.
        if (Math.abs(gap) > 0.05) expect(MATERIALS[materials?.[vertex] ?? 0].name).toBe(gap < 0 ? 'coral' : 'rock');
      }
    }
    expect([0, 9].map((x) => sim.raycast([x, 9, 0], [0, -1, 0]).material)).toEqual(['coral', 'rock']);
  });

  test.each([
    [{ radius: undefined }, 'radius is missing; expected a number above 0'],
    [{ size: [1, 2, 3] }, 'size is [1, 2, 3]; expected none, unless shape is "box"'],
    [{ to: [0, 0, 300] }, 'expected a place within 256 m'],
    [{ material: 'Gold' }, 'did you mean "gold"'],
    [{ normal: [0, 0, 0] }, 'a direction other than'],
  ])('%j is refused', (fields, message) => {
    expect(() => simulate().edit({ tool: 'fill', center: [0, 0, 0], radius: 3, ...fields })).toThrow(message);
  });
});

test('a ray meets a sphere where geometry says, and can miss', () => {
  const sim = simulate({ terrain: { density: { type: 'sphere', radius: 10 } } });
  const { point, normal, distance } = sim.raycast([-30, 6, 0], [5, 0, 0]);
  expect(distance).toBeCloseTo(22, 1);
  [-8, 6, 0].forEach((part, axis) =>
    expect([point[axis], 10 * normal[axis]]).toEqual([expect.closeTo(part, 1), expect.closeTo(part, 1)]),
  );
  expect(sim.raycast([-30, 11, 0], [1, 0, 0])).toBeUndefined();
  expect(sim.raycast([-30, 6, 0], [1, 0, 0], 21)).toBeUndefined();
  expect(() => sim.raycast([0, 0, 0], [0, 0, 0])).toThrow('direction');
});

test.each([1, 4, 12, 40])('rock of radius %i on the submarine neither traps nor flings it', (radius) => {
  const sim = apply(simulate({ spawn: [0, 6, 0] }), { tool: 'fill', center: [0.3, 6, 0], radius });
  const { position, speed } = sim.submarine;
  expect(Math.hypot(position[0], position[1] - 6, position[2])).toBeLessThan(3.7);
  expect([speed, sim.density(...position) < 0]).toEqual([0, true]);
  sim.control({ throttle: 1 });
  sim.runUntil(() => sim.submarine.position[2] < -radius - 10, { maxTicks: 640 });
});

describe('undo', () => {
  const place = fc.tuple(...Array(3).fill(fc.integer({ min: -60, max: 60 }).map((value) => value / 10)));
  const anyEdit = fc.record({
    tool: fc.constantFrom('carve', 'fill', 'smooth', 'flatten', 'paint'),
    shape: fc.constantFrom('sphere', 'box', 'capsule'),
    center: place,
    radius: fc.constantFrom(1.5, 3, 5),
    softness: fc.constantFrom(0, 0.5),
    strength: fc.constantFrom(1, 0.4),
  });

  test('steps back and forth through exactly the states that the strokes made, even after a load', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(anyEdit, { minLength: 1, maxLength: 6 }), async (edits) => {
        const first = simulate(aside);
        const states = [samplesOf(first), ...edits.map((each) => samplesOf(apply(first, each)))];
        const sim = owned(await loadSimulation(await first.save()));
        const after = (command) => (sim[command](), sim.step(), samplesOf(sim));
        for (const state of [...states.slice(0, -1).reverse(), states[0]]) expect(after('undo')).toEqual(state);
        for (const state of [...states.slice(1), states.at(-1)]) expect(after('redo')).toEqual(state);
      }),
      { seed: 4, numRuns: 12 },
    );
  });

  test('goes deep into a much-dug place, as if the undone strokes had never been', async () => {
    const edits = fc.sample(anyEdit, { seed: 5, numRuns: 400 });
    const sim = simulate({ ...aside, viewDistance: 48 });
    for (let n = 0; n < 400; n += 40) await apply(sim, ...edits.slice(n, n + 40)).meshes();
    for (const kept of [399, 330, 120]) {
      for (let depth = sim.stats().undoDepth; depth > kept; depth--) sim.undo();
      sim.step();
      const fresh = apply(simulate({ ...aside, viewDistance: 48 }), ...edits.slice(0, kept));
      expect(samplesOf(sim)).toEqual(samplesOf(fresh));
      expect(fingerprints(await sim.meshes())).toEqual(fingerprints(await fresh.meshes()));
    }
  });

  test('works by stroke, far from the submarine, and a new stroke ends redo', () => {
    const hole = (x, continues) => ({ tool: 'carve', center: [x, 0, 9000], radius: 3, continues });
    const holes = () => [0, 10, 20, 30].filter((x) => sim.density(x, -1, 9000) < 0);
    const sim = apply(simulate(), hole(0), hole(10), hole(20, true));
    sim.undo();
    apply(sim, hole(30, true));
    sim.redo();
    sim.step();
    expect(holes()).toEqual([0, 30]);
    expect(sim.stats()).toMatchObject({ undoDepth: 2, redoDepth: 0 });
  });

  test('keeps a brush stroke apart from drilling and building done meanwhile, across a save', async () => {
    const hole = (x, continues) => ({ tool: 'carve', center: [x, 0, 9000], radius: 3, continues });
    const first = apply(simulate({ spawn: [0, 2, 0] }), hole(0));
    first.control({ throttle: 1, drill: true });
    first.placeBuilding({ at: [90, 0, 0], width: 1, height: 1, tiles: [1] });
    first.step(16);
    const sim = apply(owned(await loadSimulation(await first.save())), hole(10, true));
    sim.step(64);
    sim.control({ throttle: 0, drill: false });
    expect(apply(sim).stats().undoDepth).toBe(3);

    const changed = () => [sim.density(0, 0, -1) < 0, sim.density(90, 4, 0) >= 0, sim.density(10, -1, 9000) < 0];
    const undone = () => (sim.undo(), apply(sim), changed());
    expect([changed(), undone(), undone(), undone()].map((each) => each.map(Number).join(''))).toEqual([
      '111',
      '011',
      '001',
      '000',
    ]);
  });

  test('takes back a stroke whose edits lie far apart', async () => {
    const far = [900_000, -900_000, 900_000];
    const dug = apply(
      simulate(),
      { tool: 'carve', center: [0, 0, 0], radius: 3 },
      { tool: 'carve', center: far, radius: 3, continues: true },
    );
    // A loaded world has no tallies to fall back on.
    const sim = owned(await loadSimulation(await dug.save()));
    sim.undo();
    sim.step();
    expect([sim.density(0, -1, 0) > 0, sim.density(...far) > 0]).toEqual([true, true]);
  });

  test('with nothing to undo changes nothing, and never takes back a system’s edit', () => {
    const erupt = defineSystem({
      name: 'erupt',
      run: (world) => world.tick === 0 && edit(world, { tool: 'fill', center: [9, 2, 0], radius: 3 }),
    });
    const [sim, untouched] = [0, 1].map(() => apply(simulate({ plugins: [{ name: 'volcano', systems: [erupt] }] })));
    sim.undo();
    sim.redo();
    expect(apply(sim).hash()).toBe(apply(untouched).hash());
    expect(sim.density(9, 2, 0)).toBeGreaterThan(0);
  });

  test('of the long tunnel that the submarine is in puts it back at the mouth', () => {
    const sim = simulate({ terrain: { density: { type: 'plane', height: -10, normal: [0, 0, 1] } } });
    sim.control({ throttle: 1, drill: true });
    sim.runUntil(() => sim.submarine.position[2] < -120);
    sim.control({ throttle: 0, drill: false });
    sim.undo();
    sim.step();
    expect(sim.submarine.position[2]).toBeGreaterThan(-9);
    expect(sim.raycast([0, 20, 0], [0, 0, -1]).distance).toBeCloseTo(10, 1);
  });
});
