import type { FigureShape } from '../../../../public-view.js';
import { vec, type ReadonlyVec3, type Vec3 } from '../../../../public.js';
import { ORES } from '../../../mining/components.js';
import { BRASS, DECK, IRON, TIMBER } from './hull.js';
import { ORE_COLOURS } from './gear.js';
import { blend, Model, paint, scatter, SIDES, times, TURN } from './model.js';

export const LAMPLIGHT = '#FFC070';
const [YELLOW, RED, WINDOW] = [paint('#FFA914', 0.15), paint('#C8452B', 0.08), paint('#FFD488', 2.2)];

/** A ring of buoys round the place where a submarine lies, each with a lamp under water and one on a pole. */
export function berthShape(detail: number): FigureShape {
  const model = new Model(detail);
  const BUOYS = 6;
  const at = (turns: number, y: number): Vec3 => [3.4 * Math.sin(TURN * turns), y, 3.4 * Math.cos(TURN * turns)];
  model.ring([0, 1.2, 0], 3.4, 0.09, (_, v) => (Math.floor(24 * v) % 2 ? YELLOW : IRON), false, 48);
  for (let n = 0; n < BUOYS; n++) {
    const turns = (n + 0.5) / BUOYS;
    model
      .blob(at(turns, 1.2), [0.28, 0.36, 0.28], n % 2 ? RED : YELLOW)
      .tube([at(turns, 0), at(turns, 2.9)], [0.035], IRON, { sides: 4 });
    model.lamp(at(turns, 2.9), 0.1, LAMPLIGHT).lamp(at(turns, 0), 0.12, LAMPLIGHT, { phase: turns });
  }
  return model.finish('berth', { roughness: 0.4 });
}

/** What shows of an outpost from afar, whatever is in the way. */
export const beaconShape = (detail: number): FigureShape =>
  new Model(detail)
    .glow([0, 1, 0], 3, '#FFA83C', { strength: 1.6, phase: 0 })
    .glow([0, 1, 0], 8, LAMPLIGHT, { strength: 0.15 })
    .finish('beacon', { glowsThroughRock: true, glowReach: 260 });

/** Metres over the moon pool's berth. */
export const DECK_HEIGHT = 3.3;

function addHut(model: Model, [x, y, z]: Vec3): void {
  for (let n = 0; n < 6; n++)
    model.box([x, y + 0.22 + 0.44 * n, z], [3.8, 0.42, 2.4], blend(paint('#3F8F9A'), paint('#2C6670'), scatter(n)));
  for (const side of SIDES) model.box([x + side * 1.08, y + 3.05, z], [2.5, 0.14, 3], RED, 0, -side * 0.42);
  model.sheet(1, 1, (up, across) => [[x + (1 - up) * 3.8 * (across - 0.5), y + 2.62 + 0.85 * up, z - 1.2], DECK]);
  model.box([x + 1, y + 1, z - 1.2], [0.9, 2, 0.1], TIMBER);
  for (const [across, up, radius] of [
    [-0.75, 1.5, 0.5],
    [1, 1.5, 0.2],
  ]) {
    const at: Vec3 = [x + across, y + up, z - 1.26];
    model
      .ring(at, radius, 0.07, BRASS, true, 14)
      .blob(at, [radius, radius, 0.05], WINDOW, 12)
      .glow(at, 2.6 * radius, LAMPLIGHT, { strength: 0.3 });
  }
}

/** The deck on the ledge, to the south of the berth; lamps strung over the pool; and lamps along the way in from `door`. */
export function workshopShape(door: ReadonlyVec3, detail: number): FigureShape {
  const [model, y] = [new Model(detail), DECK_HEIGHT];
  const planks = model.count(22);
  for (let n = 0; n < planks; n++)
    model.box(
      [14 * ((n + 0.5) / planks - 0.5), y - 0.1, 6.9 + 0.15 * scatter(n)],
      [14 / planks - 0.05, 0.2, 5],
      blend(DECK, TIMBER, scatter(n, 1)),
    );
  for (const x of [-6, -2, 2, 6])
    model.rod([x, -4, 4.5], [x, y + 0.7, 4.5], [0.2], TIMBER).blob([x, y + 0.7, 4.5], [0.22, 0.08, 0.22], BRASS, 6);
  addHut(model, [-1.6, y, 6.9]);

  // A crane, the bench, and a bin for each ore.
  const jib: Vec3 = [1.2, y + 4.2, 1.2];
  model
    .rod([3.4, y, 5.6], [3.4, y + 3.2, 5.6], [0.24, 0.18], YELLOW)
    .tube([[3.8, y + 2.9, 6.4], jib], [0.18, 0.11], YELLOW);
  model
    .tube([jib, vec.add(jib, [0, -1.8, 0])], [0.03], IRON, { sides: 3 })
    .ring(vec.add(jib, [0, -2, 0]), 0.2, 0.06, BRASS, true, 10);
  model
    .box([1.7, y + 0.9, 6.2], [2, 0.14, 0.9], DECK)
    .box([1.7, y + 0.4, 6.2], [1.7, 0.85, 0.7], RED)
    .lamp([1.7, y + 1.25, 6.1], 0.1, '#7FE3FF');
  ORES.forEach((ore, n) => {
    const at: Vec3 = [[-5.4, -4.4, 4.4, 5.4, 0.9][n], y, 5 + 0.3 * (n % 2)];
    model
      .lathe(
        at,
        [
          [0.36, 0],
          [0.44, 0.45],
          [0.36, 0.9],
        ],
        TIMBER,
        8,
      )
      .box(vec.add(at, [0, 0.9, 0]), [0.45, 0.45, 0.45], paint(ORE_COLOURS[ore], 0.6), n, 0.7);
  });

  const colours = [LAMPLIGHT, '#FF8A6B', LAMPLIGHT, '#7DF0D8'];
  for (const [from, to] of [
    [-2.3, 0.9],
    [2.3, -0.9],
    [-1, 1],
  ]) {
    const [start, end] = [from, to].map((angle): Vec3 => [8.2 * Math.sin(angle), 8, 8.2 * Math.cos(angle)]);
    const cord = times(11, (n) =>
      vec.add(vec.along(start, vec.subtract(end, start), n / 10), [0, -1.1 * Math.sin((Math.PI * n) / 10), 0]),
    );
    model.tube(cord, [0.02], IRON, { sides: 3, rows: 10 });
    cord.slice(1, -1).forEach((at, n) => model.lamp(vec.add(at, [0, -0.1, 0]), 0.08, colours[n % 4]));
  }

  const inner: Vec3 = [0, -5, 0];
  const way = vec.subtract(door, inner);
  const right = vec.normalize([-way[2], 0, way[0]]);
  const onWay = (metres: number, turns: number, out: number) =>
    vec.add(vec.along(vec.along(inner, vec.normalize(way), metres), right, out * Math.sin(TURN * turns)), [
      0,
      out * Math.cos(TURN * turns),
      0,
    ]);
  const MOUTH = 15.8;
  model.tube(
    times(17, (n) => onWay(MOUTH, 0.05 * n - 0.4, 4.5)),
    [0.24],
    (u) => (Math.floor(16 * u) % 2 ? IRON : YELLOW),
    { rows: 48 },
  );
  for (let n = -3; n <= 3; n++) model.lamp(onWay(MOUTH + 0.4, n / 9, 4.4), 0.24, LAMPLIGHT);
  for (let n = 0; n < 7; n++)
    for (const side of SIDES) model.lamp(onWay(24 - 2.8 * n, side * 0.37, 4.1), 0.15, '#7DF0D8', { phase: n / 9 });
  return model.finish('workshop', { roughness: 0.8, grain: 16 });
}
