// The distance from a point to the triangles that are drawn. Each brick's are kept in an octree of two levels.
import { perAxis, type Vec3 } from '../math/vector.js';
import { marchingCubes, type Mesh } from '../meshing/marching-cubes.js';
import { snap } from '../meshing/mesh.js';
import { BRICK_CELLS, BRICK_SIDE, type BrickReader } from '../terrain/bricks.js';
import { isInRock } from './raycast.js';
import { distanceToTriangle } from './triangle.js';

/** The root, its 8 children and their 64. The children of node n begin at 8n + 1. Triangle t counts as node NODES + t. */
const FIRST_LEAF = 9;
const NODES = 73;
/** Bounds are rounded outward to this many steps a metre, to fit in bytes. */
const STEPS = 31;
/** Surfaces made before the older half is forgotten. Each is about 5 kB. */
const GENERATION = 2048;
// V8 inlines a module's own constants, but looks up imported ones on every use.
const cells = BRICK_CELLS;

interface BrickSurface {
  readonly mesh: Pick<Mesh, 'positions' | 'indices'>;
  /** Each node's least x, y and z, then its greatest. An empty one's are the wrong way round. */
  readonly bounds: Uint8Array;
  /** Where each leaf's triangles begin. */
  readonly starts: Uint16Array;
}

/** Which eighth of the cube around a middle a point is toward. */
const octant = (x: number, y: number, z: number): number =>
  Number(x >= 0) | (Number(y >= 0) << 1) | (Number(z >= 0) << 2);

function indexSurface(samples: Int16Array): BrickSurface | null {
  const { positions, indices } = marchingCubes(samples, [BRICK_SIDE, BRICK_SIDE, BRICK_SIDE]);
  const count = indices.length / 3;
  if (count === 0) return null;
  // As a chunk's mesh is.
  for (let at = 0; at < positions.length; at++) positions[at] = snap(positions[at]);
  const starts = new Uint16Array(NODES - FIRST_LEAF + 1);
  const leaves = new Uint8Array(count).map((_, n) => {
    let leaf = 0;
    for (let axis = 0; axis < 3; axis++) {
      const sum =
        positions[3 * indices[3 * n] + axis] +
        positions[3 * indices[3 * n + 1] + axis] +
        positions[3 * indices[3 * n + 2] + axis];
      const quarter = Math.min(3, Math.floor(sum / 6));
      leaf |= ((quarter & 1) | ((quarter & 2) << 2)) << axis;
    }
    starts[leaf + 1]++;
    return leaf;
  });
  for (let leaf = 1; leaf < starts.length; leaf++) starts[leaf] += starts[leaf - 1];

  const [sorted, next] = [indices.slice(), starts.slice()];
  const bounds = new Uint8Array(6 * (NODES + count)).map((_, at) => (at % 6 < 3 ? 255 : 0));
  const enclose = (node: number, axis: number, low: number, high: number) => {
    bounds[6 * node + axis] = Math.min(bounds[6 * node + axis], low);
    bounds[6 * node + axis + 3] = Math.max(bounds[6 * node + axis + 3], high);
  };
  for (let n = 0; n < count; n++) {
    const place = next[leaves[n]]++;
    for (let axis = 0; axis < 3; axis++) {
      sorted[3 * place + axis] = indices[3 * n + axis];
      const a = positions[3 * indices[3 * n] + axis];
      const b = positions[3 * indices[3 * n + 1] + axis];
      const c = positions[3 * indices[3 * n + 2] + axis];
      const low = Math.floor(STEPS * Math.min(a, b, c));
      const high = Math.ceil(STEPS * Math.max(a, b, c));
      enclose(NODES + place, axis, low, high);
      enclose(FIRST_LEAF + leaves[n], axis, low, high);
    }
  }
  for (let node = NODES - 1; node > 0; node--)
    for (let axis = 0; axis < 3; axis++)
      enclose((node - 1) >> 3, axis, bounds[6 * node + axis], bounds[6 * node + axis + 3]);
  return { mesh: { positions, indices: sorted }, bounds, starts };
}

/** From a coordinate to a range. At most one of the two terms is not 0, and `abs` spares a branch. */
function squaredGap(low: number, high: number, at: number): number {
  const gap = 0.5 * (low - high + Math.abs(low - at) + Math.abs(at - high));
  return gap * gap;
}

const toBounds = (bounds: Uint8Array, at: number, x: number, y: number, z: number): number =>
  squaredGap(bounds[at], bounds[at + 3], x) +
  squaredGap(bounds[at + 1], bounds[at + 4], y) +
  squaredGap(bounds[at + 2], bounds[at + 5], z);

export class NearestRock {
  /** From the nearest point of the surface to the point last asked about, if any was within reach. */
  readonly offset = new Float64Array(3);
  private nearest = 0.5;
  private exactTo = 0.5;
  private readonly trial = new Float64Array(3);
  private readonly point: Vec3 = perAxis(() => 0.5);
  /** By a brick's samples, which an edit replaces and never changes. Null where there is no surface. */
  private surfaces = new WeakMap<Int16Array, BrickSurface | null>();
  private older = new WeakMap<Int16Array, BrickSurface | null>();
  private made = 0;

  constructor(readonly rock: BrickReader) {}

  /** Metres to the surface, negative in rock, and at most `reach` either way. */
  signedDistance(x: number, y: number, z: number, reach: number): number {
    const distance = this.distance(x, y, z, reach);
    return distance > 0 && isInRock(this.rock, x, y, z) ? -distance : distance;
  }

  /**
   * Metres to the surface from either side, or `reach` if that is less. Beyond `exactTo` it may fall short by up to a
   * quarter of the excess, which spares most of the triangles. It looks at shells of bricks, nearest first.
   */
  distance(x: number, y: number, z: number, reach: number, exactTo = reach): number {
    const homeX = Math.floor(x) & -cells;
    const homeY = Math.floor(y) & -cells;
    const homeZ = Math.floor(z) & -cells;
    x -= homeX;
    y -= homeY;
    z -= homeZ;
    this.nearest = reach;
    this.exactTo = exactTo;
    this.searchBrick(homeX, homeY, homeZ, x, y, z);
    const toWall = Math.min(x, y, z, cells - x, cells - y, cells - z);
    for (let shell = cells; shell - cells + toWall < this.nearest; shell += cells) {
      for (let k = -shell; k <= shell; k += cells) {
        const acrossZ = squaredGap(k, k + cells, z);
        for (let j = -shell; j <= shell; j += cells) {
          const across = acrossZ + squaredGap(j, j + cells, y);
          if (across >= this.nearest * this.nearest) continue;
          const step = Math.abs(k) === shell || Math.abs(j) === shell ? cells : 2 * shell;
          for (let i = -shell; i <= shell; i += step) {
            if (across + squaredGap(i, i + cells, x) < this.nearest * this.nearest)
              this.searchBrick(homeX + i, homeY + j, homeZ + k, x - i, y - j, z - k);
          }
        }
      }
    }
    return this.nearest;
  }

  private remember(samples: Int16Array): BrickSurface | null {
    const surface = this.older.has(samples) ? this.older.get(samples)! : indexSurface(samples);
    if (surface && ++this.made % GENERATION === 0) [this.older, this.surfaces] = [this.surfaces, new WeakMap()];
    this.surfaces.set(samples, surface);
    return surface;
  }

  /** The point is given from the brick's corner. */
  private searchBrick(brickX: number, brickY: number, brickZ: number, x: number, y: number, z: number): void {
    const samples = this.rock.samplesAt(brickX, brickY, brickZ);
    if (typeof samples === 'number') return;
    let surface = this.surfaces.get(samples);
    if (surface === undefined) surface = this.remember(samples);
    if (surface === null) return;
    const { mesh, bounds, starts } = surface;
    const stepsX = STEPS * x;
    const stepsY = STEPS * y;
    const stepsZ = STEPS * z;
    let within = STEPS * STEPS * this.nearest * this.nearest;
    if (toBounds(bounds, 0, stepsX, stepsY, stepsZ) >= within) return;
    const { point, trial, offset } = this;
    point[0] = x;
    point[1] = y;
    point[2] = z;
    // Starting from the point's own octant finds a near triangle early, which rules out most of the rest.
    const firstHalf = octant(x - 4, y - 4, z - 4);
    for (let a = 0; a < 8; a++) {
      const half = a ^ firstHalf;
      const node = 1 + half;
      if (bounds[6 * node] === 255 || toBounds(bounds, 6 * node, stepsX, stepsY, stepsZ) >= within) continue;
      const firstLeaf = octant(x - 2 - 4 * (half & 1), y - 2 - 2 * (half & 2), z - 2 - (half & 4));
      for (let b = 0; b < 8; b++) {
        const leaf = 8 * half + (b ^ firstLeaf);
        const end = starts[leaf + 1];
        if (starts[leaf] === end || toBounds(bounds, 6 * (FIRST_LEAF + leaf), stepsX, stepsY, stepsZ) >= within)
          continue;
        for (let n = starts[leaf]; n < end; n++) {
          if (toBounds(bounds, 6 * (NODES + n), stepsX, stepsY, stepsZ) >= within) continue;
          const gap = distanceToTriangle(mesh, 3 * n, point, trial);
          if (!(gap < this.nearest)) continue;
          this.nearest = gap - Math.max(0, gap - this.exactTo) / 4;
          within = STEPS * STEPS * this.nearest * this.nearest;
          offset[0] = trial[0];
          offset[1] = trial[1];
          offset[2] = trial[2];
        }
      }
    }
  }
}
