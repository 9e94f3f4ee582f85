import { forEachCell, type Box } from '../math/box.js';
import { perAxis, subtract, type ReadonlyVec3 } from '../math/vector.js';
import { BRICK_AREA, BRICK_CELLS, BRICK_SIDE, indexInBrick } from '../terrain/bricks.js';
import type { Terrain } from '../terrain/compile.js';
import { gridBox, sampleCount, gridWithin, type Grid } from '../terrain/grid.js';
import { STEPS_TO_CLAMP, type Samples } from '../terrain/sampling.js';
import { cropBlock, runUpdate, type Block, type Update } from './block.js';
import { BrickCache } from './brick-cache.js';
import { changesSamples, type Voxels } from './brush.js';
import { Checkpoints } from './checkpoints.js';
import { editBounds, type Edit } from './edit.js';
import type { EditLog, LogPosition } from './log.js';

// Local copies: V8 inlines a module's own constants, but looks up imported ones on every use.
const SIDE = BRICK_SIDE;
const AREA = BRICK_AREA;

/** After more edits than this, every brick is checked. */
const FEW_CHANGES = 32;

/** Copies the samples from index `start` to `extent` beyond it, into a grid of that size at index `first`. */
function copyFromBrick(
  brick: Samples | Uint16Array,
  start: number,
  extent: ReadonlyVec3,
  into: Int16Array | Uint16Array,
  first: number,
  size: ReadonlyVec3,
): void {
  const width = (extent[0] + 1) | 0;
  for (let z = 0; z <= extent[2]; z++) {
    for (let y = 0; y <= extent[1]; y++) {
      const from = (start + SIDE * y + AREA * z) | 0;
      const to = (first + size[0] * (y + size[1] * z)) | 0;
      for (let n = 0; n < width; n++) into[to + n] = typeof brick === 'number' ? brick : brick[from + n];
    }
  }
}

/** The terrain with its edits, readable anywhere at once. Nothing here depends on what is loaded or drawn. */
export class EditedTerrain {
  readonly checkpoints: Checkpoints;
  readonly bricks = new BrickCache((grid, cached) => this.refresh(grid, cached));
  /** How many times a brick has had to be made or brought up to date. */
  misses = 0;
  /** Finds a larger, exact block of stride 1 that contains the brick at this origin, to copy instead of sampling. */
  sharedSamples: ((origin: ReadonlyVec3) => Block | undefined) | undefined;

  /** Up to where the log's changes have been told to `bricks`. */
  private seen: LogPosition = { edits: 0, rewinds: 0 };

  constructor(
    readonly terrain: Terrain,
    readonly log: EditLog,
  ) {
    this.checkpoints = new Checkpoints(log);
  }

  get bytes(): number {
    return this.bricks.bytes + this.checkpoints.bytes;
  }

  isCurrent(block: Block): boolean {
    const box = gridBox(block.grid);
    return !this.log.hasRewound(box, block) && !this.log.touches(box, block.edits);
  }

  /** Plans the cheapest way to bring a grid up to date. */
  planUpdate(grid: Grid, cached: Block | undefined): Update {
    const { log } = this;
    const box = gridBox(grid);
    const base =
      cached && !cached.isApproximate && !log.hasRewound(box, cached) ? cached : this.checkpoints.latest(grid);
    // A brick never leaves this thread.
    const within = grid.size[0] === SIDE ? undefined : box;
    return { grid, base, pending: log.pack(log.touching(box, base?.edits), within), position: log.position };
  }

  /** The brick whose cells hold this sample. */
  brickAt(x: number, y: number, z: number): Block {
    return this.bricks.blockAt(x, y, z, this.log.revision);
  }

  samplesAt(x: number, y: number, z: number): Samples {
    const { revision } = this.log;
    if (revision !== this.seen.edits + this.seen.rewinds) this.forgetChanged();
    return this.bricks.samplesAt(x, y, z, revision);
  }

  /** So that an edit slows the reading of no rock but its own. */
  private forgetChanged(): void {
    const { log, seen, bricks } = this;
    this.seen = log.position;
    if (this.seen.rewinds !== seen.rewinds || log.length - seen.edits > FEW_CHANGES) return bricks.forget();
    for (let edit = seen.edits; edit < log.length; edit++) bricks.forget(editBounds(log.edit(edit)));
  }

  /** Copies a brick from a shared block, unless a checkpoint already includes more of the log. */
  private copySharedBlock(grid: Grid): Block | undefined {
    const shared = this.sharedSamples?.(grid.origin);
    if (!shared || shared.edits < (this.checkpoints.latest(grid)?.edits ?? 0)) return undefined;
    return cropBlock(shared, grid);
  }

  private refresh(grid: Grid, cached: Block | undefined): Block {
    if (cached && this.isCurrent(cached)) {
      const { edits, rewinds } = this.log.position;
      cached.edits = edits;
      cached.rewinds = rewinds;
      return cached;
    }
    this.misses++;
    const { block, checkpoints } = runUpdate(this.planUpdate(grid, cached ?? this.copySharedBlock(grid)), this.terrain);
    this.checkpoints.keep(checkpoints);
    return block;
  }

  /** Samples a box in advance, so that a terrain function that throws does so before any state changes. */
  prefetch(box: Box): void {
    forEachCell(box, BRICK_CELLS, (x, y, z) => this.brickAt(x * BRICK_CELLS, y * BRICK_CELLS, z * BRICK_CELLS));
  }

  /** The stored value at a whole-metre point; rock is zero or more. */
  sample(x: number, y: number, z: number): number {
    const samples = this.samplesAt(x, y, z);
    return typeof samples === 'number' ? samples : samples[indexInBrick(x, y, z)];
  }

  /** The samples at some points, listed as x, y, z, as they were before any edit. */
  sampleUnedited(points: Int32Array): Int16Array {
    return this.terrain.sampler.samplePoints(points);
  }

  /** The density by trilinear interpolation, in the terrain's units and clamped. */
  density(x: number, y: number, z: number): number {
    const cellX = Math.floor(x);
    const cellY = Math.floor(y);
    const cellZ = Math.floor(z);
    const unitsPerStep = this.terrain.clamp / STEPS_TO_CLAMP;
    const samples = this.samplesAt(cellX, cellY, cellZ);
    if (typeof samples === 'number') return samples * unitsPerStep;
    const at = indexInBrick(cellX, cellY, cellZ);
    const tx = x - cellX;
    const ty = y - cellY;
    const lowNear = samples[at] + tx * (samples[at + 1] - samples[at]);
    const highNear = samples[at + SIDE] + tx * (samples[at + SIDE + 1] - samples[at + SIDE]);
    const lowFar = samples[at + AREA] + tx * (samples[at + AREA + 1] - samples[at + AREA]);
    const highFar = samples[at + AREA + SIDE] + tx * (samples[at + AREA + SIDE + 1] - samples[at + AREA + SIDE]);
    const near = lowNear + ty * (highNear - lowNear);
    const far = lowFar + ty * (highFar - lowFar);
    return (near + (z - cellZ) * (far - near)) * unitsPerStep;
  }

  /** Whether an edit would move any rock, found on a copy of the samples. */
  isReshapedBy(edit: Edit): boolean {
    const grid = gridWithin(editBounds(edit));
    return changesSamples(edit, grid, this.read(grid), this.terrain.stepsPerMetre);
  }

  /** A copy of the samples of a grid of stride 1. */
  read(grid: Grid): Int16Array {
    return this.gather(grid, false).samples;
  }

  /** Whether a grid has so little to replay that it is quicker to make than its bricks are. */
  isQuickToMake(grid: Grid): boolean {
    return this.terrain.isPortable && !this.log.isCrowded(gridBox(grid));
  }

  /** The same as `read` with the stored materials, not to be changed. */
  readVoxels(grid: Grid): Voxels {
    if (!this.isQuickToMake(grid)) return this.gather(grid, true);
    return runUpdate(this.planUpdate(grid, undefined), this.terrain).block;
  }

  private gather(grid: Grid, withMaterials: boolean): Voxels & { samples: Int16Array } {
    const { origin, size } = grid;
    const { min, max } = gridBox(grid);
    const out: Voxels & { samples: Int16Array } = { grid, samples: new Int16Array(sampleCount(grid)) };
    // A brick repeats its far faces, so one that only the grid's last samples begin is not needed.
    const firstCorners = { min, max: perAxis((axis) => Math.max(min[axis], max[axis] - 1)) };
    forEachCell(firstCorners, BRICK_CELLS, (...at) => {
      const low = perAxis((axis) => Math.max(min[axis], at[axis] * BRICK_CELLS));
      const high = perAxis((axis) => Math.min(max[axis], (at[axis] + 1) * BRICK_CELLS));
      const { samples, materials } = this.brickAt(low[0], low[1], low[2]);
      const first = low[0] - origin[0] + size[0] * (low[1] - origin[1] + size[1] * (low[2] - origin[2]));
      const extent = subtract(high, low);
      copyFromBrick(samples, indexInBrick(...low), extent, out.samples, first, size);
      if (withMaterials && materials)
        copyFromBrick(
          materials,
          indexInBrick(...low),
          extent,
          (out.materials ??= new Uint16Array(out.samples.length)),
          first,
          size,
        );
    });
    return out;
  }
}
