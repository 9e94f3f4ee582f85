import { perAxis } from '../math/vector.js';
import type { Terrain } from '../terrain/compile.js';
import { sampleCount, type Grid } from '../terrain/grid.js';
import { AXES, measureSurface } from './placement.js';
import type { SampleReader } from './stored.js';

const mix = (from: number, to: number, share: number): number => from + share * (to - from);

function uneditedAround({ sampler }: Terrain, { origin, size }: Grid): SampleReader | number {
  const [left, bottom, back] = perAxis((axis) => origin[axis] - 1);
  const [width, height, depth] = size.map((side) => (side + 2) | 0);
  const samples = sampler.sampleGrid({ origin: [left, bottom, back], size: [width, height, depth], stride: 1 });
  if (typeof samples === 'number') return samples;
  return (x, y, z) => samples[(x - left + width * (y - bottom + height * (z - back))) | 0];
}

/** What a recipe places on a grid of stride 1, at its samples and between them. It depends on no edit, nor on the grid. */
export class NaturalGrid {
  /** By sample, for those that `findAt` has been given. */
  readonly materials: Uint16Array;
  /** The latest sample that `moveTo` was given, and its place. */
  x = 0;
  y = 0;
  z = 0;
  private sample = 0;
  /** By sample: the last two axes of a point, if the recipe reads them and they vary. */
  private readonly surface: Float64Array | undefined;
  private readonly unedited: SampleReader | undefined;
  /** The depth of every point, if it does not vary. */
  private readonly depth: number = 0;
  private readonly width: number;
  private readonly area: number;

  constructor(
    private readonly terrain: Terrain,
    private readonly grid: Grid,
  ) {
    this.width = grid.size[0] | 0;
    this.area = (grid.size[0] * grid.size[1]) | 0;
    this.materials = new Uint16Array(sampleCount(grid));
    if (!terrain.placement.readsSurface) return;
    const unedited = uneditedAround(terrain, grid);
    if (typeof unedited === 'number') this.depth = unedited / terrain.stepsPerMetre;
    else [this.surface, this.unedited] = [new Float64Array(2 * sampleCount(grid)), unedited];
  }

  moveTo(sample: number): void {
    const { origin } = this.grid;
    const layer = (sample / this.area) | 0;
    const row = ((sample - layer * this.area) / this.width) | 0;
    this.sample = sample;
    this.x = origin[0] + sample - layer * this.area - row * this.width;
    this.y = origin[1] + row;
    this.z = origin[2] + layer;
  }

  /** Writes the point that lies (dx, dy, dz), each from 0 to 1, beyond that sample. The corners around it must have been found. */
  place(points: Float64Array, n: number, dx: number, dy: number, dz: number): void {
    const at = AXES * n;
    points[at] = this.x + dx;
    points[at + 1] = this.y + dy;
    points[at + 2] = this.z + dz;
    points[at + 3] = this.surface ? this.blend(2 * this.sample, dx, dy, dz) : this.depth;
    if (this.surface) points[at + 4] = this.blend(2 * this.sample + 1, dx, dy, dz);
  }

  /** Equal values blend to exactly that value, so a point is the same in a grid that is all of one depth. */
  private blend(at: number, dx: number, dy: number, dz: number): number {
    const values = this.surface!;
    // A point on a far face of the grid has no corner beyond it.
    const right = dx > 0 ? 2 : 0;
    const up = dy > 0 ? 2 * this.width : 0;
    const back = dz > 0 ? 2 * this.area : 0;
    const near = mix(mix(values[at], values[at + right], dx), mix(values[at + up], values[at + up + right], dx), dy);
    at += back;
    const far = mix(mix(values[at], values[at + right], dx), mix(values[at + up], values[at + up + right], dx), dy);
    return mix(near, far, dz);
  }

  materialsAt(points: Float64Array): Uint16Array {
    const { placement } = this.terrain;
    return placement.materialsOf(placement.layersAt(points), undefined);
  }

  findAt(samples: ArrayLike<number>): void {
    const { surface, unedited, materials } = this;
    const points = new Float64Array(AXES * samples.length);
    for (let n = 0; n < samples.length; n++) {
      this.moveTo(samples[n]);
      const at = AXES * n;
      points[at] = this.x;
      points[at + 1] = this.y;
      points[at + 2] = this.z;
      points[at + 3] = this.depth;
      if (!surface) continue;
      measureSurface(points, at, unedited!, this.terrain.stepsPerMetre);
      surface[2 * samples[n]] = points[at + 3];
      surface[2 * samples[n] + 1] = points[at + 4];
    }
    const found = this.materialsAt(points);
    for (let n = 0; n < samples.length; n++) materials[samples[n]] = found[n];
  }
}
