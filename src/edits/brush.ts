// What an edit does to samples. Each sample's new value depends only on its old value and its position, so any grid,
// at any stride, gets the same result. Values are rounded after every edit.
import { boundsOf, overlaps } from '../math/box.js';
import { scrambleCell } from '../math/random.js';
import { boxDistance } from '../math/shapes.js';
import { clamp, perAxis, smoothstep, type ReadonlyVec3 } from '../math/vector.js';
import { sampleCount, type Grid } from '../terrain/grid.js';
import { quantise, type Samples } from '../terrain/sampling.js';
import { Building, unpackPlan } from '../tiles/building.js';
import { applyPatch, applyPatchAtPoints } from './apply-patch.js';
import { editBounds, isBaked, isHard, marginOf, SOFT_DEPTH, unpackEdit, type Edit, type PackedEdits } from './edit.js';

export interface Voxels {
  readonly grid: Grid;
  samples: Samples;
  /** One for each sample; absent while all are natural rock. */
  materials?: Uint8Array;
}

/** Metres that a soft brush at full strength moves a surface in one application. */
const SOFT_STEP = 1;

/** Scratch for one row. No edit's bounds are this wide. */
const distances = new Float64Array(1024);

/** The signed distance to the swept shape for `count` samples along x. Valid until the next call. */
export function measureRow(edit: Edit, x: number, y: number, z: number, stride: number, count: number): Float64Array {
  const { from, to, reach } = edit;
  const sweepX = to[0] - from[0];
  const sweepY = to[1] - from[1];
  const sweepZ = to[2] - from[2];
  const perSweep = 1 / (sweepX * sweepX + sweepY * sweepY + sweepZ * sweepZ || 1);
  const offY = y - from[1];
  const offZ = z - from[2];
  const isBox = edit.shape === 'box';
  for (let n = 0; n < count; n++) {
    const offX = x + n * stride - from[0];
    const projected = (offX * sweepX + offY * sweepY + offZ * sweepZ) * perSweep;
    const t = projected < 0 ? 0 : projected > 1 ? 1 : projected;
    const dx = offX - t * sweepX;
    const dy = offY - t * sweepY;
    const dz = offZ - t * sweepZ;
    distances[n] = isBox ? boxDistance(dx, dy, dz, reach) : Math.sqrt(dx * dx + dy * dy + dz * dz) - reach[0];
  }
  return distances;
}

export const distanceToEdit = (edit: Edit, [x, y, z]: ReadonlyVec3): number => measureRow(edit, x, y, z, 1, 1)[0];

/** How much of the tool's effect reaches a sample at this signed distance from the shape's surface. */
export function influence({ strength, softness, reach }: Edit, distance: number): number {
  if (distance >= 0) return 0;
  return softness === 0
    ? strength
    : strength * smoothstep(-distance / (softness * Math.min(reach[0], reach[1], reach[2])));
}

/** A threshold from 0 to 1, fixed for each place. A sample has one material, so paint's soft edge is dithered. */
const dither = (x: number, y: number, z: number): number => (scrambleCell(x, y, z) >>> 22) / 1024;

/** The samples as an array. A uniform block, stored as one number, is expanded first. */
function samplesOf(voxels: Voxels): Int16Array {
  if (typeof voxels.samples === 'number')
    voxels.samples = new Int16Array(sampleCount(voxels.grid)).fill(voxels.samples);
  return voxels.samples;
}

/** The array of materials for an edit to write, allocated on first need; undefined if the tool writes none. */
function materialsFor({ tool, material }: Edit, voxels: Voxels): Uint8Array | undefined {
  if (material !== 0) voxels.materials ??= new Uint8Array(sampleCount(voxels.grid));
  return tool === 'carve' || tool === 'smooth' || tool === 'erode' ? undefined : voxels.materials;
}

/** Applies an edit to the `count` samples from index `at`, the first being at (x, y, z), with `distances` filled in. */
type RowTool = (samples: Int16Array, at: number, count: number, x: number, y: number, z: number) => void;

function rowTool(edit: Edit, voxels: Voxels, stepsPerMetre: number): RowTool {
  const { tool, strength, material, from, to, normal, patch } = edit;
  const { stride } = voxels.grid;
  const materials = materialsFor(edit, voxels);
  const deepest = SOFT_DEPTH * stepsPerMetre;
  const sign = tool === 'carve' ? -1 : 1;

  if (isHard(edit)) {
    const margin = marginOf(edit);
    return (samples, at, count) => {
      for (let n = 0; n < count; n++) {
        const old = samples[at + n];
        const target = -sign * distances[n] * stepsPerMetre;
        if (distances[n] >= margin || sign * (target - old) <= 0) continue;
        const start = strength === 1 ? target : clamp(old, -deepest, deepest);
        samples[at + n] = quantise(start + strength * (target - start));
        if (materials && old < 0) materials[at + n] = material;
      }
    };
  }

  if (tool === 'build') {
    const building = new Building(unpackPlan(patch!));
    return (samples, at, count, x, y, z) => {
      for (let n = 0; n < count; n++) {
        const old = samples[at + n];
        const ground = old / stepsPerMetre;
        const depth = building.standOn(ground, x + n * stride - from[0], y - from[1], z - from[2]);
        if (depth === ground) continue;
        samples[at + n] = quantise(depth * stepsPerMetre);
        if (materials) materials[at + n] = material;
      }
    };
  }

  const middle = perAxis((axis) => (from[axis] + to[axis]) / 2);
  const changed = (old: number, share: number, x: number, y: number, z: number): number => {
    const start = clamp(old, -deepest, deepest);
    if (tool !== 'flatten') return start + sign * share * SOFT_STEP * stepsPerMetre;
    const depth = (middle[0] - x) * normal[0] + (middle[1] - y) * normal[1] + (middle[2] - z) * normal[2];
    return start + share * (clamp(depth * stepsPerMetre, -deepest, deepest) - start);
  };
  return (samples, at, count, x, y, z) => {
    for (let n = 0; n < count; n++) {
      const share = influence(edit, distances[n]);
      if (share === 0) continue;
      const old = samples[at + n];
      if (tool !== 'paint') samples[at + n] = quantise(changed(old, share, x + n * stride, y, z));
      const isNewRock = tool === 'fill' && old < 0;
      const takesMaterial = tool === 'paint' ? share > dither(x + n * stride, y, z) : isNewRock;
      if (materials && takesMaterial) materials[at + n] = material;
    }
  };
}

/** Changes `voxels` in place. */
export function applyBrush(edit: Edit, voxels: Voxels, stepsPerMetre: number): void {
  if (isBaked(edit)) return applyPatch(edit, voxels.grid, samplesOf(voxels), materialsFor(edit, voxels), stepsPerMetre);
  const { origin, size, stride } = voxels.grid;
  const { min, max } = editBounds(edit);
  const first = (axis: number) => Math.max(0, Math.ceil((min[axis] - origin[axis]) / stride));
  const last = (axis: number) => Math.min(size[axis] - 1, Math.floor((max[axis] - origin[axis]) / stride));
  const [firstX, firstY, firstZ, lastY, lastZ] = [first(0), first(1), first(2), last(1), last(2)];
  const count = last(0) - firstX + 1;
  if (count <= 0 || firstY > lastY || firstZ > lastZ) return;

  const samples = samplesOf(voxels);
  const applyRow = rowTool(edit, voxels, stepsPerMetre);
  const x = origin[0] + firstX * stride;
  for (let k = firstZ; k <= lastZ; k++) {
    for (let j = firstY; j <= lastY; j++) {
      const y = origin[1] + j * stride;
      const z = origin[2] + k * stride;
      measureRow(edit, x, y, z, stride, count);
      applyRow(samples, firstX + size[0] * (j + size[1] * k), count, x, y, z);
    }
  }
}

/** Applies edits in place to scattered points, listed as x, y, z. Returns their materials, unless all are natural. */
export function applyBrushesAtPoints(
  edits: PackedEdits,
  points: Int32Array,
  samples: Int16Array,
  stepsPerMetre: number,
): Uint8Array | undefined {
  const { indices } = edits;
  if (indices.length === 0) return undefined;
  const voxels: Voxels = { grid: { origin: [0, 0, 0], size: [samples.length, 1, 1], stride: 1 }, samples };
  const extent = boundsOf(points);
  for (let n = 0; n < indices.length; n++) {
    const edit = unpackEdit(edits, n);
    const bounds = editBounds(edit);
    if (!overlaps(bounds, extent)) continue;
    if (isBaked(edit)) {
      applyPatchAtPoints(edit, points, extent, samples, materialsFor(edit, voxels), stepsPerMetre);
      continue;
    }
    const [[left, bottom, back], [right, top, front]] = [bounds.min, bounds.max];
    let applyRow: RowTool | undefined;
    for (let point = 0; point < samples.length; point++) {
      const x = points[3 * point];
      const y = points[3 * point + 1];
      const z = points[3 * point + 2];
      if (x < left || x > right || z < back || z > front || y < bottom || y > top) continue;
      applyRow ??= rowTool(edit, voxels, stepsPerMetre);
      measureRow(edit, x, y, z, 1, 1);
      applyRow(samples, point, 1, x, y, z);
    }
  }
  return voxels.materials;
}
