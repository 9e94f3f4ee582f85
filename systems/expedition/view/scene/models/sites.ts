// Vents, ruins and the eel's den. Each stands on its node, and goes on below it, since the ground is seldom level.
import type { FigureShape } from '../../../../public-view.js';
import type { Vec3 } from '../../../../public.js';
import { ORES } from '../../../mining/components.js';
import { addGrowth } from './hull.js';
import { ORE_COLOURS } from './gear.js';
import { blend, Model, paint, scatter, SIDES, times, TURN } from './model.js';
import { addBell } from './relics.js';

/** Metres: where each chimney stands, and how tall it is. */
export const CHIMNEYS: readonly Vec3[] = [
  [0, 8, 0],
  [2.8, 4.8, 1.2],
  [-2, 3.2, 2.2],
];

export function ventShape(crust: string, detail: number): FigureShape {
  const model = new Model(detail);
  const [dark, pale, hot] = [paint('#3A3034'), paint(crust, 0.1), paint('#FF7A2A', 2.5)];
  for (const [x, height, z] of CHIMNEYS) {
    const steps = model.count(12);
    const outline = times(steps + 1, (n) => [
      0.5 + 0.24 * height * (1 - n / steps) ** 2 + 0.22 * (n % 2),
      (height + 3) * (n / steps) - 3,
    ]);
    const colour = (u: number, v: number) => (u > 0.96 ? hot : blend(dark, pale, u + scatter(u, v) - 0.5));
    model.lathe([x, 0, z], [...outline, [0, height - 0.3]], colour, 11, 0.45);
    model.glow([x, height + 0.3, z], 2, '#FF8A3C', { phase: scatter(x) });
  }
  // Tube worms.
  for (let n = 0; n < model.count(36); n++) {
    const [out, height] = [2 + 2.2 * scatter(n), 1 + 1.6 * scatter(n, 1)];
    const stalk = times(3, (step): Vec3 => [
      (out + 0.15 * step * step) * Math.sin(n),
      [-2, height / 2, height][step],
      (out + 0.15 * step * step) * Math.cos(n),
    ]);
    model
      .tube(stalk, [0.08], paint('#F0EAD8', 0.1), { sides: 4, rows: 3 })
      .blob(stalk[2], [0.15, 0.32, 0.15], paint('#F0303C', 0.6), 5);
  }
  return model.finish('vent', { roughness: 1, grain: 9 });
}

const stone = (n: number) =>
  blend(blend(paint('#C9C2A8', 0.05), paint('#8A8C80', 0.05), scatter(n)), paint('#5C8058'), scatter(n, 1) - 0.55);

/** Courses of masonry, none quite true, from 4 m under the node up to a height. */
function addPillar(model: Model, [x, top, z]: Vec3, width: number, yaw = 0): void {
  model.box([x, -1.6, z], [1.35 * width, 4.8, 1.35 * width], stone(x), yaw);
  addGrowth(model, [x + 0.6 * width, 0.8, z + 0.6 * width], Math.round(Math.abs(x + z)));
  const courses = model.count(top / 1.3);
  for (let n = 0; n < courses; n++) {
    const [height, size] = [(top - 0.8) / courses, width * (1 - (0.14 * n) / courses)];
    model.box(
      [x, 0.8 + (n + 0.5) * height, z],
      [size, height - 0.05, size],
      stone(n + x),
      yaw + 0.2 * (scatter(n, x) - 0.5),
    );
  }
}

export function gateShape(detail: number): FigureShape {
  const model = new Model(detail);
  for (const side of SIDES) {
    addPillar(model, [side * 4.6, 9, 0], 2.2);
    model.box([side * 4.6, 9.2, 0], [3, 0.5, 2.8], stone(side));
    for (const z of [-12, -6.5, 6.5]) addPillar(model, [side * 5.2, 1.8 + 3.4 * scatter(z, side), z], 1.3);
    // Each line is a vein.
    ORES.forEach((ore, n) => {
      const line = times(9, (step): Vec3 => [
        0.9 * step + n - 5.8,
        9.75 + 0.35 * n + 0.3 * (scatter(n, step) - 0.5),
        side * 1.22,
      ]);
      model.tube(line, [0.07], paint(ORE_COLOURS[ore], 1.8), { sides: 3, rows: 12 });
      model.glow(line[2 * n], 1.5, ORE_COLOURS[ore], { strength: 0.3, phase: n / 5 });
    });
  }
  model
    .box([0, 10.45, 0], [13.5, 2, 2.4], stone(7))
    .box([0, 11.7, 0], [15, 0.5, 3], stone(8))
    .box([0, 12.4, 0], [5, 0.9, 2], stone(9));
  model.box([7.8, 0.3, 3], [2.4, 1.4, 1.6], stone(3), 0.6, 0.3).box([-2, 0, -4], [1.8, 1.2, 1.4], stone(4), 2, 0.5);
  for (let n = 0; n < 6; n++) addGrowth(model, [2.7 * n - 6.8, 11.9, scatter(n) - 0.5], n);
  return model.finish('gate', { roughness: 1, grain: 14 });
}

const NICHES = 9;

export function shrineShape(detail: number): FigureShape {
  const model = new Model(detail);
  const salt = (n: number) => blend(paint('#F2E4EA', 0.12), paint('#C9A4BC', 0.1), scatter(n));
  [7.6, 6.9, 2.2].forEach((radius, n) => {
    const top = 0.4 + 0.45 * n;
    model
      .lathe(
        [0, 0, 0],
        [
          [radius + 0.6, -4],
          [radius, top],
        ],
        salt(n),
        18,
      )
      .lathe(
        [0, 0, 0],
        [
          [radius, top],
          [radius / 2, top],
          [0, top],
        ],
        salt(n + 3),
        18,
      );
  });
  for (let n = 0; n < NICHES; n++) {
    const yaw = (TURN * (n - 4)) / 11;
    const at = (out: number, y: number): Vec3 => [out * Math.sin(yaw), y, -out * Math.cos(yaw)];
    const height = 6.6 - 0.55 * Math.abs(n - 4);
    model
      .box(at(5.8, 0.8 + height / 2), [2, height, 0.9], salt(n), yaw)
      .box(at(5.8, 0.9 + height), [2.4, 0.35, 1.3], salt(n + 1), yaw);
    model.box(at(5.8, height - 0.6), [1, 1.6, 0.96], paint('#3A2440', 0.3), yaw);
    for (const out of [5.2, 6.4])
      model.lamp(at(out, height - 0.8), 0.17, n % 8 ? '#FFB8E6' : '#FFC766', { phase: n / NICHES });
  }
  addBell(model, [0, 2.2, 0], paint('#F2E4EA', 0.4), paint('#FFC766', 1.5));
  return model.finish('shrine', { roughness: 0.5, grain: 14 });
}

/** It faces +z, from the mouth: the ribs of what the eel has eaten, and the slime that glows on them. */
export function denShape(detail: number): FigureShape {
  const model = new Model(detail);
  const bone = (u: number) => blend(paint('#6A7050', 0.1), paint('#EDE6CC', 0.35), 1.6 * u);
  for (let n = 0; n < 13; n++) {
    const [angle, size] = [(TURN * (n + 0.4 * scatter(n))) / 13, 0.75 + 0.5 * scatter(n, 1)];
    const at = (out: number, z: number): Vec3 => [out * Math.sin(angle), out * Math.cos(angle), z];
    model.tube([at(3, -2), at(3.5, 0.8 * size), at(3.2, 2.2 * size), at(2.3, 3.2 * size)], [0.32, 0.22, 0], bone, {
      sides: 5,
    });
    model.glow(at(2.9, 0.6), 0.9, '#9CFF70', { strength: 0.45, phase: scatter(n, 2) });
  }
  return model.finish('den', { roughness: 0.7 });
}
