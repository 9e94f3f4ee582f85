import type { FigureShape } from '../../../../public-view.js';
import { vec, type Vec3 } from '../../../../public.js';
import { WRECK } from '../../../finds/wrecks.js';
import { blend, curve, Model, paint, scatter, SIDES, times, type Paint } from './model.js';

export const [TIMBER, DECK, IRON, BRASS] = ['#6B4A32', '#A8865A', '#4A525E', '#D9A04A'].map((colour) => paint(colour));
const [RUST, WEED, WHITE, HOLE] = ['#94401F', '#4F7A3C', '#B8B498', '#0C1418'].map((colour) => paint(colour));

interface Hull {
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
function onHull({ length, beam, keel, depth }: Hull, along: number, up: number): Vec3 {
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

function addHull(model: Model, hull: Hull): void {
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

function addWheelhouse(model: Model, at: Vec3, [width, height, length]: Vec3): void {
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

/** Its portholes are the joints from `portholes` on, bow first. */
export const WRECK_PARTS = { hatch: 1, tarpaulin: 2, portholes: 3, portholeCount: 5 };

export function wreckShape(detail: number): FigureShape {
  const [model, [beam, height, length]] = [new Model(detail), WRECK.size];
  const hull: Hull = { length, beam, keel: -height / 2, depth: 3, colour: paint('#2F7F8C'), bulwark: 0.45 };
  addHull(model, hull);
  addWheelhouse(model, [0, 0.55, 3.9], [2.6, 1.9, 2.6]);
  model
    .tube(
      [
        [0, 0.8, -4.6],
        [0.25, 4, -4.4],
      ],
      [0.17, 0.11],
      TIMBER,
    )
    .tube(
      [
        [-1, 3.1, -4.45],
        [1.3, 3.3, -4.45],
      ],
      [0.07],
      TIMBER,
    );
  model.box([0, -1.1, 6.5], [0.12, 1.6, 1], RUST);
  model.box([0, 0.75, -2.9], [1.9, 0.5, 1.9], IRON).box([0, 0.76, -2.9], [1.6, 0.5, 1.6], HOLE);
  model.on(WRECK_PARTS.hatch).box([0, 1.08, -2.9], [1.9, 0.14, 1.9], paint('#E0A030', 0.25));
  model.ring([0, 1.28, -2.9], 0.42, 0.07, paint('#E8492B', 0.4), false, 12);
  const stripes = (along: number) => (Math.round(along * 12) % 3 ? paint('#E8DDB8', 0.15) : TIMBER);
  model.on(WRECK_PARTS.tarpaulin).sheet(model.isFine ? 12 : 6, model.count(10), (along, across) => {
    const [ring, angle] = [Math.sin(Math.PI * along) ** 0.5 * (Math.round(along * 12) % 3 ? 1 : 0.9), Math.PI * across];
    return [
      [1.9 * ring * Math.cos(angle), 0.6 + 2.1 * ring * Math.sin(angle), 0.35 - 2 * Math.cos(Math.PI * along)],
      stripes(along),
    ];
  });
  const portholes = times(WRECK_PARTS.portholeCount, (n) => onHull(hull, 0.24 + 0.14 * n, 0.8));
  portholes.forEach(([x, y, z], n) => {
    for (const side of SIDES) {
      model
        .on(0)
        .blob([side * x, y, z], [0.1, 0.32, 0.32], BRASS)
        .blob([side * x, y, z], [0.15, 0.22, 0.22], HOLE);
      model.on(WRECK_PARTS.portholes + n).glow([side * (x + 0.1), y, z], 0.75, '#D5F5FF');
    }
  });
  const pivots: Vec3[] = [[0, 0, 0], [0, 1, -1.95], [0, 0.6, 0], ...portholes.map(([, y, z]): Vec3 => [0, y, z])];
  return model.finish('wreck', { pivots, roughness: 0.9, grain: 14 });
}

export function skiffShape(detail: number): FigureShape {
  const model = new Model(detail);
  addHull(model, { length: 9, beam: 3.6, keel: -0.3, depth: 2, colour: paint('#D9A23A'), bulwark: 0.7 });
  for (let n = 0; n < model.count(22); n++) {
    const spilt = n % 4 === 0 ? 2.4 : 0;
    const at: Vec3 = [2 * scatter(n) - 1 + spilt, spilt ? 0.1 : 1.2 + 0.6 * scatter(n, 1), 4 * scatter(n, 2) - 1.5];
    model.box(at, [0.8, 0.6, 0.7], n % 3 ? paint('#2FC4A0', 0.3) : IRON, n, 2 * n);
  }
  model
    .tube(
      [
        [0, 1, -2.4],
        [0.6, 6, -2.2],
      ],
      [0.14, 0.08],
      TIMBER,
    )
    .lamp([0.65, 6.1, -2.2], 0.2, '#FFD98A', { phase: 0 });
  model.sheet(3, 3, (down, aft) => [
    [0.55 - 0.3 * down + 0.5 * aft * down, 5.6 - 2.6 * down * (1 - 0.4 * scatter(aft)), -2.2 + 2.6 * aft * down],
    WHITE,
  ]);
  return model.finish('skiff', { roughness: 0.9, grain: 14 });
}

export function trawlerShape(detail: number): FigureShape {
  const model = new Model(detail);
  addHull(model, {
    length: 20,
    beam: 6.4,
    keel: -0.8,
    depth: 4.2,
    colour: paint('#2C4F86'),
    bulwark: 0.6,
    breach: [0.3, 0.62],
  });
  addWheelhouse(model, [0, 2.8, 5.6], [3.6, 3, 4]);
  const [top, tip]: Vec3[] = [
    [0, 12, -5.2],
    [-6.5, 8, -3],
  ];
  model.tube([[0, 3, -5.5], top], [0.24, 0.12], TIMBER).tube([[0, 4.5, -5.4], tip], [0.15, 0.1], TIMBER);
  for (const end of [tip, [0, 4.7, -9.9], [0, 5.9, 3.6]] as const) model.tube([top, end], [0.04], IRON, { sides: 3 });
  const net = (down: number, n: number): Vec3 =>
    vec.add(tip, [-down * (1 + Math.cos(n)) * down, -9 * down, (n - 3) * down * (0.4 + 0.5 * down)]);
  for (let n = 0; n < 7; n++) {
    model.tube(
      times(4, (step) => net(step / 3, n)),
      [0.04],
      WEED,
      { sides: 3, rows: 4 },
    );
    model.tube(
      times(7, (across) => net(0.2 + 0.11 * n, across)),
      [0.04],
      WEED,
      { sides: 3, rows: 6 },
    );
    model.blob(net(0.64, n), 0.22, paint('#FF8A3C', 0.5), 6);
  }
  model.lamp(top, 0.24, '#FFD98A', { phase: 0 });
  return model.finish('trawler', { roughness: 0.9, grain: 16 });
}

export function bathyscapheShape(detail: number): FigureShape {
  const model = new Model(detail);
  const band = (along: number) => (Math.cos(13 * Math.PI * along) > 0 ? paint('#E8E0C8', 0.1) : paint('#C8401E', 0.1));
  model.tube(
    [
      [0, 4.6, -7],
      [0, 4.2, 7],
    ],
    [0, 1.7, 2, 2, 2, 2, 2, 1.6, 0],
    band,
    { sides: 14, rows: 52 },
  );
  model.blob([0, 1.2, -1], 1.7, IRON, 14).ring([0, 1.2, -2.55], 0.6, 0.16, BRASS, true);
  model
    .blob([0, 1.2, -2.5], [0.55, 0.55, 0.3], paint('#7FE3FF', 1.5))
    .glow([0, 1.2, -2.9], 2.4, '#7FE3FF', { phase: 0.5 });
  model
    .box([0, 7, 0], [1.2, 1.8, 2.6], WHITE)
    .box([0, 6.4, 0], [1.6, 0.2, 9], IRON)
    .box([0, 4.3, 6.4], [0.14, 4.6, 1.8], RUST);
  model
    .tube(
      [
        [0, 7.8, 0.6],
        [0.2, 10, 0.9],
      ],
      [0.07],
      IRON,
    )
    .lamp([0.2, 10, 0.9], 0.24, '#FF6A4A', { phase: 0 });
  // Where its keel was.
  for (const side of SIDES)
    for (const z of [-4, 3])
      model.tube(
        [
          [side, 3, z],
          [side * 2.2, -2, z],
        ],
        [0.2, 0.14],
        RUST,
      );
  return model.finish('bathyscaphe', { roughness: 0.6, grain: 14 });
}
