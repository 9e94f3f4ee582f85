// What the boats are built of: a planked hull, a wheelhouse, and what has grown on them.
import { vec, type Vec3 } from '../../../../public.js';
import { blend, curve, paint, scatter, SIDES, times, type Model, type Paint } from './model.js';

export const [TIMBER, DECK, IRON, BRASS] = ['#6B4A32', '#A8865A', '#4A525E', '#D9A04A'].map((colour) => paint(colour));
export const [RUST, WEED, WHITE, HOLE] = ['#94401F', '#4F7A3C', '#B8B498', '#0C1418'].map((colour) => paint(colour));

export interface Hull {
  /** Metres. The keel is at `keel`, and the gunwale amidships `depth` above it. */
  readonly length: number;
  readonly beam: number;
  readonly keel: number;
  readonly depth: number;
  readonly colour: Paint;
  /** Metres from the gunwale down to the deck. */
  readonly bulwark: number;
  /** The shares of its length, from the bow, between which the planks are gone. */
  readonly breach?: readonly [number, number];
}

/** From bow to stern, as shares: its width, and the rise of its gunwale and of its keel. */
const PLAN = [0.02, 0.55, 0.88, 1, 1, 0.92, 0.7];
const SHEER = [0.32, 0.17, 0.06, 0, 0, 0.03, 0.1];
const ROCKER = [0.12, 0.02, 0, 0, 0, 0.06, 0.3];

/** `up` runs from -1 at the left gunwale, through 0 at the keel, to 1 at the right. */
export function onHull({ length, beam, keel, depth }: Hull, along: number, up: number): Vec3 {
  const [low, high, rise] = [curve(ROCKER, along), 1 + curve(SHEER, along), Math.abs(up) ** 1.5];
  const rake = 0.1 * (1 - rise) * (1 - along) ** 4;
  const x = (beam / 2) * curve(PLAN, along) * Math.sin((up * Math.PI) / 2);
  return [x, keel + depth * (low + (high - low) * rise), length * (along + rake - 0.5)];
}

/** A tuft of weed, or a clump of sponges. */
export function addGrowth(model: Model, at: Vec3, n: number): void {
  const isWeed = n % 3 > 0;
  const colour = paint(isWeed ? ['#5F9A3C', '#8FA83A'][n % 2] : ['#E0703C', '#B0569C'][n % 2], 0.1);
  for (let stalk = 0; stalk < model.count(4); stalk++) {
    const [x, height, z] = [0, 1, 2].map((axis) => scatter(n + at[2], 3 * stalk + axis) - 0.5);
    if (!isWeed)
      model.tube([at, vec.add(at, [0.9 * x, 0.6 + 0.5 * height, 0.9 * z])], [0.08, 0.17], colour, { sides: 5 });
    else
      model.sheet(model.count(5), 1, (up, edge) => {
        const width = 0.3 * (edge - 0.5) * Math.sin(0.5 + 2.6 * up);
        const offset: Vec3 = [
          x * up + 0.15 * Math.sin(6 * up + n) + width,
          (1.5 + 1.4 * height) * up,
          z * up + width * Math.cos(stalk),
        ];
        return [vec.add(at, offset), blend(WEED, colour, up)];
      });
  }
}

export function addHull(model: Model, hull: Hull): void {
  const { colour, bulwark, breach } = hull;
  const [strakes, frames] = [model.count(7, 4), model.count(16)];
  const freshOf = (strake: number) => (strake + 0.5 < 0.55 * strakes ? RUST : strake === strakes - 1 ? WHITE : colour);
  const weathered = (fresh: Paint, along: number, up: number) =>
    blend(
      blend(fresh, RUST, 2 * scatter(along) * scatter(along, up) - 0.35),
      WEED,
      scatter(up, along) - 0.25 - Math.abs(up) / 3,
    );
  for (const side of SIDES) {
    for (let strake = 0; strake < strakes; strake++) {
      const height = (strake + 0.5) / strakes;
      const stretches =
        breach && height > 0.25
          ? [
              [0, breach[0] + 0.1 * scatter(strake, side)],
              [breach[1] - 0.1 * scatter(side, strake), 1],
            ]
          : [[0, 1]];
      for (const [from, to] of stretches) {
        // Each plank laps the one below, and shades it.
        model.sheet(Math.ceil(frames * (to - from)), 1, (share, top) => {
          const [along, up] = [from + (to - from) * share, (side * (strake + top)) / strakes];
          return [onHull(hull, along, up), blend(weathered(freshOf(strake), along, up), HOLE, 0.3 * top)];
        });
      }
    }
    model.tube(
      times(9, (n) => onHull(hull, n / 8, side)),
      [0.13],
      TIMBER,
      { sides: 4, rows: 16 },
    );
  }
  for (let strake = 0; strake < strakes; strake++) {
    model.sheet(1, 4, (top, across) => {
      const [x, y, z] = onHull(hull, 1, (strake + top) / strakes);
      return [
        [x * (2 * across - 1), y, z],
        blend(weathered(freshOf(strake), across, strake / strakes), HOLE, 0.3 * top),
      ];
    });
  }
  for (let n = 0; n < model.count(hull.length); n++)
    addGrowth(model, onHull(hull, scatter(n, hull.length), SIDES[n % 2]), n);
  const planks = model.count(8);
  for (const [from, to] of breach
    ? [
        [0.01, breach[0]],
        [breach[1], 1],
      ]
    : [[0.01, 1]]) {
    for (let plank = 0; plank < planks; plank++) {
      model.sheet(model.count(10 * (to - from), 2), 1, (share, edge) => {
        const [x, y, z] = onHull(hull, from + (to - from) * share, 1);
        const across = 0.96 * x * ((2 * (plank + edge)) / planks - 1);
        return [[across, y - bulwark, z], blend(DECK, TIMBER, 0.6 * edge + 0.5 * scatter(plank))];
      });
    }
  }
  if (!breach) return;
  for (let along = breach[0]; along < breach[1]; along += 0.055)
    model.tube(
      times(9, (n) => onHull(hull, along, n / 4 - 1)),
      [0.14],
      TIMBER,
      { sides: 4, rows: 12 },
    );
}

export function addWheelhouse(model: Model, at: Vec3, [width, height, length]: Vec3): void {
  const part = (offset: Vec3, size: Vec3, colour: Paint) => model.box(vec.add(at, offset), size, colour);
  part([0, height / 2, 0], [width, height, length], WHITE);
  part([0, height, 0], [width + 0.5, 0.16, length + 0.6], RUST);
  for (const side of SIDES) {
    part([(side * width) / 4.4, 0.68 * height, 0], [0.34 * width, 0.3 * height, length + 0.05], HOLE);
    part([0, 0.68 * height, (side * length) / 4.4], [width + 0.05, 0.3 * height, 0.32 * length], HOLE);
  }
  for (const side of SIDES)
    addGrowth(model, vec.add(at, [0.45 * side * width, height, -0.4 * side * length]), 4 + side);
  const funnel = [
    [0.42, 0],
    [0.4, 0.6],
    [0.4, 0.62],
    [0.38, 0.9],
    [0.3, 0.9],
    [0.3, 0.3],
  ];
  model.lathe(vec.add(at, [0, height, 0.25 * length]), funnel, (u) => (u > 0.3 ? HOLE : BRASS), 8);
}
