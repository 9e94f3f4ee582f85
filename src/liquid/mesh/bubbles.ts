import { scrambleCell } from '../../math/random.js';
import { normalize } from '../../math/vector.js';
import { marchingCubes } from '../../meshing/marching-cubes.js';
import type { Bubble } from './spans.js';
import type { Draft } from './surface.js';

/** A unit ball of 44 triangles: the surface around eight samples, rounded. */
function makeBall() {
  const isInner = (at: number) => at === 1 || at === 2;
  const samples = Float32Array.from({ length: 64 }, (_, n) =>
    isInner(n & 3) && isInner((n >> 2) & 3) && isInner(n >> 4) ? 1 : -1,
  );
  const { positions, indices } = marchingCubes(samples, [4, 4, 4]);
  const points = Array.from({ length: positions.length / 3 }, (_, n) =>
    normalize([positions[3 * n] - 1.5, positions[3 * n + 1] - 1.5, positions[3 * n + 2] - 1.5]),
  );
  return { points, indices };
}

let ball: ReturnType<typeof makeBall> | undefined;

/** Adds a ball, of a size and an offset that vary from place to place so that a stream does not look like beads. */
export function addBubble(draft: Draft, { x, y, z, volume }: Bubble): void {
  const { points, indices } = (ball ??= makeBall());
  // Newton's method, for a cube root.
  let radius = 0.5;
  for (let pass = 0; pass < 6; pass++) radius = (2 * radius + (0.3 * volume) / (radius * radius)) / 3;
  const stray = scrambleCell(x, Math.round(4 * y), z);
  const offset = (byte: number) => (((stray >>> (8 * byte)) & 255) / 255 - 0.5) * 1.5;
  radius *= 0.75 + 0.55 * offset(3);
  const first = draft.positions.length / 3;
  for (const [i, j, k] of points) {
    draft.positions.push(
      x + offset(0) + radius * i,
      y - draft.base + offset(1) + 0.8 * radius * j,
      z + offset(2) + radius * k,
    );
    draft.normals.push(i, j, k);
    draft.traits.push(0, 1, radius);
  }
  for (const index of indices) draft.indices.push(first + index);
}
