// What is uncovered on the way to a trove. Each is drawn about its find.
import type { FigureShape } from '../../../../public-view.js';
import type { Vec3 } from '../../../../public.js';
import { RIBS } from '../../../finds/skeleton.js';
import { BRASS } from './hull.js';
import { Model, paint, SIDES, times } from './model.js';

export const BONE_COLOUR = '#EFE6CF';
const BONE = paint(BONE_COLOUR, 0.25);

/** The pivots of its joints, on the ground: the skull, then each pair of ribs with its stretch of spine. */
export const SKELETON_PARTS: readonly Vec3[] = [0, ...RIBS.map(({ along }) => along)].map((along) => [along, -1, 0]);

export function skeletonShape(detail: number): FigureShape {
  const model = new Model(detail);
  const tail = RIBS.at(-1)!.along;
  const spine: Vec3[] = [[4, 4, 0], ...RIBS.map(({ along, radius }): Vec3 => [along, radius, 0])];
  for (const [rib, { along, radius }] of RIBS.entries()) {
    model.on(rib + 1).rod(spine[rib], spine[rib + 1], [0.7], BONE);
    model.blob([along, radius + 0.4, 0], [0.9, 1.3, 0.9], BONE);
    for (const side of SIDES) {
      const arch = times(4, (n): Vec3 => [
        along + 0.4 * n,
        radius * Math.cos(0.6 * n),
        side * radius * Math.sin(0.6 * n),
      ]);
      model.tube(arch, [0.5, 0.45, 0.2], BONE);
    }
  }
  model.tube([spine.at(-1)!, [tail + 6, 1.5, 1], [tail + 12, -0.5, 3]], [0.7, 0.5, 0.2], BONE);
  // The skull, whose jaws lie open round the find.
  model.on(0).blob([3.5, 4, 0], [2.6, 1.7, 2.6], BONE, 10);
  for (const side of SIDES) {
    for (const [hinge, tip] of [
      [4, 4.5],
      [1, -0.7],
    ])
      model.tube(
        [
          [4, hinge, 2.2 * side],
          [-1, tip, 2.6 * side],
          [-6, tip, 0.4 * side],
        ],
        [0.7, 0.5, 0.25],
        BONE,
      );
    for (const x of [-4, -2.5, -1, 0.5])
      model.rod([x, 4.3, (2.5 + 0.08 * x * Math.abs(x)) * side], [x, 2.6, 2 * side], [0.3, 0.02], BONE);
  }
  return model.finish('skeleton', { pivots: SKELETON_PARTS, roughness: 0.7, grain: 6 });
}

const SUNLIGHT = '#FFF2B0';

/** The lens is joint 0, and the beam that falls on it joint 1. */
export function lensShape(detail: number): FigureShape {
  const model = new Model(detail);
  model.ring([0, 0, 0], 1.5, 0.25, BRASS).blob([0, 0, 0], [1.4, 0.4, 1.4], paint('#7FD8FF', 0.8), 12);
  model
    .on(1)
    .glow([0, 0, 0], 1.6, SUNLIGHT, { to: [0, 22, 0], strength: 0.35 })
    .lamp([0, 0.3, 0], 0.7, SUNLIGHT);
  return model.finish('lens', { pivots: times(2, () => [0, 0, 0]), roughness: 0.2 });
}
