import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyBrushesAtPoints } from '../../../src/edits/brush.js';
import { editBounds, hardEdit, roundEdit } from '../../../src/edits/edit.js';
import { digestLog, loadLog, saveLog } from '../../../src/edits/log-codec.js';
import { EditLog } from '../../../src/edits/log.js';
import { boxAround } from '../../../src/math/box.js';
import { seededRandom } from '../../../src/math/random.js';
import { perAxis } from '../../../src/math/vector.js';
import { editGround, groundOf, withEdits } from '../../support/ground.js';

const hills = (x, y, z) => 2 * Math.sin(0.4 * x) * Math.cos(0.3 * z) - y;
const GRID = { origin: [-9, -9, -9], size: [19, 19, 19], stride: 1 } as const;

const place = fc.tuple(...Array(3).fill(fc.integer({ min: -40, max: 40 }).map((fifths) => fifths / 5)));
const request = fc.record({
  tool: fc.constantFrom('carve', 'fill', 'smooth', 'flatten', 'paint', 'erode'),
  shape: fc.constantFrom('sphere', 'box', 'capsule'),
  center: place,
  radius: fc.constantFrom(1.5, 3, 4.2),
  softness: fc.constantFrom(0, 0.5),
});
const player = fc.constantFrom(1, 2);

/** The bare terrain with these edits applied in turn, on one grid and with no cache. */
function replayed({ terrain }, edits, grid = GRID) {
  const voxels = { grid, samples: Int16Array.from(terrain.sampler.sampleGrid(grid)) };
  return withEdits(voxels, edits, terrain.stepsPerMetre).samples;
}

test('through edits, undos and redos by two players, the cached ground equals a replay of the strokes in effect', () => {
  const action = fc.tuple(player, fc.oneof(request, request, fc.constantFrom('undo', 'redo')));
  fc.assert(
    fc.property(fc.array(action, { minLength: 10, maxLength: 16 }), (actions) => {
      const ground = groundOf(hills);
      const { log } = ground;
      const strokes = [];
      const stacks = { 1: { undo: [], redo: [] }, 2: { undo: [], redo: [] } };
      for (const [who, what] of actions) {
        const stack = stacks[who];
        if (typeof what === 'string') {
          log.rewind(what, who);
          stack[what === 'undo' ? 'redo' : 'undo'].push(...stack[what].splice(-1));
        } else {
          editGround(ground, what, log.strokes.after(who), who);
          strokes.push(log.edit(log.length - 1));
          stacks[who] = { undo: [...stack.undo, strokes.at(-1)], redo: [] };
        }
        const inEffect = strokes.filter((edit) => stacks[1].undo.includes(edit) || stacks[2].undo.includes(edit));
        expect(ground.read(GRID).join()).toBe(replayed(ground, inEffect).join());
      }
      const loaded = loadLog(saveLog(log));
      expect(groundOf(hills, loaded).read(GRID).join()).toBe(ground.read(GRID).join());
      for (const who of [1, 2])
        for (const way of ['undo', 'redo'] as const)
          expect(loaded.strokes.depth(way, who)).toBe(stacks[who][way].length);
    }),
    { seed: 4, numRuns: 12 },
  );
});

test('undoing hundreds of strokes in one place, through its checkpoints, gives each earlier state', () => {
  const [ground, random] = [groundOf(hills), seededRandom(1, 'strokes')];
  const grid = { origin: [0, 0, 0], size: [8, 8, 8], stride: 1 } as const;
  const states = Array.from({ length: 300 }, (_, n) => {
    const before = ground.read(grid).join();
    const edit = { tool: n % 2 ? 'carve' : 'fill', center: perAxis(() => 8 * random()), radius: 2 };
    editGround(ground, edit, ground.log.strokes.after(1), 1);
    return before;
  });
  expect(ground.checkpoints.bytes).toBeGreaterThan(0);
  for (const state of states.reverse()) {
    ground.log.rewind('undo', 1);
    expect(ground.read(grid).join()).toBe(state);
  }
});

test('a sample gets the same value on a fine grid, on a coarse one and as a loose point', () => {
  const coarse = { origin: [-9, -9, -9], size: [7, 7, 7], stride: 3 } as const;
  const points = Array.from({ length: 343 }, (_, n) => perAxis((axis) => 3 * (Math.floor(n / 7 ** axis) % 7) - 9));
  fc.assert(
    fc.property(fc.array(request, { minLength: 6 }), (requests) => {
      const ground = requests.reduce((each, next) => editGround(each, next), groundOf(hills));
      const { log, terrain } = ground;
      const expected = Int16Array.from(points, (point) => ground.sample(...point));
      const edits = requests.map((_, n) => log.edit(n));
      expect(replayed(ground, edits, coarse)).toEqual(expected);
      const loose = replayed(ground, [], coarse);
      applyBrushesAtPoints(log.pack([...edits.keys()]), Int32Array.from(points.flat()), loose, terrain.stepsPerMetre);
      expect(loose).toEqual(expected);
    }),
    { seed: 6, numRuns: 12 },
  );
});

function scatteredLog(count, afterEach = (log) => void log) {
  const [log, random] = [new EditLog(), seededRandom(2, 'log')];
  for (let n = 0; n < count; n++) {
    const from = perAxis(() => 300 * random() - 150);
    const to = perAxis((axis) => from[axis] + 40 * random() - 20);
    log.append(roundEdit(hardEdit('carve', from, to, 1 + 9 * random())), log.strokes.after(1), 1);
    afterEach(log);
  }
  return log;
}

test('the spatial index finds exactly the edits that a scan does', () => {
  const [log, random] = [scatteredLog(2000), seededRandom(3, 'boxes')];
  const bounds = Array.from({ length: 2000 }, (_, n) => editBounds(log.edit(n)));
  let found = 0;
  for (let n = 0; n < 200; n++) {
    const centre = perAxis(() => Math.floor(300 * random()) - 150);
    const [box, since] = [boxAround(centre, Math.floor(30 * random())), Math.floor(2000 * random() ** 3)];
    const meets = ({ min, max }) => [0, 1, 2].every((axis) => min[axis] <= box.max[axis] && max[axis] >= box.min[axis]);
    const expected = [...bounds.keys()].filter((edit) => edit >= since && meets(bounds[edit]));
    expect([log.touching(box, since), log.touches(box, since)]).toEqual([expected, expected.length > 0]);
    found += expected.length;
  }
  expect(found).toBeGreaterThan(1000);
});

test.each([0, 255, 256, 700])('a log of %i edits loads whole, and its digest ignores when it was hashed', (count) => {
  const [log, hashedOften] = [scatteredLog(count), scatteredLog(count, digestLog)];
  const loaded = loadLog(saveLog(log));
  const editsOf = (each) => Array.from({ length: each.length }, (_, n) => each.edit(n));
  expect(editsOf(loaded)).toEqual(editsOf(log));
  for (const other of [hashedOften, loaded]) expect(digestLog(other)).toEqual(digestLog(log));
  expect(digestLog(scatteredLog(count + 1))).not.toEqual(digestLog(log));
});
