import type { FigureShape } from '../../../../public-view.js';
import type { Vec3 } from '../../../../public.js';
import type { FindPlan } from '../../../finds/plans.js';
import { BRASS, DECK, IRON, TIMBER } from './hull.js';
import { blend, Model, paint, SIDES, times, TURN, type Paint } from './model.js';

export function addBell(model: Model, at: Vec3, metal: Paint, bright: Paint): void {
  const outline = [
    [0.8, -0.6],
    [0.98, -0.75],
    [0.9, -0.55],
    [0.68, -0.25],
    [0.62, -0.15],
    [0.56, 0.3],
    [0.54, 0.42],
    [0.42, 0.7],
    [0, 0.82],
  ];
  model.lathe(at, outline, (u) => ([1, 4, 6].includes(Math.round(8 * u)) ? bright : metal), 18);
  model.ring([at[0], at[1] + 0.98, at[2]], 0.2, 0.07, metal, true, 10).blob([at[0], at[1] - 0.8, at[2]], 0.22, bright);
}

const BODIES: Record<FindPlan['shape'], (model: Model, metal: Paint, bright: Paint) => unknown> = {
  bell: (model, metal, bright) => addBell(model, [0, 0, 0], metal, bright),
  orb: (model, metal, bright) =>
    model.blob([0, 0, 0], 0.8, metal, 18).ring([0, 0, 0], 1.15, 0.05, bright).ring([0, 0, 0], 1, 0.05, bright, true),
  tablet(model, metal, bright) {
    model.box([0, 0, 0], [1.5, 2, 0.2], blend(metal, paint('#20303C'), 0.7));
    for (const side of SIDES) {
      const line = [
        [-0.55, 0.7],
        [-0.25, 0.6],
        [-0.1, 0.25],
        [0.3, 0.15],
        [0.42, -0.2],
        [0.42, -1],
      ];
      model.tube(
        line.map(([x, y]): Vec3 => [x, y, 0.1 * side]),
        [0.05],
        bright,
        { sides: 4 },
      );
    }
  },
  spike: (model, metal, bright) =>
    model.lathe(
      [0, 0, 0],
      [
        [0, -1.2],
        [0.42, 0.4],
        [0.14, 0.55],
        [0.14, 1.1],
        [0.26, 1.2],
        [0, 1.35],
      ],
      (u) => (u < 0.1 || u > 0.7 ? bright : metal),
      4,
    ),
  chest(model, _, bright) {
    model.box([0, -0.2, 0], [2.2, 0.9, 1.4], TIMBER).box([0, 0.27, 0], [2.1, 0.08, 1.42], bright);
    model.tube(
      [
        [-1.1, 0.3, 0],
        [1.1, 0.3, 0],
      ],
      [0.68],
      DECK,
      { sides: 10 },
    );
    for (const side of SIDES) {
      model
        .blob([1.08 * side, 0.3, 0], [0.05, 0.68, 0.68], TIMBER, 10)
        .box([0, 0.15, 0.72 * side], [0.34, 0.44, 0.1], BRASS);
      model
        .box([0.7 * side, -0.2, 0], [0.2, 0.94, 1.46], IRON)
        .rod([0.6 * side, 0.3, 0], [0.8 * side, 0.3, 0], [0.72], IRON, { sides: 10 });
    }
  },
  cask(model, _, bright) {
    const outline = [
      [0, -0.8],
      [0.55, -0.8],
      [0.7, -0.4],
      [0.75, 0],
      [0.7, 0.4],
      [0.55, 0.8],
      [0, 0.75],
    ];
    model.lathe([0, 0, 0], outline, (_, around) => (Math.round(14 * around) % 2 ? DECK : TIMBER), 14);
    for (const side of SIDES)
      model.ring([0, 0.4 * side, 0], 0.7, 0.06, bright).ring([0, 0.78 * side, 0], 0.56, 0.05, IRON);
  },
  anchor(model, metal, bright) {
    model.rod([0, 0, -1.7], [0, 0, 1.9], [0.18, 0.26], metal).rod([-1.1, 0, -1.2], [1.1, 0, -1.2], [0.15], TIMBER);
    model.ring([0, 0, -2], 0.36, 0.08, bright);
    for (const side of SIDES) {
      model.tube(
        [
          [0, 0, 1.9],
          [0.9 * side, 0, 1.6],
          [1.45 * side, 0, 0.7],
        ],
        [0.26, 0.16],
        metal,
      );
      model.blob([1.45 * side, 0, 0.6], [0.34, 0.12, 0.55], metal);
    }
  },
  ring(model, metal, bright) {
    model.ring([0, 0, 0], 0.95, 0.22, metal);
    for (let n = 0; n < 8; n++)
      model.blob([1.15 * Math.sin((TURN * n) / 8), 0, 1.15 * Math.cos((TURN * n) / 8)], 0.12, bright, 5);
  },
};

/** The relic is joint 0. Each of the others is a ring that rises from it once it is located. */
export const ECHO_RINGS = 3;

export function relicShape({ shape, colour }: FindPlan, detail: number): FigureShape {
  const model = new Model(detail);
  BODIES[shape](model, paint(colour, 0.45), paint(colour, 2));
  model.glow([0, 0, 0], 3, colour, { strength: 0.12 });
  const steps = model.count(24);
  const round = (n: number): Vec3 => [2 * Math.sin((TURN * n) / steps), 0, 2 * Math.cos((TURN * n) / steps)];
  for (let joint = 1; joint <= ECHO_RINGS; joint++) {
    model.on(joint).ring([0, 0, 0], 2, 0.07, paint(colour, 2.5), false, 24);
    for (let n = 0; n < steps; n++) model.glow(round(n), 0.35, colour, { to: round(n + 1), strength: 0.2 });
  }
  return model.finish('find', { pivots: times(ECHO_RINGS + 1, () => [0, 0, 0]), roughness: 0.25, grain: 20 });
}
