// The eel and the leviathan: a body on a chain of joints that begins at the hinge of the jaw, and a head ahead of that.
import type { FigureShape } from '../../../../public-view.js';
import { vec, type Vec3 } from '../../../../public.js';
import { HEAD_RADIUS } from '../../../creatures/leviathan.js';
import { blend, curve, Model, paint, scatter, SIDES, times, TURN, type Paint } from './model.js';

export interface Build {
  /** Metres from the hinge to the tail's tip, and to the snout. */
  readonly length: number;
  readonly snout: number;
  /** Of the spine. The jaw is the joint after those. */
  readonly joints: number;
  /** Half the body's height in metres, from the hinge to the tail; and its width as a share of that. */
  readonly girth: readonly number[];
  readonly width: number;
}

export const EEL: Build = {
  ...{ length: 8, snout: 1.25, joints: 14, width: 0.78 },
  girth: [0.56, 0.62, 0.55, 0.5, 0.44, 0.36, 0.24, 0.02],
};

export const LEVIATHAN: Build = {
  ...{ length: 64, snout: 13, joints: 16, width: 0.95 },
  girth: [0.92, 1, 0.86, 0.7, 0.54, 0.38, 0.22, 0.05].map((share) => share * HEAD_RADIUS),
};

/** The spine's joints that bear a pair of fins. Those follow the jaw, left before right. */
export const FIN_ROOTS = [2, 7];

const TOOTH = paint('#F4EEDA', 0.45);
/** A snout's girth from the hinge to its tip, as a share. */
const TAPER = [1, 0.97, 0.86, 0.7, 0.52, 0];

const jointAt = (build: Build, along: number) => along * (build.joints - 1);
const pivotAt = (build: Build, joint: number): Vec3 => [0, 0, (build.length * joint) / (build.joints - 1)];
const pivotsOf = (build: Build) => [...times(build.joints, (n) => pivotAt(build, n)), pivotAt(build, 0)];

/** `around` is 0 on the back and 0.5 on the belly. */
function onBody({ girth, width, length }: Build, along: number, around: number, swell = 1): Vec3 {
  const radius = swell * curve(girth, along);
  return [width * radius * Math.sin(TURN * around), radius * Math.cos(TURN * around), length * along];
}

/** `around` runs from -1 to 1, lip to lip, over the skull if `half` is 1 and under the jaw if it is -1. */
function onHead({ girth, width, snout }: Build, half: number, along: number, around: number): Vec3 {
  const [radius, angle] = [girth[0] * curve(TAPER, along), (around * Math.PI) / 2];
  const z = -snout * Math.sin((along * Math.PI) / 2) * (half > 0 ? 1 : 1.08);
  return [width * radius * Math.sin(angle), half * radius * Math.cos(angle) * (1 - (half > 0 ? 0.3 : 0.5) * along), z];
}

function addHead(model: Model, build: Build, skin: (along: number, up: number) => Paint, gullet: Paint, teeth: number) {
  const size = build.girth[0];
  for (const half of SIDES) {
    model.on(half > 0 ? 0 : build.joints).sheet(model.count(12), model.count(12), (along, across) => {
      const around = 2 * across - 1;
      return [onHead(build, half, along, around), skin(along, half * Math.cos((around * Math.PI) / 2))];
    });
    model.sheet(model.count(8), 2, (along, across) => {
      const [x, , z] = onHead(build, half, along, 2 * across - 1);
      return [[x, x ? 0 : 0.15 * half * size * (1 - along), z], blend(gullet, paint('#2A0A12'), 1.2 * along)];
    });
    const count = model.count(teeth, 4);
    for (let n = 0; n < 2 * count; n++) {
      const along = 0.2 + (0.76 * ((n >> 1) + (half > 0 ? 0.5 : 1))) / count;
      const root = onHead(build, half, along, SIDES[n % 2] * 0.97);
      const height = size * (0.14 + 0.3 * along * (0.4 + scatter(n >> 1, half)));
      model.tube([root, vec.add(root, [0.05 * root[0], -half * height, 0.2 * height])], [0.055 * size, 0], TOOTH);
    }
  }
  model.on(0).blob([0, 0, 0.1 * size], [0.93 * size * build.width, 0.93 * size, 0.4 * size], gullet);
}

export function eelShape(detail: number): FigureShape {
  const model = new Model(detail);
  const [olive, spot, belly] = [paint('#3F5230', 0.06), paint('#D6CB62', 0.2), paint('#C9C59A', 0.1)];
  const skin = (along: number, up: number) => blend(scatter(along, up) > 0.72 ? spot : olive, belly, -1.8 * up - 0.7);
  const body = (u: number, v: number) => [onBody(EEL, u, v), skin(u, Math.cos(TURN * v)), jointAt(EEL, u)] as const;
  model.sheet(model.count(56), model.count(14), body, true);
  for (const [around, from] of [
    [0, 0.03],
    [0.5, 0.4],
  ]) {
    model.sheet(model.count(44), 1, (share, out) => {
      const along = from + (1 - from) * share;
      const [, y, z] = onBody(EEL, along, around, 0.9);
      const height = out * Math.cos(TURN * around) * 0.42 * Math.min(1, 6 * share);
      const at: Vec3 = [0.07 * out * Math.sin(60 * along), y + height, z + 0.3 * out];
      return [at, out ? paint('#C8F08A', 0.7) : olive, jointAt(EEL, along)];
    });
  }
  addHead(model, EEL, skin, paint('#C2485A', 0.35), 7);
  for (const side of SIDES) {
    const eye = onHead(EEL, 1, 0.42, side * 0.55);
    model.blob(eye, [0.1, 0.1, 0.13], paint('#E6FFF0', 2.5)).glow(eye, 0.42, '#C8FFE0', { strength: 0.7 });
    const nostril = onHead(EEL, 1, 0.8, side * 0.4);
    model.tube([nostril, vec.add(nostril, [side * 0.08, 0.16, -0.12])], [0.035, 0.02], spot);
  }
  return model.finish('eel', { pivots: pivotsOf(EEL), roughness: 0.25, grain: 5 });
}

const [HIDE, PLATE, PALE] = [paint('#33445E', 0.1), paint('#6F86A3', 0.2), paint('#A9B8C6', 0.2)];
/** Its lights are white, and take their colour from its mood. */
const [LIGHT, VEIN] = ['#FFFFFF', paint('#C8D8E8', 0.7)];
const PLATES = 18;

/** A fan of spines with skin between them. `tip` gives the end of each, from the first to the last. */
function addFin(model: Model, root: (share: number) => Vec3, tip: (share: number) => Vec3, spines: number): void {
  model.sheet(2 * spines, model.count(4, 2), (share, out) => {
    const isSpine = Math.round(2 * spines * share) % 2 === 0;
    const at = vec.along(root(share), vec.subtract(tip(share), root(share)), out * (isSpine ? 1 : 0.78));
    return [vec.add(at, [0, 0, 3 * out * out]), isSpine ? blend(PLATE, VEIN, out) : HIDE];
  });
  for (let n = 0; n <= spines; n++) model.glow(vec.add(tip(n / spines), [0, 0, 3]), 1, LIGHT, { phase: n / spines });
}

export function leviathanShape(detail: number): FigureShape {
  const [model, build] = [new Model(detail), LEVIATHAN];
  const perPlate = model.isFine ? 4 : 2;
  model.sheet(
    PLATES * perPlate,
    model.count(24),
    (along, around) => {
      // Each plate swells toward its hind edge, and overlaps the next.
      const [onPlate, up] = [
        (Math.round(along * PLATES * perPlate) % perPlate) / (perPlate - 1),
        Math.cos(TURN * around),
      ];
      const skin = blend(blend(HIDE, PLATE, onPlate ** 3), blend(PALE, HIDE, onPlate * 0.6), -2.5 * up - 1);
      return [onBody(build, along, around, 1 + 0.09 * onPlate * Math.max(0.2, up + 0.6)), skin, jointAt(build, along)];
    },
    true,
  );
  for (let plate = 0; plate < PLATES; plate++) {
    const along = (plate + 0.6) / PLATES;
    const [back, size] = [onBody(build, along, 0), curve(build.girth, along)];
    const spine = [back, vec.add(back, [0, 0.9 + 0.45 * size, 1]), vec.add(back, [0, 1.4 + 0.7 * size, 3.8])];
    model
      .on(jointAt(build, along))
      .tube(spine, [0.3 + 0.14 * size, 0], (u) => blend(HIDE, VEIN, u), { sides: 5, rows: 4 });
    model.glow(spine[2], 0.8, LIGHT, { phase: along });
    for (const around of [0.2, 0.33, 0.67, 0.8])
      model.glow(onBody(build, along, around, 1.08), 0.9 + 0.13 * size, LIGHT, { phase: (2 * along) % 1 });
  }
  model.on(build.joints - 1);
  const tail = (share: number): Vec3 => [
    0,
    11 * Math.cos(Math.PI * share),
    build.length + 4 - 2 * Math.sin(Math.PI * share),
  ];
  addFin(model, (share) => [0, 0.5 - share, build.length - 3], tail, 6);

  const skin = (along: number, up: number) =>
    up < -0.2
      ? blend(PALE, HIDE, Math.cos(22 * up))
      : blend(HIDE, PLATE, Math.cos(19 * along) * up + 0.5 - 2 * Math.abs(up) * (1 - up));
  addHead(model, build, skin, paint('#FFB070', 1.6), 9);
  model.glow([0, -0.5, -3], 4.5, '#FFB070', { strength: 0.35 });
  for (const side of SIDES) {
    for (const [along, size] of [
      [0.42, 0.8],
      [0.3, 0.55],
      [0.2, 0.4],
    ]) {
      const eye = onHead(build, 1, along, side * 0.66);
      model
        .on(0)
        .blob(eye, [size, 0.7 * size, 1.3 * size], paint('#FFFFFF', 3))
        .glow(eye, 3 * size, LIGHT);
    }
    const brow = [0.6, 0.4, 0.15].map((along) => vec.scale(onHead(build, 1, along, side * 0.48), 1.02));
    model.tube([...brow, [side * 6.5, 7.5, 3], [side * 7.5, 10, 10]], [0.3, 1.1, 1.1, 0.6, 0], (u) =>
      blend(HIDE, PALE, u),
    );
    const chin = onHead(build, -1, 0.6, side * 0.5);
    const barbel = [
      chin,
      ...[
        [1.5, -4, 1],
        [3, -7, 5],
        [3.5, -8, 11],
      ].map(([x, y, z]) => vec.add(chin, [side * x, y, z])),
    ];
    model.on(build.joints).tube(barbel, [0.35, 0.08], (u) => blend(HIDE, VEIN, u), { sides: 4 });
    model.glow(barbel[3], 1.8, LIGHT);
    FIN_ROOTS.forEach((joint, pair) => {
      const [along, reach] = [joint / (build.joints - 1), pair ? 9 : 17];
      const root = (share: number) => onBody(build, along + 0.1 * (share - 0.5), 0.5 - side * 0.2, 0.9);
      const tip = (share: number) =>
        vec.add(root(share), [
          side * reach * (1 - 0.65 * share),
          -0.3 * reach * (1 - share),
          0.35 * reach * (0.6 + share),
        ]);
      addFin(model.on(build.joints + 1 + 2 * pair + (side + 1) / 2), root, tip, 4);
    });
  }
  const pivots = [...pivotsOf(build), ...FIN_ROOTS.flatMap((joint) => SIDES.map(() => pivotAt(build, joint)))];
  return model.finish('leviathan', { pivots, roughness: 0.45, grain: 22, glowReach: 300 });
}
