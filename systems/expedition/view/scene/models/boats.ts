// The wrecks that lie off the way down.
import type { FigureShape } from '../../../../public-view.js';
import { vec, type Vec3 } from '../../../../public.js';
import { addHull, addWheelhouse, BRASS, IRON, RUST, TIMBER, WEED, WHITE } from './hull.js';
import { Model, paint, scatter, SIDES, times } from './model.js';

export function skiffShape(detail: number): FigureShape {
  const model = new Model(detail);
  addHull(model, { length: 9, beam: 3.6, keel: -0.3, depth: 2, colour: paint('#D9A23A'), bulwark: 0.7 });
  for (let n = 0; n < model.count(22); n++) {
    const spilt = n % 4 === 0 ? 2.4 : 0;
    const at: Vec3 = [2 * scatter(n) - 1 + spilt, spilt ? 0.1 : 1.2 + 0.6 * scatter(n, 1), 4 * scatter(n, 2) - 1.5];
    model.box(at, [0.8, 0.6, 0.7], n % 3 ? paint('#2FC4A0', 0.3) : IRON, n, 2 * n);
  }
  model.rod([0, 1, -2.4], [0.6, 6, -2.2], [0.14, 0.08], TIMBER).lamp([0.65, 6.1, -2.2], 0.2, '#FFD98A', { phase: 0 });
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
  model.rod([0, 7.8, 0.6], [0.2, 10, 0.9], [0.07], IRON).lamp([0.2, 10, 0.9], 0.24, '#FF6A4A', { phase: 0 });
  // Where its keel was.
  for (const side of SIDES) for (const z of [-4, 3]) model.rod([side, 3, z], [side * 2.2, -2, z], [0.2, 0.14], RUST);
  return model.finish('bathyscaphe', { roughness: 0.6, grain: 14 });
}
