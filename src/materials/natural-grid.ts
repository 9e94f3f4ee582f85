import { perAxis } from '../math/vector.js';
import type { Terrain } from '../terrain/compile.js';
import { sampleCount, type Grid } from '../terrain/grid.js';
import { AXES, measureSurface } from './placement.js';
import type { SampleReader } from './stored.js';

function uneditedAround({ sampler }: Terrain, { origin, size }: Grid): SampleReader {
  const [left, bottom, back] = perAxis((axis) => origin[axis] - 1);
  const [width, height, depth] = size.map((side) => (side + 2) | 0);
  const samples = sampler.sampleGrid({ origin: [left, bottom, back], size: [width, height, depth], stride: 1 });
  if (typeof samples === 'number') return () => samples;
  return (x, y, z) => samples[(x - left + width * (y - bottom + height * (z - back))) | 0];
}

/** What a recipe places on a grid of stride 1, at its samples and between them. It depends on no edit, nor on the grid. */
export class NaturalGrid {
  /** By sample, for those that `findAt` has been given. */
  readonly materials: Uint16Array;
  /** By sample: the last two axes of a point, if the recipe reads them. */
  private readonly surface: Float64Array | undefined;
  private readonly unedited: SampleReader | undefined;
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
    this.surface = new Float64Array(2 * sampleCount(grid));
    this.unedited = uneditedAround(terrain, grid);
  }

  /** Writes the point that lies (dx, dy, dz), each from 0 to 1, beyond a sample. Its cell's corners must have been found. */
  place(points: Float64Array, n: number, sample: number, dx: number, dy: number, dz: number): void {
    const { width, area, surface } = this;
    const { origin } = this.grid;
    points[AXES * n] = origin[0] + (sample % width) + dx;
    points[AXES * n + 1] = origin[1] + (((sample % area) / width) | 0) + dy;
    points[AXES * n + 2] = origin[2] + ((sample / area) | 0) + dz;
    if (!surface || dx + dy + dz === 0) return;
    let [depth, upward] = [0, 0];
    for (let corner = 0; corner < 8; corner++) {
      const weight = (corner & 1 ? dx : 1 - dx) * (corner & 2 ? dy : 1 - dy) * (corner & 4 ? dz : 1 - dz);
      if (weight === 0) continue;
      const at = 2 * (sample + (corner & 1) + (corner & 2 ? width : 0) + (corner & 4 ? area : 0));
      depth += weight * surface[at];
      upward += weight * surface[at + 1];
    }
    points[AXES * n + 3] = depth;
    points[AXES * n + 4] = upward;
  }

  materialsAt(points: Float64Array): Uint16Array {
    const { placement } = this.terrain;
    return placement.materialsOf(placement.layersAt(points), undefined);
  }

  findAt(samples: ArrayLike<number>): void {
    const { surface, unedited, materials } = this;
    const points = new Float64Array(AXES * samples.length);
    for (let n = 0; n < samples.length; n++) {
      this.place(points, n, samples[n], 0, 0, 0);
      if (!surface) continue;
      measureSurface(points, AXES * n, unedited!, this.terrain.stepsPerMetre);
      surface[2 * samples[n]] = points[AXES * n + 3];
      surface[2 * samples[n] + 1] = points[AXES * n + 4];
    }
    const found = this.materialsAt(points);
    for (let n = 0; n < samples.length; n++) materials[samples[n]] = found[n];
  }
}
