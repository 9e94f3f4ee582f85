import { WebIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { placeMap } from '../../../app/page/place-map.js';
import { cutsThrough, MAX_SIDE, suggestRegions, worksIn } from '../../../app/page/surroundings/regions.js';
import { depthsThrough, POINTS, surveyAround } from '../../../app/page/surroundings/survey.js';
import { boxAround, sidesOf } from '../../../src/math/box.js';
import { compileTerrain } from '../../../src/terrain/compile.js';
import { openWater, simulate } from '../../support/worlds.js';

const solidMap = (side) => new File([Array(side).fill(Array(side).fill(1).join()).join('\n')], 'block.csv');

test('by default a map of 16 x 16 tiles is exported whole', async () => {
  const sim = simulate({ terrain: openWater, spawn: [0, 90, 0] });
  await placeMap(sim, solidMap(16));
  const model = await new WebIO().readBinary(await sim.exportGlb(suggestRegions(sim)[0].box));
  const positions = model.getRoot().listMeshes()[0].listPrimitives()[0].getAttribute('POSITION');
  const [min, max] = [positions.getMin([]), positions.getMax([])];
  for (const axis of [0, 2]) expect(max[axis] - min[axis]).toBeCloseTo(16 * 6, 0);
});

test('the largest map is held whole, though it stands far below', async () => {
  const sim = simulate({ spawn: [0, 400, 0] });
  await placeMap(sim, solidMap(64));
  const [{ box, label }] = suggestRegions(sim);
  expect(label).toBe('What I built');
  expect(Math.min(sidesOf(box)[0], sidesOf(box)[2])).toBeGreaterThan(64 * 6);
  expect(cutsThrough(box, worksIn(sim, box))).toBe(false);
});

test('a tunnel is followed as far as fits, and what is far off or undone is left out', () => {
  const sim = simulate({ spawn: [0, 20, 0] });
  const dig = (x, z) => sim.edit({ tool: 'carve', center: [x, 0, z], radius: 6 });
  for (let x = 0; x <= 300; x += 10) dig(x, 0);
  dig(0, 400);
  dig(0, -100);
  sim.undo();
  sim.step();
  const [{ box }] = suggestRegions(sim);
  expect([box.min[0] < -6, box.max[0] > 306, sidesOf(box)[2] < 64]).toEqual([true, true, true]);

  for (let x = 310; x <= 700; x += 10) dig(x, 0);
  sim.step();
  const [{ box: longest }] = suggestRegions(sim);
  expect(sidesOf(longest)[0]).toBe(MAX_SIDE);
  expect(cutsThrough(longest, worksIn(sim, longest))).toBe(true);
});

test('over deep water the seabed is offered, and its lack is told', async () => {
  const sim = simulate({ spawn: [0, 700, 0] });
  const [{ box, note }] = suggestRegions(sim);
  expect(note).toContain('700 m below you');
  expect((await sim.exportGlb(box)).length).toBeGreaterThan(1000);
  expect(suggestRegions(simulate({ terrain: openWater }))[0].note).toContain('no seabed');
});

test('a plan has north and up at its top, and east at its right', () => {
  const region = boxAround([0, 0, 0], 64);
  const survey = surveyAround(
    compileTerrain((x, y, z) => 20 - Math.hypot(x - 40, y - 40, z + 40), 0),
    region,
  );
  for (const axis of [1, 2] as const) {
    const rock = [...depthsThrough(survey, region, axis)].flatMap((depth, n) => (depth < 0 ? [] : n));
    const mean = (of) => rock.reduce((sum, n) => sum + of(n), 0) / rock.length;
    // Samples are 4 m apart, and the middle one is number 32.
    expect(mean((n) => n % POINTS)).toBeCloseTo(42, 0);
    expect(mean((n) => Math.floor(n / POINTS))).toBeCloseTo(22, 0);
  }
});
