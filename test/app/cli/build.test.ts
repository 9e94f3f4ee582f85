import * as fs from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { describe, expect, test, vi } from 'vitest';
import { BuildFolder } from '../../../app/cli/build-folder.js';
import { readValidGlb } from '../../support/glb.js';
import { areaVector, eulerNumber, triangleCorners, unpairedEdges, vectorAt, weld } from '../../support/mesh-checks.js';
import { simulate } from '../../support/worlds.js';
import { hadal, scratchFolder } from './harness.js';

const small = { x_border: 40, y_border: 30 };

function builder() {
  const { file } = scratchFolder();
  const out = file('out');
  const build = (description, ...flags) =>
    hadal('build', file('terrain.json', JSON.stringify(description)), '--out', out, ...flags);
  const contents = () =>
    Object.fromEntries(fs.readdirSync(out).map((name) => [name, fs.readFileSync(join(out, name), 'base64')]));
  const manifest = () => JSON.parse(fs.readFileSync(join(out, 'manifest.json'), 'utf8'));
  return { out, build, contents, manifest };
}

describe('hadal build', () => {
  test('writes valid pieces that cover the borders and the height range, and agree where they meet', async () => {
    const { out, build, manifest } = builder();
    const run = await build(
      { x_border: [-100, 201], y_border: 300, step: 2, scale: 90, lacunarity: 0.7, height_range: [-5, 20] },
      '--heightmap',
    );
    expect(run).toMatchObject({ status: 0, stdout: 'seed: 0\npoints: 152 x 151\npieces: 3\nfiles: 1\n' });
    const pieces = await readValidGlb(fs.readFileSync(join(out, manifest().files[0].name)));
    const normals = new Map();
    for (const piece of pieces) {
      expect(piece.indices.length).toBeLessThan(65_536);
      for (let vertex = 0; vertex < piece.positions.length / 3; vertex++) {
        const [place, normal] = [piece.positions, piece.normals].map((values) => `${vectorAt(values, vertex)}`);
        if ((normals.get(place) ?? normal) !== normal) expect.fail(`normals differ at ${place}`);
        normals.set(place, normal);
      }
    }
    const whole = weld(pieces);
    expect([normals.size, whole.indices.length / 6, eulerNumber(whole)]).toEqual([152 * 151, 151 * 150, 1]);
    expect(triangleCorners(whole).reduce((sum, corners) => sum + areaVector(corners)[1] / 2, 0)).toBe(301 * 300);
    const range = (axis) =>
      [Math.min, Math.max].map((pick) => pick(...whole.positions.filter((_, n) => n % 3 === axis)));
    expect([0, 1, 2].map(range)).toEqual([
      [-100, 201],
      [-5, 20],
      [0, 300],
    ]);

    const { width, depth, data } = decode(fs.readFileSync(join(out, 'heightmap.png')));
    expect([width, depth, -5 + (25 * data[0]) / 65_535]).toEqual([152, 16, expect.closeTo(whole.positions[1], 3)]);
    expect(decode(fs.readFileSync(join(out, 'preview.png'))).height).toBe(151);
  });

  test('prints a fresh seed that gives the same bytes again', async () => {
    const [first, second] = [builder(), builder()];
    const seed = Number(/^seed: (\d+)$/m.exec((await first.build({ ...small, seed: -1, erosion: {} })).stdout)[1]);
    await second.build({ ...small, seed, erosion: {} });
    expect([first.manifest().seed, first.contents()]).toEqual([seed, second.contents()]);
  });

  test('replaces its own files and no others', async () => {
    const { out, build, contents, manifest } = builder();
    await build(small, '--heightmap');
    fs.writeFileSync(join(out, 'terrain-mine-000.glb'), 'mine');
    await build({ ...small, seed: 1 });
    expect(Object.keys(contents()).sort()).toEqual(
      ['manifest.json', 'preview.png', manifest().files[0].name, 'terrain-mine-000.glb'].sort(),
    );
    fs.writeFileSync(join(out, 'heightmap.png'), 'mine');
    const before = contents();
    expect((await build(small, '--heightmap')).stderr).toContain('did not write it, and will not replace it');
    expect(contents()).toEqual(before);
    fs.writeFileSync(join(out, 'manifest.json'), JSON.stringify({ ...manifest(), preview: '../terrain.json' }));
    expect((await build(small)).stderr).toContain('not a manifest that hadal build wrote');
  });

  test('leaves the earlier build whole when it fails part-way', async () => {
    const { build, contents } = builder();
    await build(small);
    const before = contents();
    const { stage } = BuildFolder.prototype;
    const spy = vi.spyOn(BuildFolder.prototype, 'stage').mockImplementation(function (name, content) {
      return name === 'manifest.json' ? expect.fail('no space left') : stage.call(this, name, content);
    });
    expect((await build({ ...small, seed: 5 }).finally(() => spy.mockRestore())).status).toBe(2);
    expect(contents()).toEqual(before);
  });

  test.each([
    [{ x_border: 8192 }, 'x_border is 8192; expected at most 8192 points'],
    [{ y_border: [9, 3] }, 'y_border is [9, 3]; expected [min, max], with min below max'],
    [{ y_border: undefined }, 'y_border is missing'],
    [{ step: 0 }, 'step is 0; expected a number above 0'],
    [{ x_border: [9e6, 9e6 + 9], step: 0.01 }, 'step is 0.01; expected a larger one'],
    [{ octaves: 40 }, 'octaves is 40; expected a whole number from 1 to 16'],
    [{ scale: 1e-9 }, 'scale is 1e-9'],
    [{ lacunarty: 2 }, 'did you mean "lacunarity"'],
    [{ erosion: { radius: 0 } }, 'erosion.radius is 0'],
  ])('refuses %j at once', async (fields, message) => {
    const { out, build } = builder();
    expect(await build({ ...small, ...fields })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(fs.existsSync(out)).toBe(false);
  });
});

describe('hadal export', () => {
  test('writes a save’s edits and paint as one closed, valid mesh', async () => {
    const { file } = scratchFolder();
    const sim = simulate({
      terrain: { density: { type: 'sphere', center: [6e6, 0, 0], radius: 9.2 } },
      spawn: [6e6, 20, 0],
    });
    sim.edit({ tool: 'carve', center: [6e6, -12, 0], to: [6e6, 12, 0], radius: 3.3 });
    sim.edit({ tool: 'paint', center: [6e6 + 9, 0, 0], radius: 4, material: 'gold' });
    sim.step();
    fs.writeFileSync(file('ring.hadal'), await sim.save());
    // The box cuts each chunk short.
    const box = [`--min=${6e6 - 11},-12,-13`, `--max=${6e6 + 14},15,16`];
    const tight = await hadal('export', file('ring.hadal'), ...box, '--out', file('tight.glb'));
    expect([tight.status, unpairedEdges((await readValidGlb(fs.readFileSync(file('tight.glb'))))[0])]).toEqual([0, []]);
    expect((await hadal('export', file('ring.hadal'), '--out', file('ring.glb'))).status).toBe(0);
    const [mesh, ...others] = await readValidGlb(fs.readFileSync(file('ring.glb')));
    expect([others, unpairedEdges(mesh), eulerNumber(mesh)]).toEqual([[], [], 0]);
    const outermost = Array.from({ length: mesh.positions.length / 3 }, (_, n) => n).reduce((a, b) =>
      mesh.positions[3 * b] > mesh.positions[3 * a] ? b : a,
    );
    expect(mesh.origin[0] + mesh.positions[3 * outermost]).toBeCloseTo(6e6 + 9.2, 1);
    expect(vectorAt(mesh.colours, outermost)).toEqual([0.871, 0.456, 0.022].map((part) => expect.closeTo(part, 2)));
  });

  test.each([
    [['--min=0,900,0', '--max=9,909,9'], 'no surface crosses the box'],
    [['--min=0,0,0'], 'go together'],
    [['--min=0,0', '--max=1,1,1'], 'Expected three numbers'],
    [['--min=0,0,0', '--max=2000,200,2000'], 'expected at most 4096'],
  ])('refuses %j', async (flags, message) => {
    const { file } = scratchFolder();
    expect((await hadal('export', '--terrain', 'hills', '--out', file('a.glb'), ...flags)).stderr).toContain(message);
  });
});
