// What edits do to samples. Each sample's new value depends only on its old value and its position, so any grid, at any
// stride, gets the same result. Values are rounded after every edit. The samples stay on the kernels' heap for a whole
// replay; patches, buildings and stamps, whose data lie outside it, work on them there through views.
import { boundsOf, overlaps } from '../math/box.js';
import { sampleCount, type Grid } from '../terrain/grid.js';
import type { Samples } from '../terrain/sampling.js';
import type { Heap } from '../wasm/heap.js';
import { builder } from './apply-building.js';
import { applyPatch, applyPatchAtPoints } from './apply-patch.js';
import { stamper } from './apply-stamp.js';
import { editBounds, isBaked, setsMaterial, SOFT_DEPTH, unpackEdit, type Edit, type PackedEdits } from './edit.js';
import { chooseBrush, withBrushKernels } from './shape.js';
import type { Kernels } from './simd.generated.js';
import { writeGrid, writePoints, type SampleWriter } from './write-samples.js';

const WRITERS: Partial<Record<Edit['tool'], SampleWriter>> = { build: builder, stamp: stamper };

export interface Voxels {
  readonly grid: Grid;
  samples: Samples;
  /** One for each sample, as src/materials/stored.ts says; absent until an edit sets one. */
  materials?: Uint16Array;
}

/** Copies samples and their materials to the heap. The views last until the next allocation. */
function load(heap: Heap<Kernels>, count: number, from: Omit<Voxels, 'grid'>, stepsPerMetre: number) {
  heap.kernels.setScale(stepsPerMetre, SOFT_DEPTH);
  const samplesAt = heap.allocate(2 * count);
  const materialsAt = heap.allocate(2 * count);
  const samples = heap.view(Int16Array, samplesAt, count);
  const materials = heap.view(Uint16Array, materialsAt, count);
  if (typeof from.samples === 'number') samples.fill(from.samples);
  else samples.set(from.samples);
  if (from.materials) materials.set(from.materials);
  else materials.fill(0);
  return { samplesAt, materialsAt, samples, materials };
}

/** A working copy of voxels, on the heap. */
export class VoxelEditor {
  readonly loaded: ReturnType<typeof load>;
  private readonly scratch: number;
  private isReached = false;
  private hasMaterials: boolean;

  constructor(
    private readonly heap: Heap<Kernels>,
    private readonly original: Voxels,
    private readonly stepsPerMetre: number,
  ) {
    const { size } = original.grid;
    this.scratch = heap.allocate(8 * (size[0] + 1) * size[1]);
    this.loaded = load(heap, sampleCount(original.grid), original, stepsPerMetre);
    this.hasMaterials = original.materials !== undefined;
  }

  apply(edit: Edit): void {
    const { samples, materials } = this.loaded;
    const { grid } = this.original;
    const writer = WRITERS[edit.tool];
    if (isBaked(edit)) applyPatch(edit, grid, samples, materials, this.stepsPerMetre);
    else if (writer) writeGrid(edit, grid, writer(edit, samples, materials, this.stepsPerMetre));
    else if (!this.brush(edit)) return;
    this.isReached = true;
    this.hasMaterials ||= setsMaterial(edit);
  }

  private brush(edit: Edit): boolean {
    const { kernels } = this.heap;
    const { samplesAt, materialsAt } = this.loaded;
    const { origin, size, stride } = this.original.grid;
    const [x, y, z] = origin;
    const [width, height, depth] = size;
    chooseBrush(kernels, edit);
    return kernels.brushGrid(samplesAt, materialsAt, this.scratch, x, y, z, width, height, depth, stride);
  }

  /** The voxels as they are now. Uniform ones that no edit has reached are still one number. */
  copy(): Voxels {
    const { grid, samples } = this.original;
    return {
      grid,
      samples: typeof samples === 'number' && !this.isReached ? samples : this.loaded.samples.slice(),
      materials: this.hasMaterials ? this.loaded.materials.slice() : undefined,
    };
  }
}

/** Leaves `voxels` as they were. The editor lasts only as long as `work`. */
export const editVoxels = <Result>(
  voxels: Voxels,
  stepsPerMetre: number,
  work: (editor: VoxelEditor) => Result,
): Result => withBrushKernels((heap) => work(new VoxelEditor(heap, voxels, stepsPerMetre)));

/** Whether an edit would change the samples of a grid. */
export const changesSamples = (edit: Edit, grid: Grid, samples: Int16Array, stepsPerMetre: number) =>
  withBrushKernels((heap) => {
    const before = heap.put(samples);
    const editor = new VoxelEditor(heap, { grid, samples }, stepsPerMetre);
    editor.apply(edit);
    return Boolean(heap.kernels.differ(before, editor.loaded.samplesAt, samples.length));
  });

/** Applies edits in place to scattered points, listed as x, y, z. Returns their stored materials, if any was set. */
export function applyBrushesAtPoints(
  edits: PackedEdits,
  points: Int32Array,
  values: Int16Array,
  stepsPerMetre: number,
): Uint16Array | undefined {
  if (edits.indices.length === 0) return undefined;
  return withBrushKernels((heap) => {
    const [{ kernels }, count, extent] = [heap, values.length, boundsOf(points)];
    const [xs, ys, zs] = [heap.allocate(4 * count), heap.allocate(4 * count), heap.allocate(4 * count)];
    kernels.splitAxes(heap.put(points), count, xs, ys, zs);
    const { samplesAt, materialsAt, samples, materials } = load(heap, count, { samples: values }, stepsPerMetre);
    let hasMaterials = false;
    for (let n = 0; n < edits.indices.length; n++) {
      const edit = unpackEdit(edits, n);
      if (!overlaps(editBounds(edit), extent)) continue;
      const writer = WRITERS[edit.tool];
      if (isBaked(edit)) applyPatchAtPoints(edit, points, extent, samples, materials, stepsPerMetre);
      else if (writer) writePoints(edit, points, writer(edit, samples, materials, stepsPerMetre));
      else {
        chooseBrush(kernels, edit);
        if (!kernels.brushPoints(samplesAt, materialsAt, xs, ys, zs, count)) continue;
      }
      hasMaterials ||= setsMaterial(edit);
    }
    values.set(samples);
    return hasMaterials ? materials.slice() : undefined;
  });
}
