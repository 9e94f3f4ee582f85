// The boat that is raised with air.
import type { FigureShape } from '../../../../public-view.js';
import type { Vec3 } from '../../../../public.js';
import { WRECK } from '../../../finds/wrecks.js';
import { addHull, addWheelhouse, BRASS, HOLE, IRON, onHull, RUST, TIMBER, type Hull } from './hull.js';
import { Model, paint, SIDES, times } from './model.js';

/** Its portholes are the joints from `portholes` on, bow first. */
export const WRECK_PARTS = { hatch: 1, tarpaulin: 2, portholes: 3, portholeCount: 5 };

export function wreckShape(detail: number): FigureShape {
  const [model, [beam, height, length]] = [new Model(detail), WRECK.size];
  const hull: Hull = { length, beam, keel: -height / 2, depth: 3, colour: paint('#2F7F8C'), bulwark: 0.45 };
  addHull(model, hull);
  addWheelhouse(model, [0, 0.55, 3.9], [2.6, 1.9, 2.6]);
  model
    .rod([0, 0.8, -4.6], [0.25, 4, -4.4], [0.17, 0.11], TIMBER)
    .rod([-1, 3.1, -4.45], [1.3, 3.3, -4.45], [0.07], TIMBER);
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
