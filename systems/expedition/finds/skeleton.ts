import type { Vec3 } from '../../public.js';

/** The ribs of the skeleton that lies east of its find: metres along its spine, and the radius of each pair's arch. */
export const RIBS = [6.5, 8, 8.5, 8, 7, 5.5, 4].map((radius, n) => ({ along: 9 + 6 * n, radius }));

/** From the find, the places that must be dug out: the top of each arch, and its feet. */
export const BONES: readonly Vec3[] = RIBS.flatMap(({ along, radius }): Vec3[] => [
  [along, 1, -radius],
  [along, radius, 0],
  [along, 1, radius],
]);
