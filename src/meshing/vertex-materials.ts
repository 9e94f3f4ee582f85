// Gives each vertex of a chunk its material: what an edit has stored there, or else what the recipe places.
import type { Block } from '../edits/block.js';
import type { Voxels } from '../edits/brush.js';
import { AXES as POINT_AXES, measureSurface, type Placement } from '../materials/placement.js';
import { borderDistance, LABEL_MASK, storedAt, type SampleReader } from '../materials/stored.js';
import { withRoom } from '../state/with-room.js';
import type { Terrain } from '../terrain/compile.js';
import { CHUNK_PADDING, type Grid } from '../terrain/grid.js';
import { sampleAndKeep } from '../terrain/recent-grids.js';
import type { Samples } from '../terrain/sampling.js';
import type { FindCrossings } from './borders.js';
import { isPainted, type ChunkMesh } from './mesh.js';

// A local copy: V8 inlines a module's own constants, but looks up imported ones on every use.
const AXES = POINT_AXES;

/** Grown as needed, and valid until the next mesh. `owners` has the layer whose border crosses each edge, or 0. */
const scratch = {
  points: new Float64Array(0),
  owners: new Int32Array(0),
  slots: new Int32Array(0),
  chosen: new Float64Array(0),
};

const readerOf = (
  samples: Samples | Uint16Array,
  { origin: [left, bottom, back], size: [width, height] }: Grid,
): SampleReader =>
  typeof samples === 'number'
    ? () => samples
    : (x, y, z) => samples[x - left + width * (y - bottom + height * (z - back))];

/** For a mesh of full detail, whose vertices lie on the edges between samples. */
export function storedAtVertices(
  positions: Float32Array,
  { grid, samples, materials }: Voxels,
): Uint16Array | undefined {
  if (!materials) return undefined;
  const local = { ...grid, origin: [-CHUNK_PADDING, -CHUNK_PADDING, -CHUNK_PADDING] } as const;
  const [stored, density] = [readerOf(materials, local), readerOf(samples, local)];
  const found = new Uint16Array(positions.length / 3);
  for (let vertex = 0; vertex < found.length; vertex++) {
    const x = positions[3 * vertex];
    const y = positions[3 * vertex + 1];
    const z = positions[3 * vertex + 2];
    const lower = stored(x | 0, y | 0, z | 0);
    found[vertex] =
      lower === stored(Math.ceil(x), Math.ceil(y), Math.ceil(z)) ? lower : storedAt(stored, density, x, y, z);
  }
  return isPainted(found) ? found : undefined;
}

/** The vertices as points for `Placement`. In an unedited chunk they lie on the unedited surface, with its normals. */
function placeVertices(
  { origin, positions, normals }: ChunkMesh,
  { grid, isEdited }: Pick<Block, 'grid' | 'isEdited'>,
  terrain: Terrain,
) {
  const count = positions.length / 3;
  const points = (scratch.points = withRoom(scratch.points, AXES * count)).subarray(0, AXES * count);
  const [left, bottom, back] = origin;
  for (let n = 0; n < count; n++) {
    points[AXES * n] = left + positions[3 * n];
    points[AXES * n + 1] = bottom + positions[3 * n + 1];
    points[AXES * n + 2] = back + positions[3 * n + 2];
    points[AXES * n + 3] = 0;
    points[AXES * n + 4] = normals[3 * n + 1];
  }
  if (!isEdited || !terrain.placement.readsSurface) return points;
  if (grid.stride === 1) {
    const natural = readerOf(sampleAndKeep(terrain.sampler, grid), grid);
    for (let n = 0; n < count; n++) measureSurface(points, AXES * n, natural, terrain.stepsPerMetre);
    return points;
  }
  // A coarse chunk's samples are too far apart to tell. The nearest whole metre is near enough from where it is seen.
  const nearest = new Int32Array(positions.length);
  for (let at = 0; at < nearest.length; at++) nearest[at] = origin[at % 3] + Math.round(positions[at]);
  const samples = terrain.sampler.samplePoints(nearest);
  for (let n = 0; n < count; n++) points[AXES * n + 3] = samples[n] / terrain.stepsPerMetre;
  return points;
}

interface Placed {
  readonly stored: Uint16Array | undefined;
  readonly layers: Uint16Array;
  readonly points: Float64Array | undefined;
}

/** Gives each vertex that ends an edge of this layer a place in `scratch.chosen`, counting from 1, and gives their number. */
function chooseEnds(ends: Int32Array, layer: number, points: Float64Array): number {
  const { owners, slots, chosen } = scratch;
  let count = 0;
  for (let n = 0; n < ends.length; n++) {
    const vertex = ends[n];
    if (owners[n >> 1] !== layer || slots[vertex] > 0) continue;
    for (let axis = 0; axis < AXES; axis++) chosen[AXES * count + axis] = points[AXES * vertex + axis];
    slots[vertex] = ++count;
  }
  return count;
}

/** A border is that of a stored material, or else of the later of two layers, whose node changes sign along the edge. */
function crossingsOf(ends: Int32Array, { stored, layers, points }: Placed, placement: Placement): Float32Array {
  const shares = new Float32Array(ends.length / 2);
  const owners = (scratch.owners = withRoom(scratch.owners, shares.length));
  const slots = (scratch.slots = withRoom(scratch.slots, layers.length));
  const chosen = (scratch.chosen = withRoom(scratch.chosen, AXES * layers.length));
  const hasBorder = new Uint8Array(placement.layers.length + 1);
  for (let edge = 0; edge < shares.length; edge++) {
    const from = ends[2 * edge];
    const to = ends[2 * edge + 1];
    const isStored = stored && (stored[from] | stored[to]) & LABEL_MASK;
    hasBorder[(owners[edge] = isStored ? 0 : Math.max(layers[from], layers[to]))] = 1;
    if (isStored)
      shares[edge] = borderDistance(stored[from]) / (borderDistance(stored[from]) + borderDistance(stored[to]));
  }
  for (let layer = 1; layer < hasBorder.length; layer++) {
    if (!hasBorder[layer]) continue;
    slots.fill(0, 0, layers.length);
    const values = placement.valuesAt(layer, chosen.subarray(0, AXES * chooseEnds(ends, layer, points!)));
    for (let edge = 0; edge < shares.length; edge++) {
      if (owners[edge] !== layer) continue;
      const from = Math.abs(values[slots[ends[2 * edge]] - 1]);
      shares[edge] = from / (from + Math.abs(values[slots[ends[2 * edge + 1]] - 1]) || 1);
    }
  }
  return shares;
}

/** Adds `materials` to a mesh, and gives the means to find where they meet between its vertices, until the next call. */
export function placeMaterials(
  mesh: ChunkMesh,
  block: Pick<Block, 'grid' | 'isEdited'>,
  terrain: Terrain,
): { mesh: ChunkMesh; findCrossings?: FindCrossings } {
  const { placement } = terrain;
  const { stored } = mesh;
  if (!stored && placement.layers.length === 0) return { mesh };
  const points = placement.layers.length > 0 ? placeVertices(mesh, block, terrain) : undefined;
  const layers = points ? placement.layersAt(points) : new Uint16Array(stored!.length);
  const materials = placement.materialsOf(layers, stored);

  const findCrossings: FindCrossings = (ends) => crossingsOf(ends, { stored, layers, points }, placement);
  return isPainted(materials) ? { mesh: { ...mesh, materials }, findCrossings } : { mesh };
}
