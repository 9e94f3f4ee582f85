import { expect, test } from 'vitest';
import {
  AllowEdit,
  createVolume,
  defineMaterial,
  edit,
  EditRefused,
  events,
  loadSimulation,
  onHook,
  replay,
  TerrainEdited,
} from '../../../app/index.js';
import { Journal } from '../../../app/page/storage/journal.js';
import { Ground } from '../../../components/terrain.js';
import { CommandQueue } from '../../../src/ecs/commands.js';
import { resource } from '../../../src/ecs/index.js';
import { runUpdate } from '../../../src/edits/block.js';
import { forEachCell } from '../../../src/math/box.js';
import { seededRandom } from '../../../src/math/random.js';
import { chunkGrid } from '../../../src/terrain/grid.js';
import { expectBalanced } from '../../support/liquids.js';
import { fingerprints, owned, simulate } from '../../support/worlds.js';

const plus = (a, b) => a.map((part, axis) => part + b[axis]);
const sum = (amounts: Record<string, number>) => Object.values(amounts).reduce((total, each) => total + each, 0);
const level = (options = {}) => simulate({ terrain: { density: { type: 'plane' } }, spawn: [0, 200, 0], ...options });

/** From a signed distance about the middle of `side` samples, with the distances beyond the band left out. */
function volumeOf(side, spacing, distance, materialOf?, palette?) {
  const places = Array.from({ length: side ** 3 }, (_, n) =>
    [n % side, Math.floor(n / side) % side, Math.floor(n / side ** 2)].map((part) => (part - (side - 1) / 2) * spacing),
  );
  const banded = (metres) => (Math.abs(metres) > 4 * spacing ? metres * Infinity : metres);
  const distances = Float32Array.from(places, (place) => banded(distance(...place)));
  const materials = materialOf && Uint8Array.from(places, (place, n) => (distances[n] <= 0 ? materialOf(...place) : 0));
  return createVolume({ size: [side, side, side], spacing, distances, materials, palette });
}
const ball = (radius, spacing = 1, ...materials) =>
  volumeOf(Math.ceil((2 * radius) / spacing) + 5, spacing, (x, y, z) => Math.hypot(x, y, z) - radius, ...materials);

test.each([
  ['ocean', 'replace', [40, 30, -7]],
  ['classic', 'add', [3, 400, 1001]],
])('a copy of %s keeps its surface and materials in another place: %s', (terrain, mode, shift) => {
  const sim = simulate({ terrain, seed: 2 });
  const middle = sim.raycast([100, 60, 100], [0, -1, 0]).point;
  edit(sim.world, { tool: 'paint', center: middle, radius: 5, material: 'gold' });
  const volume = sim.copy({ min: plus(middle, [-10, -11.5, -10]), max: plus(middle, [10, 10, 10.3]) });
  const other = level();
  edit(other.world, { tool: 'stamp', volume, mode, center: plus(plus(middle, [0, -0.75, 0.15]), shift) });
  const random = seededRandom(1, 'copy');
  let [rock, same] = [0, 0];
  for (let n = 0; n < 4000; n++) {
    const point = plus(
      middle,
      [0, 0, 0].map(() => 14 * random() - 7),
    );
    expect(other.density(...plus(point, shift)) / resource(other.world, Ground).terrain.clamp).toBeCloseTo(
      sim.density(...point) / resource(sim.world, Ground).terrain.clamp,
      9,
    );
    if (!sim.materialAt(...point)) continue;
    rock++;
    same += Number(other.materialAt(...plus(point, shift)) === sim.materialAt(...point));
  }
  expect(rock).toBeGreaterThan(500);
  expect(same / rock).toBeGreaterThan(0.97);
});

test('a copy that is put back where it was changes no rock, and leaves no seam', () => {
  const sim = simulate({ terrain: 'classic', seed: 2, spawn: [0, 200, 0] });
  const volume = sim.copy({ min: [-12, -12, -12], max: [12, 12, 12] });
  const { removed, added } = edit(sim.world, { tool: 'stamp', volume, center: [0, 0, 0], mode: 'replace' });
  expect([removed, added]).toEqual([{}, {}]);
});

test.each([{ density: { type: 'plane' } }, 'classic'])(
  'a copy that is cut from its own place leaves nothing: %j',
  (terrain) => {
    const sim = simulate({ terrain, seed: 2, spawn: [0, 200, 0] });
    const volume = sim.copy({ min: [-12, -12, -12], max: [12, 12, 12] });
    expect(edit(sim.world, { tool: 'stamp', volume, center: [0, 0, 0], mode: 'cut' }).removed.rock).toBeGreaterThan(
      500,
    );
    const left = [];
    forEachCell({ min: [-11, -11, -11], max: [11, 11, 11] }, 1, (...at) => sim.materialAt(...at) && left.push(at));
    expect(left).toEqual([]);
  },
);

test('add, cut and replace do as they say', () => {
  const sim = level();
  const volume = { ...ball(6, 1, undefined, ['gold']), bounds: { min: [0, 0, 0], max: [16, 16, 16] } };
  const whole = (4 / 3) * Math.PI * 216;
  const stamp = (mode, x) => edit(sim.world, { tool: 'stamp', volume, mode, center: [x, 0, 0] });
  const [add, cut, replace] = [stamp('add', 0), stamp('cut', 40), stamp('replace', 80)];
  for (const [found, truth] of [
    [add.added.gold, whole],
    [add.removed.rock, whole / 2],
    [cut.removed.rock, whole / 2],
    [replace.added.gold, whole],
    [replace.removed.rock, 16 * 16 * 8],
  ])
    expect(Math.abs(found / truth - 1)).toBeLessThan(0.02);
  expect([Object.keys(add.added), cut.added]).toEqual([['gold'], {}]);
  expect([0, 40, 80].map((x) => sim.materialAt(x, -3, 0))).toEqual(['gold', undefined, 'gold']);
  expect([0, 40, 80].map((x) => sim.materialAt(x + 5, -5, 5))).toEqual(['rock', 'rock', undefined]);
});

test.each([
  [1, 1],
  [1, 2.5],
  [0.25, 1],
  [1, 0.3],
])('a ball with a spacing of %f m, turned and scaled by %f, is smooth and of the right size', (spacing, scale) => {
  const sim = level();
  const [radius, center] = [scale < 1 ? 18 : 6, [0.3, 60.6, 0.1]];
  edit(sim.world, { tool: 'stamp', volume: ball(radius, spacing), center, scale, rotation: [1, 0.5, 2] });
  const random = seededRandom(2, 'rays');
  for (let n = 0; n < 100; n++) {
    const way = [0, 0, 0].map(() => random() - 0.5);
    const from = plus(
      center,
      way.map((part) => (30 * part) / Math.hypot(...way)),
    );
    const { distance } = sim.raycast(
      from,
      way.map((part) => -part),
    );
    expect(Math.abs(30 - distance - radius * scale)).toBeLessThan(0.16);
  }
});

test('stamps and boxes turn as a submarine does', () => {
  const [yaw, pitch] = [0.9, 0.5];
  const nose = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
  const sim = level();
  const ends = (x, _y, z) => (z < -2 ? 1 : z > 2 ? 2 : x > 0 ? 3 : 0);
  const volume = ball(7, 1, ends, ['rock', '#ff0000', 'gold', 'moss']);
  edit(sim.world, { tool: 'stamp', volume, center: [0, 50, 0], rotation: [yaw, pitch, 0.3] });
  const along = (center, metres) =>
    plus(
      center,
      nose.map((part) => metres * part),
    );
  expect([5, -5].map((metres) => sim.materialAt(...along([0, 50, 0], metres)))).toEqual(['#FF0000', 'gold']);
  expect(sim.raycast(along([0, 50, 0], -20), nose).material).toBe('gold');
  edit(sim.world, { tool: 'stamp', volume, center: [50, 50, 0], rotation: [0, 0, Math.PI / 2] });
  expect([45, 55].map((y) => sim.materialAt(50, y, 0))).toEqual(['moss', 'rock']);

  edit(sim.world, { tool: 'fill', shape: 'box', size: [5, 5, 40], center: [0, 100, 0], rotation: [yaw, pitch, 0.3] });
  expect(sim.raycast(along([0, 100, 0], -30), nose).distance).toBeCloseTo(10, 1);
});

test('a volume stamped a hundred times is queued, journalled, saved and recorded once', async () => {
  const volume = simulate({ terrain: 'classic' }).copy({ min: [0, -16, 0], max: [24, 8, 24] });
  async function sizes(count) {
    const sim = level();
    const journal = new Journal();
    sim.step();
    for (let n = 0; n < count; n++)
      sim.edit({
        tool: 'stamp',
        volume: structuredClone(volume),
        center: [30 * n, 40, 0],
        rotation: [n, 0, 0],
        scale: 0.5,
      });
    resource(sim.world, CommandQueue).forEach((sent) => journal.addCommand(sent));
    const queued = await sim.save();
    sim.step();
    const [saved, recording] = [await sim.save(), await sim.recording()];
    const loaded = owned(await loadSimulation(queued));
    loaded.step();
    expect(loaded.hash()).toBe(sim.hash());
    expect(sim.stats().undoDepth).toBe(count);
    expect(await replay(recording)).toMatchObject({ matches: true });
    expect(owned(await loadSimulation(saved)).density(1, 38, 2)).toBe(sim.density(1, 38, 2));
    return [queued, saved, recording].map(({ length }) => length).concat(journal.encode().length / 4);
  }
  const [one, hundred] = [await sizes(1), await sizes(100)];
  expect(one[1]).toBeGreaterThan(10_000);
  hundred.forEach((size, n) => expect((size - one[n]) / 99).toBeLessThan(80));
});

test('changing a volume after it is sent changes only later stamps', () => {
  const sim = level();
  const volume = ball(5, 1, undefined, ['gold']);
  sim.edit({ tool: 'stamp', volume, center: [0, 30, 0] });
  volume.palette[0] = 'moss';
  sim.edit({ tool: 'stamp', volume, center: [30, 30, 0] });
  volume.distances.fill(9);
  sim.edit({ tool: 'stamp', volume, center: [60, 30, 0] });
  sim.step();
  expect([0, 30, 60].map((x) => sim.materialAt(x, 30, 0))).toEqual(['gold', 'moss', undefined]);
  sim.undo();
  sim.undo();
  sim.step();
  expect([0, 30].map((x) => sim.materialAt(x, 30, 0))).toEqual(['gold', undefined]);
});

test('a job for a worker has only the part of a volume that it needs, at any stride', () => {
  const sim = level();
  edit(sim.world, { tool: 'stamp', volume: ball(40), center: [5, 70, 3], rotation: [1, 2, 3], scale: 1.2 });
  const ground = resource(sim.world, Ground);
  const bytes = ({ tiles }) => tiles.reduce((total, tile) => total + (tile.length ?? 0), 0);
  const [whole] = ground.log.volumes.values();
  for (const [at, lod] of [
    [[1, 2, 0], 0],
    [[-1, 0, -1], 0],
    [[0, 1, -1], 1],
    [[0, 0, 0], 2],
  ]) {
    const grid = chunkGrid(at, lod);
    const job = structuredClone(ground.planUpdate(grid, undefined));
    if (lod === 0) expect(bytes(job.pending.patched.get(0).stamp.volume)).toBeLessThan(bytes(whole) / 2);
    const { samples } = runUpdate(job, ground.terrain).block;
    for (let n = 0; n < samples.length; n += lod ? 211 : 13) {
      const point = plus(
        grid.origin,
        [n % 35, Math.floor(n / 35) % 35, Math.floor(n / 1225)].map((part) => part << lod),
      );
      if (samples[n] !== ground.sample(...point)) expect.fail(`the samples differ at ${point}`);
    }
  }
});

test('a stamp is drawn on its surface at every level of detail', async () => {
  const sim = simulate({ terrain: { density: -10 }, spawn: [0, 0, 0], viewDistance: 256, detailDistance: 24 });
  const volume = ball(10, 1, undefined, ['gold']);
  const centers = [20, 90, 200].map((x) => [x, 3, 5]);
  for (const center of centers) sim.edit({ tool: 'stamp', volume, center, rotation: [1, 1, 1] });
  sim.step();
  const meshes = await sim.meshes();
  expect(new Set(meshes.map(({ lod }) => lod)).size).toBeGreaterThan(2);
  for (const { origin, positions, materials } of meshes) {
    expect(new Set([...materials].map((number) => sim.materials[number].name))).toEqual(new Set(['gold']));
    for (let at = 0; at < positions.length; at += 3) {
      const point = plus(origin, positions.subarray(at, at + 3));
      const gap = Math.min(...centers.map((center) => Math.hypot(...center.map((part, axis) => part - point[axis]))));
      expect(Math.abs(gap - 10)).toBeLessThan(0.1);
    }
  }
});

test('a stamp displaces liquid, and leaves a submarine a way out', () => {
  const sim = level({ spawn: [0, 6, 0] });
  sim.pour({ liquid: 'brine', at: [3, 1, 0], volume: 40 });
  sim.step(32);
  sim.edit({ tool: 'stamp', volume: ball(12), center: [0, 4, 0] });
  sim.step();
  expect(events(sim.world, TerrainEdited).map(({ tool }) => tool)).toEqual(['stamp', 'carve']);
  expect(sim.density(...sim.submarine.position)).toBeLessThan(0);
  expect(sim.liquidAt(3, 0.1, 5)).toBeUndefined();
  expectBalanced(sim);
});

test('a stamp that AllowEdit refuses leaves nothing behind, and the next still works', async () => {
  const guard = onHook(
    AllowEdit,
    (_world, { tool, mode, bounds }) => tool === 'stamp' && mode === 'add' && bounds.min[0] > 0,
  );
  const sim = level({ plugins: [{ name: 'guard', hooks: [guard] }] });
  const [volume, materials] = [ball(5, 1, undefined, ['#123456']), sim.materials.length];
  sim.edit({ tool: 'stamp', volume, center: [0, 30, 0] });
  sim.step();
  expect(events(sim.world, EditRefused)).toHaveLength(1);
  expect([sim.materials.length, resource(sim.world, Ground).log.volumes.size]).toEqual([materials, 0]);
  sim.edit({ tool: 'stamp', volume, center: [0, 30, 0] });
  sim.edit({ tool: 'stamp', volume, center: [30, 30, 0] });
  sim.step();
  expect(sum(events(sim.world, TerrainEdited)[0].added)).toBeGreaterThan(500);
  for (const each of [sim, owned(await loadSimulation(await sim.save()))])
    expect(each.materialAt(30, 30, 0)).toBe('#123456');
});

test("a copy's materials go by name, and one that a world lacks is refused", () => {
  const plugin = (...names) => ({ name: 'ores', materials: names.map((name) => defineMaterial({ name })) });
  const from = level({ plugins: [plugin('tin')] });
  edit(from.world, { tool: 'fill', center: [0, -20, 0], radius: 4, material: 'tin' });
  const stamp = { tool: 'stamp', volume: from.copy({ min: [-6, -26, -6], max: [6, -14, 6] }), center: [0, 50, 0] };
  const to = level({ plugins: [plugin('zinc', 'tin')] });
  edit(to.world, stamp);
  expect([0, 5].map((x) => to.materialAt(x, 50, 0))).toEqual(['tin', 'rock']);
  expect(() => level().edit(stamp)).toThrow(/volume\.palette\[1\] is "tin"/);
  expect(Object.keys(edit(level().world, { ...stamp, material: 'gold' }).added)).toEqual(['gold']);
});

test.each([
  [{ volume: undefined }, /volume is missing; expected a volume/],
  [{ volume: 'hull.stl' }, /volume is "hull.stl"; expected a volume/],
  [{ volume: { ...ball(2), distances: [] } }, /volume\.distances .*expected a Float32Array/],
  [{ volume: '0'.repeat(32) }, /no volume of that id/],
  [{ scale: 100 }, /scale is 100; expected at most 72, since a stamp is at most 288 m a side/],
  [{ radius: 3 }, /radius is 3; expected none for a stamp/],
  [{ tool: 'carve', radius: 3 }, /volume is an object; expected none, unless tool is "stamp"/],
  [{ tool: 'carve', radius: 3, volume: undefined, rotation: [1, 0, 0] }, /rotation .*unless shape is "box"/],
])('a faulty request is refused, and nothing is queued: %#', (fault, message) => {
  const sim = level();
  expect(() => sim.edit({ tool: 'stamp', volume: ball(2), center: [0, 0, 0], ...fault })).toThrow(message);
  expect(resource(sim.world, CommandQueue)).toEqual([]);
});

test('a copy that is too large or inside out is refused', () => {
  for (const max of [
    [300, 1, 1],
    [1, -1, 1],
  ])
    expect(() => level().copy({ min: [0, 0, 0], max })).toThrow(/copy: max .* at most 288 m/);
});

test('rock that is masked out of a copy keeps its volume when it is stamped back, turned', () => {
  const sim = level();
  const { added } = edit(sim.world, {
    tool: 'fill',
    shape: 'box',
    size: [7, 5, 9],
    center: [0, 6.3, 0],
    material: 'gold',
  });
  const copy = sim.copy({ min: [-8, -4, -8], max: [8, 12, 8] });
  const isLoose = (at) => copy.palette[copy.materials[at]] === 'gold';
  const distances = copy.distances.map((metres, at) => (isLoose(at) ? metres : Math.max(metres, 1)));
  const volume = createVolume({ ...copy, distances, bounds: undefined });
  const stamped = edit(sim.world, { tool: 'stamp', volume, center: [50.2, 30, 0], rotation: [0.5, 1, 2] });
  expect(Object.keys(stamped.added)).toEqual(['gold']);
  expect(Math.abs(stamped.added.gold / added.gold - 1)).toBeLessThan(0.05);
});

test('workers mesh a stamp as the calling thread does', async () => {
  const stamp = { tool: 'stamp', volume: ball(20), center: [30, 10, 0], rotation: [1, 2, 3] };
  const [alone, pooled] = await Promise.all(
    [0, 1].map(async (workers) => {
      const sim = level({ spawn: [0, 40, 0], viewDistance: 64, detailDistance: 24, workers });
      edit(sim.world, stamp);
      return fingerprints(await sim.meshes()).sort();
    }),
  );
  expect(pooled).toEqual(alone);
});
