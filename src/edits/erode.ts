// Hydraulic erosion on the 3D density field, so that cliffs and overhangs wear too. Droplets fall onto the rock and run
// along it, cutting where they gather speed and depositing sediment where the slope eases.
import { scrambleCell, seededRandom } from '../math/random.js';
import { bakePatch } from './bake.js';
import { blur } from './filters.js';
import type { Edit } from './edit.js';
import type { EditedTerrain } from './edited-terrain.js';

/** Samples read around the brush, so that water from just outside it runs in. */
const MARGIN = 2;
const DROPLETS_PER_COLUMN = 0.6;
/** Metres a step, and steps at most. */
const STRIDE = 0.8;
const LIFETIME = 48;
const INERTIA = 0.3;
/** Metres of sediment that a droplet can carry down a sheer drop; then the rates of erosion and deposition a step. */
const CAPACITY = 2.8;
const ERODE = 0.06;
const DEPOSIT = 0.12;
/** Metres that a droplet leaves where it stops. More would raise heaps; the rest washes away. */
const MAX_SILT = 0.25;
/** Makes up for the part of a change that blurring moves away from the surface, where it has no effect. */
const SPREAD_GAIN = 1.6;

/** Trilinear reads and writes on a grid of depths. */
class DepthField {
  depth = 0;
  /** Unit length, out of the rock; 0 where the field is level. */
  normalX = 0;
  normalY = 0;
  normalZ = 0;
  private readonly corners: number[];
  private readonly weights = new Float64Array(8);
  private at = 0;

  constructor(
    private readonly depths: Float32Array,
    private readonly size: readonly number[],
  ) {
    this.corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
      (corner) => (corner & 1) + size[0] * (((corner >> 1) & 1) + size[1] * (corner >> 2)),
    );
  }

  /** Sets `depth` and the normal for a point. Returns false outside the grid. */
  sampleAt(x: number, y: number, z: number): boolean {
    const { size, depths, corners, weights } = this;
    if (!(x >= 0 && y >= 0 && z >= 0 && x < size[0] - 1 && y < size[1] - 1 && z < size[2] - 1)) return false;
    this.at = (x | 0) + size[0] * ((y | 0) + size[1] * (z | 0));
    let depth = 0;
    let fallX = 0;
    let fallY = 0;
    let fallZ = 0;
    for (let corner = 0; corner < 8; corner++) {
      const u = corner & 1 ? x % 1 : 1 - (x % 1);
      const v = corner & 2 ? y % 1 : 1 - (y % 1);
      const w = corner & 4 ? z % 1 : 1 - (z % 1);
      const value = depths[this.at + corners[corner]];
      depth += value * (weights[corner] = u * v * w);
      fallX += (corner & 1 ? -value : value) * v * w;
      fallY += (corner & 2 ? -value : value) * u * w;
      fallZ += (corner & 4 ? -value : value) * u * v;
    }
    const steepness = Math.sqrt(fallX * fallX + fallY * fallY + fallZ * fallZ) || Infinity;
    this.depth = steepness < Infinity ? depth / steepness : depth;
    this.normalX = fallX / steepness;
    this.normalY = fallY / steepness;
    this.normalZ = fallZ / steepness;
    return true;
  }

  /** Adds rock around the point last sampled. */
  add(metres: number): void {
    for (let corner = 0; corner < 8; corner++)
      this.depths[this.at + this.corners[corner]] += metres * this.weights[corner];
  }
}

function runDroplet(rock: DepthField, x: number, y: number, z: number): void {
  let [headingX, headingY, headingZ, sediment, lowest] = [0, 0, 0, 0, y];
  for (let age = 0; age < LIFETIME && rock.sampleAt(x, y, z);) {
    const { depth, normalX, normalY, normalZ } = rock;
    // Water clings to a cliff, but leaves an overhang.
    if (depth < -0.7 || normalY < -0.35) {
      y -= 0.5;
      continue;
    }
    if (normalX === 0 && normalY === 0 && normalZ === 0) return;
    headingX = INERTIA * headingX + normalY * normalX;
    headingY = INERTIA * headingY + normalY * normalY - 1;
    headingZ = INERTIA * headingZ + normalY * normalZ;
    const size = Math.sqrt(headingX * headingX + headingY * headingY + headingZ * headingZ);
    // Capacity comes only from descending below its lowest point so far, so it cannot deepen a hollow by oscillating.
    const descent = Math.min(1, (lowest - y) / STRIDE);
    lowest = Math.min(lowest, y);
    if (++age === LIFETIME || size < 1e-3 || (descent <= 0 && age > 2)) return rock.add(Math.min(sediment, MAX_SILT));
    const spareCapacity = CAPACITY * Math.max(0, descent) * descent * Math.min(1, age / 6) - sediment;
    const taken = spareCapacity * (spareCapacity > 0 ? ERODE : DEPOSIT);
    rock.add(-taken);
    sediment += taken;
    const back = Math.max(-1, Math.min(1, depth));
    x += (STRIDE * headingX) / size + back * normalX;
    y += (STRIDE * headingY) / size + back * normalY;
    z += (STRIDE * headingZ) / size + back * normalZ;
  }
}

/** Bakes one use of the erode tool. Its droplets are seeded by its place and its index in the log. */
export const bakeErosion = (ground: EditedTerrain, edit: Edit): Edit =>
  bakePatch(ground, edit, MARGIN, (depths, size) => {
    const [width, height, depth] = size;
    const random = seededRandom(ground.log.length, `erode ${scrambleCell(...edit.from)}`);
    const before = depths.slice();
    const rock = new DepthField(depths, size);
    for (let n = 0; n < DROPLETS_PER_COLUMN * width * depth; n++) {
      const [x, z] = [random() * (width - 1), random() * (depth - 1)];
      // From any height, so that ledges under a roof get their share.
      let y = height - 1.01;
      const lowest = random() < 0.5 ? y : random() * y;
      while (y > 0 && (y > lowest || (rock.sampleAt(x, y, z) && rock.depth >= 0))) y--;
      runDroplet(rock, x, y, z);
    }
    // Cuts are softened a little, so that gullies are wider than a sample; silt a lot, so that it lies in fans.
    const cuts = depths.map((after, at) => Math.min(0, after - before[at]));
    const silt = depths.map((after, at) => Math.max(0, after - before[at]));
    blur(cuts, size, 1);
    blur(silt, size, 3);
    for (let at = 0; at < depths.length; at++) depths[at] = before[at] + SPREAD_GAIN * (cuts[at] + silt[at]);
  });
