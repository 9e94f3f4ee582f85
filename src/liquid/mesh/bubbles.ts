import { scrambleCell } from '../../math/random.js';
import { normalize } from '../../math/vector.js';
import { marchingCubes } from '../../meshing/marching-cubes.js';
import type { Bubble } from './spans.js';
import type { MeshBuilder } from './surface.js';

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

/** Adds a ball for each bubble. Size and offset vary from place to place, so that a stream does not look like beads. */
export function addBubbles(mesh: MeshBuilder, bubbles: readonly Bubble[]): void {
  if (bubbles.length === 0) return;
  const { points, indices } = makeBall();
  for (const { x, y, z, volume } of bubbles) {
    // Newton's method, for a cube root.
    let radius = 0.5;
    for (let pass = 0; pass < 6; pass++) radius = (2 * radius + (0.3 * volume) / (radius * radius)) / 3;
    const hash = scrambleCell(x, Math.round(4 * y), z);
    const offset = (byte: number) => (((hash >>> (8 * byte)) & 255) / 255 - 0.5) * 1.5;
    radius *= 0.75 + 0.55 * offset(3);
    const [centreX, centreY, centreZ] = [x + offset(0), y - mesh.base + offset(1), z + offset(2)];
    const first = mesh.positions.length / 3;
    for (const [i, j, k] of points) {
      mesh.positions.push(centreX + radius * i, centreY + 0.8 * radius * j, centreZ + radius * k);
      mesh.normals.push(i, j, k);
      mesh.traits.push(0, 1, radius);
      mesh.covers.push(1);
    }
    for (const index of indices) mesh.indices.push(first + index);
  }
}
