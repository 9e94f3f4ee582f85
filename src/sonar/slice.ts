// A level cut through the rock and the liquids, as marching squares. Its grids have x along rows, and rows along z.
import { runUpdate, type Block, type Update } from '../edits/block.js';
import { heightOf } from '../liquid/column.js';
import { Tile } from '../liquid/tile.js';
import { marchingSquares, type FlatMesh } from '../squares/marching-squares.js';
import type { Terrain } from '../terrain/compile.js';
import { sampleCount, type Grid } from '../terrain/grid.js';
import { STEPS_TO_CLAMP } from '../terrain/sampling.js';
import { sliceMaterials } from './slice-materials.js';

/** Cells along a chunk's side. It repeats its neighbours' edge samples, so their outlines meet exactly. */
export const SLICE_CELLS = 64;
const SIDE = SLICE_CELLS + 1;

/** `x` and `z` count chunks of that stride. `height` is in metres, and a multiple of the stride. */
export const sliceGrid = (x: number, z: number, height: number, stride: number): Grid => ({
  origin: [x * SLICE_CELLS * stride, height, z * SLICE_CELLS * stride],
  size: [SIDE, 1, SIDE],
  stride,
});

export interface SliceJob {
  readonly update: Update;
  /** The tiles under the grid. */
  readonly liquid: readonly { readonly x: number; readonly z: number; readonly packed: Int32Array }[];
}

/** Its meshes are in cells from the grid's origin. */
export interface Slice {
  /** To start from after the next edit. */
  readonly block: Block;
  readonly rock: FlatMesh;
  /** The rock without a rim along its faces. */
  readonly core: FlatMesh;
  /** The parts of the rock that are not plain. */
  readonly materials: readonly { readonly material: number; readonly mesh: FlatMesh }[];
  /** By the index of the kind. */
  readonly liquids: readonly { readonly kind: number; readonly mesh: FlatMesh }[];
}

/** In strides of depth into the rock. */
const RIM = 0.45;
/** The value given to rock: just under the iso level, so that a liquid's outline runs under the rock's with no gap. */
const NEARLY_WET = 0.499;

/** For each kind, 1 at the samples that lie in it. */
function sampleLiquids({ update, liquid }: SliceJob, rock: Int16Array): Map<number, Float32Array> {
  const { origin, stride } = update.grid;
  const height = heightOf(origin[1]);
  const fields = new Map<number, Float32Array>();
  const isOnGrid = (at: number) => Number.isInteger(at) && at >= 0 && at < SIDE;
  const dryField = () => Float32Array.from(rock, (sample) => (sample >= 0 ? NEARLY_WET : 0));
  for (const tile of liquid) {
    new Tile(tile.x, tile.z, tile.packed as Int32Array<ArrayBuffer>).forEachLayer(({ x, z, kind, bottom, top }) => {
      const column = (x - origin[0]) / stride;
      const row = (z - origin[2]) / stride;
      if (height < bottom || height >= top || !isOnGrid(column) || !isOnGrid(row)) return;
      if (!fields.has(kind)) fields.set(kind, dryField());
      fields.get(kind)![column + SIDE * row] = 1;
    });
  }
  return fields;
}

function buildSlice(job: SliceJob, terrain: Terrain): Slice {
  const { block } = runUpdate(job.update, terrain);
  const { grid, samples } = block;
  const rock = typeof samples === 'number' ? new Int16Array(sampleCount(grid)).fill(samples) : samples;
  const fill = (values: Int16Array | Float32Array, iso: number) =>
    marchingSquares(values, [SIDE, SIDE], { iso, merge: true });
  return {
    block,
    rock: fill(rock, 0),
    core: fill(rock, Math.min(RIM * grid.stride * terrain.stepsPerMetre, STEPS_TO_CLAMP / 2)),
    materials: Array.from(sliceMaterials(block, rock, terrain), ([material, field]) => ({
      material,
      mesh: fill(field, 0),
    })),
    liquids: Array.from(sampleLiquids(job, rock), ([kind, wet]) => ({ kind, mesh: fill(wet, 0.5) })),
  };
}

export const BuildSlice = { name: 'buildSlice', run: buildSlice };
