import { describe, expect, test } from 'vitest';
import {
  createSimulation,
  defineMaterial,
  defineNode,
  loadSimulation,
  ops,
  presets,
  readRecipe,
  vec,
} from '../../../app/index.js';
import { mergeMaterials } from '../../../src/materials/table.js';
import { compileTerrain, meshRegion } from '../../../app/kernels.js';
import { Ground } from '../../../components/terrain.js';
import { Meshes } from '../../../components/streaming.js';
import { resource } from '../../../src/ecs/index.js';
import { seededRandom } from '../../../src/math/random.js';
import { BuildSlice, sliceGrid } from '../../../src/sonar/slice.js';
import { readValidGlb } from '../../support/glb.js';
import { fingerprints, owned, simulate } from '../../support/worlds.js';

const tin = defineMaterial({ name: 'tin', colour: '#FF0000', hardness: 3 });
const plugins = [{ name: 'ore', materials: [tin] }];
const floor = { type: 'plane', height: 0.25 };
const ball = (center, radius) => ({ type: 'sphere', center, radius });
const world = (materials, more = {}) => simulate({ plugins, terrain: { density: floor, materials }, ...more });
const edited = (sim, ...edits) => (edits.forEach((edit) => sim.edit(edit)), sim.step(), sim);
const pointOf = ({ origin, positions }, vertex) => origin.map((part, axis) => part + positions[3 * vertex + axis]);

/** Keeps what the display is given, as the game's would draw it. */
function watchDrawing(sim) {
  const drawn = new Map();
  resource(sim.world, Meshes).display = {
    upload: (handle, mesh) => drawn.set(handle, { ...(mesh.drawn ?? mesh), origin: mesh.origin, plain: mesh }),
    show() {},
    release: (handle) => drawn.delete(handle),
  };
  return drawn;
}

const cornersOf = (mesh, at) => [0, 1, 2].map((corner) => pointOf(mesh, mesh.indices[at + corner]));
const areaOf = ([a, b, c]) => vec.length(vec.cross(vec.subtract(b, a), vec.subtract(c, a))) / 2;

describe('placing', () => {
  test('later entries win, and there is none outside rock', () => {
    const sim = world([
      { material: 'tin', where: ball([0, 0, 0], 10) },
      { material: 'gold', where: ball([0, 0, 0], 4) },
    ]);
    expect([-3.9, -4.1, -9.9, -10.1, 1].map((y) => sim.materialAt(0, y, 0))).toEqual([
      'gold',
      'tin',
      'tin',
      'rock',
      undefined,
    ]);
    expect([0, 7, 11].map((x) => sim.raycast([x, 9, 0], [0, -1, 0]).material)).toEqual(['gold', 'tin', 'rock']);
  });

  test('noise is exact at any point, and moves no rock', async () => {
    const noise = { type: 'fractal', frequency: 0.02, amplitude: 9, octaves: 1 };
    const density = { type: 'sum', of: [floor, noise] };
    const make = (materials) => simulate({ seed: 4, viewDistance: 32, plugins, terrain: { density, materials } });
    const sim = make([{ material: 'tin', where: { ...noise, salt: 5 } }]);
    expect(fingerprints(await sim.meshes())).toEqual(fingerprints(await make([]).meshes()));

    const exact = compileTerrain({ density: { ...noise, salt: 5, lattice: [] }, slope: 1 }, 4).sampler;
    const random = seededRandom(1, 'points');
    const points = Array.from({ length: 300 }, () => [200 * random(), -20 - 200 * random(), 6e6 + 200 * random()]);
    const expected = Array.from(exact.valuesAt(points.flat()), (value) => (value >= 0 ? 'tin' : 'rock'));
    expect(new Set(expected).size).toBe(2);
    expect(points.map((point) => sim.materialAt(...point))).toEqual(expected);
  });

  test.each([2, 12])('a crust of %i m follows the unedited surface, and not a hole', (thickness) => {
    const sim = world([{ material: 'sand', where: { type: 'crust', thickness } }]);
    const column = (x) => [0.2, -0.2].map((offset) => sim.materialAt(x, 0.25 - thickness + offset, 0));
    expect(column(9)).toEqual(['sand', 'rock']);
    edited(sim, { tool: 'carve', shape: 'box', center: [0, 0, 0], size: [16, 60, 16] });
    expect(column(8.5)).toEqual(['sand', 'rock']);
    expect(sim.raycast([0, 0, 0], [0, -1, 0]).material).toBe('rock');
  });

  test('level ground is the cap of a ball within that angle', () => {
    const sim = simulate({
      spawn: [0, 60, 0],
      terrain: { density: ball([0, 0, 0], 40), materials: [{ material: 'sand', where: { type: 'level', angle: 35 } }] },
    });
    const at = (degrees) =>
      sim.materialAt(39 * Math.sin((degrees * Math.PI) / 180), 39 * Math.cos((degrees * Math.PI) / 180), 0);
    expect([0, 34, 36, 90, 180].map(at)).toEqual(['sand', 'sand', 'rock', 'rock', 'rock']);
  });

  test('strata repeat, and are raised by their warp', () => {
    const sim = world([{ material: 'tin', where: { type: 'strata', period: 10, thickness: 2, height: -3, warp: 1 } }]);
    const beds = [-0.9, -1.1, -2.9, -3.1, -1001.1, -1003.1].map((y) => sim.materialAt(0, y, 0) === 'tin');
    expect(beds).toEqual([false, true, true, false, true, false]);
  });

  test.each([
    ['ops', () => ops.x],
    ['a function', () => (x) => x],
  ])("a plugin's node written with %s places them on workers too", async (_, density) => {
    const nodes = [defineNode({ name: 'east', parameters: {}, density })];
    const sim = world([{ material: 'tin', where: { type: 'east' } }], {
      plugins: [...plugins, { name: 'nodes', nodes }],
      workers: 1,
      viewDistance: 32,
    });
    const meshes = await sim.meshes();
    expect(meshes.length).toBeGreaterThan(3);
    for (const mesh of meshes) {
      const names = Array.from(
        { length: mesh.positions.length / 3 },
        (_, n) => sim.materials[mesh.materials?.[n] ?? 0].name,
      );
      expect(names).toEqual(names.map((_, n) => (pointOf(mesh, n)[0] >= 0 ? 'tin' : 'rock')));
    }
  });

  test('an unknown name is refused with its place', () => {
    const text = '{ "density": 1,\n"materials": [{ "material": "tinn", "where": 1 }] }';
    expect(() => readRecipe(text, { plugins })).toThrow(/2.*materials\[0\].material is "tinn".*did you mean "tin"/);
    expect(() => simulate().edit({ tool: 'paint', center: [0, 0, 0], radius: 1, material: 'tin' })).toThrow(
      'material is "tin"',
    );
    expect(() => simulate({ terrain: { density: { type: 'crust', thickness: 1 } } })).toThrow(
      'density.type is "crust"',
    );
    expect(() => simulate({ plugins: [{ name: 'a', materials: [{ name: 'b', hardness: NaN }] }] })).toThrow(
      'hardness is NaN',
    );
  });
});

describe('the ocean', () => {
  test('has sand on the reef, and beds and ore in the wall of a tunnel', () => {
    const sim = simulate({ terrain: 'ocean', seed: 7, spawn: undefined });
    expect(sim.raycast(sim.submarine.position, [0, -1, 0]).material).toBe('sand');
    edited(sim, { tool: 'carve', center: [0, -72, 60], to: [0, -72, -160], radius: 5 });
    const walls = new Set();
    for (let z = -160; z < 60; z++)
      for (const angle of [0, 1, 2, 3, 4, 5])
        walls.add(sim.raycast([0, -72, z], [Math.cos(angle), Math.sin(angle), 0], 6)?.material);
    expect([...walls]).toEqual(expect.arrayContaining(['rock', 'limestone', 'copper', 'iron']));
  });

  test('meshes agree with rays and materialAt, at every level, dug or not', async () => {
    const sim = simulate({ terrain: 'ocean', seed: 11, spawn: undefined, viewDistance: 256, detailDistance: 32 });
    edited(sim, ...[10, 70, 170].map((z) => ({ tool: 'carve', center: [0, -50, z], radius: 20 })));
    const byLevel = [];
    for (const mesh of await sim.meshes()) {
      const tally = (byLevel[mesh.lod] ??= { agreed: 0, loose: 0, all: 0, names: new Set() });
      for (let n = 0; n < mesh.positions.length / 3; n += 7) {
        const found = sim.materialAt(...vec.along(pointOf(mesh, n), mesh.normals.subarray(3 * n, 3 * n + 3), -0.02));
        if (!found) continue;
        tally.all++;
        const drawn = sim.materials[mesh.materials?.[n] ?? 0];
        if (found === drawn.name) tally.agreed++;
        else if (drawn.loose || sim.materials.find(({ name }) => name === found).loose) tally.loose++;
        tally.names.add(found);
      }
    }
    expect(byLevel.length).toBeGreaterThanOrEqual(3);
    byLevel.forEach(({ agreed, loose, all, names }, level) => {
      expect(names.size).toBeGreaterThanOrEqual(3);
      // Only sand, which goes by slope, is judged differently by a coarse chunk.
      expect((agreed + loose) / all).toBeGreaterThan(0.995);
      expect(loose / all).toBeLessThan(level === 0 ? 0.01 : 0.2);
    });
  });

  test('gives its materials to meshRegion', () => {
    const terrain = compileTerrain(presets.ocean, 7);
    const found = meshRegion(terrain, { min: [0, -64, -64], max: [64, 0, 0] }).flatMap(({ materials }) => [
      ...(materials ?? []),
    ]);
    expect(new Set(found.map((number) => terrain.materials[number].name))).toEqual(
      new Set(['rock', 'sand', 'limestone']),
    );
  });
});

describe('borders', () => {
  const disc = { center: [3.3, 0.25, -1.7], radius: 9 };
  test.each([
    ['placed', () => world([{ material: 'tin', where: ball(disc.center, disc.radius) }], { viewDistance: 32 })],
    ['painted', () => edited(world([], { viewDistance: 32 }), { tool: 'paint', material: 'tin', ...disc })],
    [
      'painted over another',
      () =>
        edited(
          world([{ material: 'sand', where: 1 }], { viewDistance: 32 }),
          { tool: 'paint', material: 'gold', ...disc, radius: 14 },
          { tool: 'paint', material: 'tin', ...disc },
        ),
    ],
  ])('a %s disc is drawn round, in triangles of one material that cover the ground once', async (_, make) => {
    const sim = make();
    const drawn = watchDrawing(sim);
    await sim.meshes();
    const number = sim.materials.findIndex(({ name }) => name === 'tin');
    let [area, outermost, innermost] = [0, 0, Infinity];
    for (const mesh of drawn.values()) {
      let covered = 0;
      for (let at = 0; at < mesh.indices.length; at += 3) {
        const materials = new Set(Array.from(mesh.indices.subarray(at, at + 3), (vertex) => mesh.materials?.[vertex]));
        const corners = cornersOf(mesh, at);
        if (areaOf(corners) < 1e-4) continue;
        expect(materials.size).toBe(1);
        covered += areaOf(corners);
        const radii = corners.map((corner) => vec.distance(corner, disc.center));
        if (!materials.has(number)) innermost = Math.min(innermost, ...radii);
        else [area, outermost] = [area + areaOf(corners), Math.max(outermost, ...radii)];
      }
      for (let at = 0; at < mesh.plain.indices.length; at += 3) covered -= areaOf(cornersOf(mesh.plain, at));
      expect(covered).toBeCloseTo(0, 1);
    }
    expect(area / (Math.PI * 81)).toBeCloseTo(1, 1);
    expect(Math.max(outermost - 9, 9 - innermost)).toBeLessThan(0.08);
  });
});

describe('edits', () => {
  const inRock = { tool: 'fill', center: [0, -2, 0], radius: 5 };

  test('soft or weak paint covers its share, and has no saw teeth', () => {
    /** The area of tin on the floor, and the radius of a disc with as long a border, by Crofton's formula. */
    function measure(brush) {
      const sim = edited(world([]), { tool: 'paint', center: [0, 0, 0], radius: 20, material: 'tin', ...brush });
      let [points, crossings] = [0, 0];
      for (let z = -20.5; z < 21; z++) {
        const row = Array.from({ length: 84 }, (_, n) => sim.materialAt(n / 2 - 20.9, 0.2, z) === 'tin');
        points += row.filter(Boolean).length;
        crossings += row.filter((isTin, n) => n > 0 && isTin !== row[n - 1]).length;
      }
      return { area: points / 2, borderRadius: crossings / 4 };
    }
    // Half of the effect is reached halfway through the fade, at 16 m.
    const soft = measure({ softness: 0.4 });
    expect(Math.abs(soft.area / (Math.PI * 16 ** 2) - 1)).toBeLessThan(0.12);
    expect(soft.borderRadius).toBeLessThan(1.4 * 16);
    expect(Math.abs(measure({ strength: 0.3 }).area / (Math.PI * 20 ** 2) - 0.3)).toBeLessThan(0.1);
  });

  test('patches of weak paint end on the rim of its shape', () => {
    const sim = edited(world([]), { tool: 'paint', center: [0, 0.25, 0], radius: 20, material: 'tin', strength: 0.6 });
    const isTin = (angle, radius) => sim.materialAt(radius * Math.cos(angle), 0.2, radius * Math.sin(angle)) === 'tin';
    const angles = Array.from({ length: 400 }, (_, n) => (n * Math.PI) / 200);
    const painted = angles.filter((angle) => isTin(angle, 19.4));
    expect(painted.filter((angle) => isTin(angle, 19.85)).length / painted.length).toBeGreaterThan(0.8);
    expect(painted.filter((angle) => isTin(angle, 20.15)).length / painted.length).toBeLessThan(0.05);
  });

  test('a fill leaves its material throughout its shape, until it is undone', () => {
    const sim = edited(world([]), { ...inRock, material: 'gold' });
    const column = () => [2.5, 0, -6.9, -7.1].map((y) => sim.materialAt(0, y, 0));
    expect(column()).toEqual(['gold', 'gold', 'gold', 'rock']);
    sim.undo();
    sim.step();
    expect(column()).toEqual([undefined, 'rock', 'rock', 'rock']);
  });

  test('a fill without one adds plain rock, even where ore was, and leaves the rest', () => {
    const sim = edited(world([{ material: 'tin', where: 1 }]), { tool: 'carve', center: [0, 0, 0], radius: 3 }, inRock);
    expect([2.5, -2, -5].map((y) => sim.materialAt(0, y, 0))).toEqual(['rock', 'rock', 'tin']);
    expect([0, 5.2].map((x) => sim.raycast([x, 9, 0], [0, -1, 0]).material)).toEqual(['rock', 'tin']);
  });
});

describe('the table', () => {
  const many = Array.from({ length: 400 }, (_, n) => defineMaterial({ name: `m${n}`, hardness: 1 + n }));

  test('holds hundreds, placed and painted, whatever the order of the plugins at a load', async () => {
    const materials = many.slice(200).map(({ name }, n) => ({ material: name, where: ball([4 * n, -9, 0], 1.5) }));
    const sim = world(materials, { plugins: [{ name: 'many', materials: many }] });
    edited(sim, ...many.map(({ name }, n) => ({ tool: 'paint', material: name, center: [4 * n, -2, 0], radius: 1.5 })));
    const file = await sim.save();
    const reordered = [...plugins, { name: 'many', materials: many.toReversed() }];
    for (const options of [{ plugins: reordered }, {}]) {
      const loaded = owned(await loadSimulation(file, options));
      expect(many.map((_, n) => loaded.materialAt(4 * n, -2, 0))).toEqual(many.map(({ name }) => name));
      expect(loaded.materialAt(4 * 199, -9, 0)).toBe('m399');
      expect(loaded.materials.find(({ name }) => name === 'm7').hardness).toBe(8);
    }
    expect(owned(await loadSimulation(file, { plugins: [{ name: 'many', materials: many }] })).hash()).toBe(sim.hash());
  });

  test('a plugin may redefine a built-in material, but not that of another plugin', () => {
    const sim = simulate({ plugins: [{ name: 'a', materials: [{ name: 'iron', hardness: 9 }] }] });
    expect(sim.materials.filter(({ name }) => name === 'iron').map(({ hardness }) => hardness)).toEqual([9]);
    expect(() => simulate({ plugins: [...plugins, { name: 'b', materials: [{ name: 'tin' }] }] })).toThrow(
      'defined twice',
    );
  });
});

test.each([2, 3, 10])('rock of hardness %i is drilled that many times slower', (hardness) => {
  function tunnel(where) {
    const materials = [defineMaterial({ name: 'hard', hardness })];
    const density = { type: 'plane', normal: [0, 0, 1], height: -12 };
    const sim = simulate({
      plugins: [{ name: 'ore', materials }],
      spawn: [0, 0, 0],
      terrain: { density, materials: [{ material: 'hard', where }] },
    });
    sim.control({ throttle: 1, drill: true });
    sim.step(4 * 64);
    const [, , from] = sim.submarine.position;
    sim.step(4 * 64);
    return from - sim.submarine.position[2];
  }
  expect(tunnel(-1) / tunnel(1) / hardness).toBeCloseTo(1, 1);
});

test('tapping the drill gets no bite out of hard rock', () => {
  const sim = world([{ material: 'tin', where: 1 }], { spawn: [0, 2.5, 0] });
  for (let tap = 0; tap < 40; tap++) {
    sim.control({ drill: tap % 2 === 0 });
    sim.step();
  }
  expect(sim.stats().edits).toBe(0);
});

test('the map and export show a material where it is', async () => {
  const sim = world([
    { material: 'tin', where: { type: 'intersection', of: [ball([30, -1, 30], 12), { type: 'crust', thickness: 2 }] } },
  ]);
  const ground = resource(sim.world, Ground);
  const areasAt = (height) =>
    BuildSlice.run({ update: ground.planUpdate(sliceGrid(0, 0, height, 1)), liquid: [] }, ground.terrain).materials.map(
      ({ material, mesh }) => {
        let area = 0;
        for (let at = 0; at < mesh.indices.length; at += 3)
          area += areaOf(
            Array.from(mesh.indices.subarray(at, at + 3), (n) => [mesh.positions[2 * n], mesh.positions[2 * n + 1], 0]),
          );
        return [sim.materials[material].name, area / (Math.PI * 144)];
      },
    );
  expect(areasAt(-1)).toEqual([['tin', expect.closeTo(1, 1)]]);
  expect(areasAt(-3)).toEqual([]);

  const [mesh] = await readValidGlb(await sim.exportGlb({ min: [0, -4, 0], max: [64, 4, 64] }));
  for (let n = 0; n < mesh.positions.length / 3; n++) {
    const isRed = mesh.colours[3 * n] === 1 && mesh.colours[3 * n + 1] === 0;
    expect(isRed).toBe(vec.distance(pointOf(mesh, n), [30, -1, 30]) <= 12);
  }
});

test('textures come from plugins alone, and change nothing that is simulated', async () => {
  const pluginWith = (textures?: object) => ({
    name: 'stone',
    materials: [defineMaterial({ name: 'granite', textures })],
  });
  const plugins = [pluginWith({ colour: 'granite.jpg' })];
  const sim = createSimulation({ terrain: 'hills', plugins });
  const granite = ({ materials }: typeof sim) => materials.find(({ name }) => name === 'granite');
  expect(granite(sim)!.textures).toEqual({ colour: 'granite.jpg', size: 4 });
  expect(sim.hash()).toBe(createSimulation({ terrain: 'hills', plugins: [pluginWith()] }).hash());
  expect(granite(await loadSimulation(await sim.save(), { plugins }))).toEqual(granite(sim));
  expect(granite(await loadSimulation(await sim.save(), { plugins: [{ name: 'stone' }] }))).not.toHaveProperty(
    'textures',
  );
  expect(mergeMaterials([], [granite(sim)])[0]).not.toHaveProperty('textures');
  expect(() => createSimulation({ plugins: [pluginWith({ normal: 7 })] })).toThrow(
    /textures\.normal is 7; expected the address/,
  );
});
