import { perAxis } from '../math/vector.js';
import type { Terrain } from '../terrain/compile.js';
import { sampleCount, type Grid } from '../terrain/grid.js';
import { SOLID, type Samples } from '../terrain/sampling.js';
import { AXES as POINT_AXES, BATCH_POINTS, upwardOf } from './placement.js';

// Local copies: V8 inlines a module's own constants, but looks up imported ones on every use.
const AXES = POINT_AXES;
const CLAMP = SOLID;

const mix = (from: number, to: number, share: number): number => from + share * (to - from);

/** The points of the next batch. */
const points = new Float64Array(AXES * BATCH_POINTS);

/** One sample more on every side, for the slopes of the unedited rock. */
export const gridAround = ({ origin, size }: Grid): Grid => ({
  origin: perAxis((axis) => origin[axis] - 1),
  size: perAxis((axis) => size[axis] + 2),
  stride: 1,
});

/** What a recipe places on a grid of stride 1, at its samples and between them. It depends on no edit, nor on the grid. */
export class NaturalGrid {
  /** By sample, for those that `findAt` has been given. */
  readonly materials: Uint16Array;
  /** The place of the latest sample that `moveTo` was given. */
  x = 0;
  y = 0;
  z = 0;
  /** Its index in the grid around this one. */
  private at = 0;
  /** On that grid, if the recipe reads the surface and the samples vary. */
  private readonly unedited: Int16Array | undefined;
  /** The last axis of a point, at each of those that `findAt` has been given. */
  private readonly upward: Float64Array | undefined;
  /** The depth of every point, if it does not vary. */
  private readonly depth: number = 0;
  private readonly origin: Int32Array;
  private readonly width: number;
  private readonly area: number;
  /** From one row, and one layer, of the grid around it to the next. */
  private readonly up: number;
  private readonly back: number;

  /** `readAround` gives the unedited samples of `gridAround(grid)`. */
  constructor(
    private readonly terrain: Terrain,
    grid: Grid,
    readAround = (): Samples => terrain.sampler.sampleGrid(gridAround(grid)),
  ) {
    const [width, height] = grid.size;
    this.origin = Int32Array.from(grid.origin);
    [this.width, this.area] = [width | 0, (width * height) | 0];
    [this.up, this.back] = [(width + 2) | 0, ((width + 2) * (height + 2)) | 0];
    this.materials = new Uint16Array(sampleCount(grid));
    if (!terrain.placement.readsSurface) return;
    const unedited = readAround();
    if (typeof unedited === 'number') this.depth = unedited / terrain.stepsPerMetre;
    else [this.unedited, this.upward] = [unedited, new Float64Array(unedited.length)];
  }

  moveTo(sample: number): void {
    const { origin } = this;
    const layer = (sample / this.area) | 0;
    const row = ((sample - layer * this.area) / this.width) | 0;
    const column = sample - layer * this.area - row * this.width;
    this.at = column + 1 + (row + 1) * this.up + (layer + 1) * this.back;
    this.x = origin[0] + column;
    this.y = origin[1] + row;
    this.z = origin[2] + layer;
  }

  /**
   * Makes point `n` of the next batch, of up to BATCH_POINTS, the one that lies (dx, dy, dz) beyond that sample. Each is
   * from 0 to 1, and the corners around the point must have been found. Equal values blend to exactly that value, so a
   * point is the same in a grid that is all of one depth.
   */
  place(n: number, dx: number, dy: number, dz: number): void {
    const { unedited, upward, at: a } = this;
    const first = AXES * n;
    points[first] = this.x + dx;
    points[first + 1] = this.y + dy;
    points[first + 2] = this.z + dz;
    if (!unedited || !upward) {
      points[first + 3] = this.depth;
      points[first + 4] = 0;
      return;
    }
    const b = a + this.up;
    const c = a + this.back;
    const d = c + this.up;
    const near = mix(mix(unedited[a], unedited[a + 1], dx), mix(unedited[b], unedited[b + 1], dx), dy);
    const far = mix(mix(unedited[c], unedited[c + 1], dx), mix(unedited[d], unedited[d + 1], dx), dy);
    const steps = mix(near, far, dz);
    points[first + 3] = steps / this.terrain.stepsPerMetre;
    points[first + 4] =
      steps === CLAMP
        ? 0
        : mix(
            mix(mix(upward[a], upward[a + 1], dx), mix(upward[b], upward[b + 1], dx), dy),
            mix(mix(upward[c], upward[c + 1], dx), mix(upward[d], upward[d + 1], dx), dy),
            dz,
          );
  }

  /** The materials at the first `count` points of the batch. */
  evaluate(count: number): Uint16Array {
    const { placement } = this.terrain;
    return placement.materialsOf(placement.layersAt(points.subarray(0, AXES * count)), undefined);
  }

  /** Makes point `n` that sample itself, as `measureSurface` would. */
  private placeSample(n: number): void {
    const { unedited, at, up, back } = this;
    const first = AXES * n;
    points[first] = this.x;
    points[first + 1] = this.y;
    points[first + 2] = this.z;
    points[first + 3] = unedited ? unedited[at] / this.terrain.stepsPerMetre : this.depth;
    points[first + 4] = 0;
    if (!unedited || Math.abs(unedited[at]) >= CLAMP) return;
    points[first + 4] = this.upward![at] = upwardOf(
      unedited[at + 1] - unedited[at - 1],
      unedited[at + up] - unedited[at - up],
      unedited[at + back] - unedited[at - back],
    );
  }

  findAt(samples: Int32Array): void {
    const { materials } = this;
    for (let first = 0; first < samples.length; first += BATCH_POINTS) {
      const count = Math.min(BATCH_POINTS, samples.length - first);
      for (let n = 0; n < count; n++) {
        this.moveTo(samples[first + n]);
        this.placeSample(n);
      }
      const found = this.evaluate(count);
      for (let n = 0; n < count; n++) materials[samples[first + n]] = found[n];
    }
  }
}
