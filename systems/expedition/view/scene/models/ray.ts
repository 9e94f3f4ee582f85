import type { FigureShape } from '../../../../public-view.js';
import type { Vec3 } from '../../../../public.js';
import { blend, curve, Model, paint, SIDES, times } from './model.js';

/** Joints run from the left wing's tip to the right's, with `wing` of them on each side of the middle; then down the tail. */
export const RAY = { wing: 4, halfSpan: 3, tail: 9, colour: '#6FE0FF' };

const [BACK, SADDLE, BELLY] = [paint('#22307A', 0.12), paint('#5F7FE0', 0.3), paint('#E4F1FF', 0.25)];
const EDGE = paint(RAY.colour, 1.6);
const LEADING = [-1.55, -1.35, -0.85, -0.4, 0.1, 0.95];
const TRAILING = [1.6, 1.25, 0.8, 0.65, 0.7, 0.95];
const THICKNESS = [0.42, 0.3, 0.14, 0.08, 0.05, 0];

/** `span` runs from -1 to 1, and `chord` from the leading edge to the trailing one. */
function onWing(span: number, chord: number, side: number): Vec3 {
  const out = Math.abs(span);
  const swell = Math.sin(Math.PI * chord ** 0.6) * curve(THICKNESS, out) * (side > 0 ? 1 : -0.6);
  return [RAY.halfSpan * span, swell, curve(LEADING, out) * (1 - chord) + curve(TRAILING, out) * chord];
}

const jointAt = (span: number) => RAY.wing * (1 + span);

export function rayShape(detail: number): FigureShape {
  const model = new Model(detail);
  for (const side of SIDES) {
    model.sheet(2 * model.count(16), model.count(side > 0 ? 12 : 7), (along, chord) => {
      const span = 2 * along - 1;
      const chevron = 1.4 * Math.cos(13 * chord - 7 * Math.abs(span)) - 0.3;
      const skin = side > 0 ? blend(BACK, SADDLE, chevron) : BELLY;
      const rim = Math.max(chord === 1 ? 0.7 : 0, 5 * Math.abs(span) - 4);
      return [onWing(span, chord, side), blend(skin, EDGE, rim), jointAt(span)];
    });
    for (let n = 1; n <= 6; n++) {
      const span = (side * n) / 6.2;
      model.glow(onWing(span, 0.3, 1), n === 6 ? 0.6 : 0.3, RAY.colour, { joint: jointAt(span), phase: n / 8 });
    }
    const horn = [0.42, 0.55, 0.36].map((x, n): Vec3 => [side * x, -0.05 * n, -1.3 - 0.45 * n]);
    model.on(RAY.wing).tube(horn, [0.17, 0.14, 0.02], (u) => blend(BACK, EDGE, u * u));
    model.blob([side * 0.52, 0.17, -1.2], 0.11, paint('#FFF6C8', 2), 6);
  }
  model.glow([0, 0, 0], 4, '#3A7BFF', { strength: 0.08 });
  const joint = (along: number) => RAY.tail + 2 * along;
  const tail = times(3, (n): Vec3 => [0, 0, 1.3 + 1.7 * n]);
  model.tube(tail, [0.16, 0.05, 0.02], (u) => blend(BACK, EDGE, u), { sides: 5, rows: 8, joint });
  model.glow(tail[2], 0.5, RAY.colour, { joint: joint(1), phase: 0.9 });
  const wings = times(2 * RAY.wing + 1, (n): Vec3 => [RAY.halfSpan * (n / RAY.wing - 1), 0, 0]);
  return model.finish('ray', { pivots: [...wings, ...tail], roughness: 0.35, grain: 10 });
}

export const ARC_JOINTS = 10;

/** A line of light whose every joint can be put anywhere. */
export function arcShape(detail: number): FigureShape {
  const model = new Model(detail);
  for (let n = 1; n < ARC_JOINTS; n++) {
    const ends = { to: [0, 0, 0], joint: n - 1, toJoint: n } as const;
    model.glow([0, 0, 0], 0.07, '#FFFFFF', ends).glow([0, 0, 0], 0.35, RAY.colour, { ...ends, strength: 0.25 });
  }
  model.on(ARC_JOINTS - 1).glow([0, 0, 0], 0.9, RAY.colour);
  return model.finish('arc', { pivots: times(ARC_JOINTS, () => [0, 0, 0]) });
}
