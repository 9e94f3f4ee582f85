// Each voxel is a cube. Their open faces are the surface.
import { boundsOf } from '../../math/box.js';
import { add, perAxis, scale as times, type ReadonlyVec3 } from '../../math/vector.js';
import { withRoom } from '../../state/with-room.js';
import { MAX_TRIANGLES, refuseModel, type VoxelModel } from '../files/model.js';
import { countOf, DISTANCE_BAND, stepsOf, type Volume } from '../volume.js';
import { fits, LEAST_CELLS, REFINED_SAMPLES, scaleFor, type Sizing } from './fit.js';
import { findNearest, signDistances } from './nearest.js';
import { paletteOf } from './palette.js';

/** A square's corners as two triangles, on the two axes that lie in it. */
const SQUARE = [0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1];

/**
 * With several cells to a voxel, samples lie on its faces, and so its edges stay sharp. With one, they lie at its
 * middle. `start` is the first voxel's low corner, in cells.
 */
function gridFor(extent: ReadonlyVec3, cells: number) {
  const start = cells > 1 ? DISTANCE_BAND : DISTANCE_BAND - 0.5;
  return { start, size: perAxis((axis) => extent[axis] * cells + 2 * start + 1) };
}

/** A palette index plus one for each place, or 0. A block of `merged` voxels a side is solid if they could wall it. */
function fillBlocks(
  places: Int32Array,
  indices: Uint8Array,
  min: ReadonlyVec3,
  extent: ReadonlyVec3,
  merged: number,
): Uint8Array {
  const [blocks, steps] = [new Uint8Array(countOf(extent)), stepsOf(extent)];
  const counts = new Uint32Array(merged > 1 ? blocks.length : 0);
  indices.forEach((index, voxel) => {
    let block = 0;
    for (let axis = 0; axis < 3; axis++)
      block += Math.floor((places[3 * voxel + axis] - min[axis]) / merged) * steps[axis];
    if (merged === 1 || ++counts[block] >= merged * merged) blocks[block] = index + 1;
  });
  return blocks;
}

export function volumeFromVoxels(name: string, { places, colours }: VoxelModel, sizing: Sizing): Volume {
  const { min, max } = boundsOf(places);
  const voxels = perAxis((axis) => max[axis] - min[axis] + 1);
  const scale = scaleFor(name, voxels, sizing);
  const extentAt = (merged: number) => perAxis((axis) => Math.ceil(voxels[axis] / merged));
  let [merged, cells] = [1, 1];
  while (!fits(gridFor(extentAt(merged), 1).size)) merged++;
  const extent = extentAt(merged);
  const isCoarse = () => cells < Math.max(scale, 2, LEAST_CELLS / Math.max(...extent));
  while (isCoarse() && fits(gridFor(extent, 2 * cells).size, cells < scale ? undefined : REFINED_SAMPLES)) cells *= 2;
  const { start, size } = gridFor(extent, cells);
  const spacing = (scale * merged) / cells;

  const { palette, indices } = paletteOf(colours)!;
  const blocks = fillBlocks(places, indices, min, extent, merged);
  const [steps, blockSteps] = [stepsOf(size), stepsOf(extent)];
  const [isInside, materials] = [new Uint8Array(countOf(size)), new Uint8Array(countOf(size))];
  const faceMaterials: number[] = [];
  let corners = new Float32Array(0);

  function addFace(place: ReadonlyVec3, axis: number, side: number, material: number): void {
    let at = 18 * faceMaterials.length;
    if (2 * faceMaterials.push(material) > MAX_TRIANGLES)
      refuseModel(name, `its voxels have more than ${(MAX_TRIANGLES / 2).toLocaleString('en-GB')} open faces`);
    corners = withRoom(corners, at + 18);
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    for (let n = 0; n < SQUARE.length; n += 2, at += 3) {
      corners[at + axis] = start + (place[axis] + side) * cells;
      corners[at + u] = start + (place[u] + SQUARE[n]) * cells;
      corners[at + v] = start + (place[v] + SQUARE[n + 1]) * cells;
    }
  }

  const place = perAxis(() => 0);
  for (let block = 0; block < blocks.length; block++) {
    if (blocks[block] === 0) continue;
    let first = 0;
    for (let axis = 0; axis < 3; axis++) {
      place[axis] = Math.floor(block / blockSteps[axis]) % extent[axis];
      first += (Math.ceil(start) + place[axis] * cells) * steps[axis];
    }
    for (let axis = 0; axis < 3; axis++) {
      if (place[axis] === 0 || !blocks[block - blockSteps[axis]]) addFace(place, axis, 0, blocks[block] - 1);
      if (place[axis] === extent[axis] - 1 || !blocks[block + blockSteps[axis]])
        addFace(place, axis, 1, blocks[block] - 1);
    }
    for (let n = 0; n < cells * cells; n++) {
      const row = first + (n % cells) * steps[1] + Math.floor(n / cells) * steps[2];
      for (let sample = row; sample < row + cells; sample++) {
        isInside[sample] = 1;
        materials[sample] = blocks[block] - 1;
      }
    }
  }
  if (faceMaterials.length === 0) refuseModel(name, 'its voxels are too few and far apart for a scene of that size');

  const { squared, triangles } = findNearest(corners.subarray(0, 18 * faceMaterials.length), size);
  for (let sample = 0; sample < triangles.length; sample++) {
    if (triangles[sample] >= 0 && !isInside[sample]) materials[sample] = faceMaterials[triangles[sample] >> 1];
  }
  const low = perAxis(() => start * spacing);
  const bounds = { min: low, max: add(low, times(voxels, scale)) };
  return { size, spacing, bounds, distances: signDistances(squared, isInside, spacing), palette, materials };
}
