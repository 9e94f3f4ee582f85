import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createSimulation, loadSimulation } from '../../../app/index.js';
import { readHeightmap } from '../../../app/kernels.js';
import { hadal, scratchFolder } from './harness.js';

const fixture = (name) => join('test/fixtures/heightmaps', name);
const groundAt = (sim, x, z) => sim.raycast([x, 200, z], [0, -1, 0], 500).point[1];

async function open(path) {
  const sim = await loadSimulation(fs.readFileSync(path));
  onTestFinished(() => sim.dispose());
  return sim;
}

test('a survey becomes a save at its own scale, which only --force replaces', async () => {
  const out = scratchFolder().file('bay.hadal');
  const { stdout } = await hadal('import', fixture('scaled.tif'), '--out', out, '--json');
  expect(JSON.parse(stdout)).toMatchObject({ points: [20, 18], cellSize: [2, 3], filled: 1, seaLevel: 0 });
  const sim = await open(out);
  expect(groundAt(sim, 20, 30)).toBeCloseTo(0.1 * (70 - 110 - 40) - 5, 2);
  sim.runUntil(() => sim.stats().fish > 0, { maxTicks: 640 });
  expect((await hadal('import', fixture('feet.tif'), '--out', out)).stderr).toContain('it holds another save');
  expect((await hadal('import', fixture('feet.tif'), '--out', out, '--force')).status).toBe(0);
});

test("an image's defaults are named, and options replace them", async () => {
  const { file } = scratchFolder();
  const plain = await hadal('import', fixture('image.png'), '--out', file('a.hadal'));
  expect(plain.stdout).toMatch(/assumed +--cell-size, --height-range/);
  const options = '--cell-size 40x50 --height-range -1000,64535 --origin -80,0 --sea-level -20'.split(' ');
  const scaled = await hadal('import', fixture('image.png'), '--out', file('b.hadal'), ...options);
  expect(scaled.stdout).not.toContain('assumed');
  expect(groundAt(await open(file('b.hadal')), 320, 500)).toBeCloseTo(-80, 1);
});

test("a build's heightmap gives that build's ground, and can be built in its own folder", async () => {
  const { file } = scratchFolder();
  const description = { x_border: [-40, 40], y_border: 60, step: 2, scale: 90, height_range: [-70, -20] };
  const [out, png] = [file('out'), file('out/heightmap.png')];
  await hadal('build', file('terrain.json', JSON.stringify(description)), '--out', out, '--heightmap');
  await hadal('import', png, '--out', file('own.hadal'));
  const [imported, seabed] = [
    await open(file('own.hadal')),
    createSimulation({ terrain: { density: { type: 'heightfield', ...description } } }),
  ];
  for (const [x, z] of [
    [-40, 0],
    [6, 22],
    [40, 60],
  ])
    expect(groundAt(imported, x, z)).toBeCloseTo(groundAt(seabed, x, z), 2);

  const first = await readHeightmap(fs.readFileSync(png));
  expect((await hadal('build', png, '--out', out)).stdout).toMatch(/points +41, 31/);
  await hadal('build', png, '--out', file('again'), '--heightmap');
  expect(await readHeightmap(fs.readFileSync(file('again/heightmap.png')))).toEqual(first);
});

test('--terrain takes a heightmap', async () => {
  const save = scratchFolder().file('bay.hadal');
  await hadal('run', '--terrain', fixture('degrees.asc'), '--ticks', '1', '--save', save);
  expect(groundAt(await open(save), 558, 1114)).toBeCloseTo(-80, 1);
});

test.each([
  ['import package.json', 'package.json: this is not a heightmap'],
  ['import nowhere.tif', 'nowhere.tif: cannot read it'],
  [`import ${fixture('image.png')} --height-range 5`, 'Expected two numbers, such as -120,15'],
  [`import ${fixture('image.png')} --cell-size 0`, 'cellSize is 0'],
  [`import ${fixture('image.png')} --size 4x4`, 'those options are for raw files'],
  [`build ${fixture('image.png')} --seed 1`, '--seed is for a description'],
  ['build package.json --cell-size 2', '--cell-size is for a heightmap'],
])('%s writes nothing, and says why', async (line, message) => {
  const { folder, file } = scratchFolder();
  const { status, stderr } = await hadal(...line.split(' '), '--out', file('out'));
  expect([status, stderr, fs.readdirSync(folder)]).toEqual([2, expect.stringContaining(message), []]);
});
