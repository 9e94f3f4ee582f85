import type { EditedTerrain } from '../edits/edited-terrain.js';
import type { Material } from '../materials/material.js';
import type { Box } from '../math/box.js';
import { perAxis, subtract, type Vec3 } from '../math/vector.js';
import { indexTypeFor } from '../meshing/cubes/surface.js';
import { gridsCovering } from '../meshing/mesh-region.js';
import type { Terrain } from '../terrain/compile.js';
import { CHUNK_CELLS } from '../terrain/grid.js';
import { InputError, refuse } from '../validation/parse.js';
import { inTurns } from '../workers/in-turns.js';
import { inlineExecutor, type Executor } from '../workers/jobs.js';
import { ExportChunk, type ColouredMesh } from './coloured-chunk.js';
import { writeGlb } from './glb.js';

/** Metres. It keeps positions exact in 32-bit floats. */
const MAX_SIDE = 4096;
const MAX_CHUNKS = 4096;

/** Joins chunks into one mesh relative to `origin`, merging the vertices on their shared borders. */
function weldChunks(meshes: readonly ColouredMesh[], origin: Vec3): ColouredMesh {
  const most = meshes.reduce((sum, { positions }) => sum + positions.length, 0);
  const [positions, normals, colours] = [0, 1, 2].map(() => new Float32Array(most));
  const triangles = new Uint32Array(meshes.reduce((sum, { indices }) => sum + indices.length, 0));
  const onBorders = new Map<string, number>();
  let [vertices, corners] = [0, 0];
  for (const mesh of meshes) {
    const shift = subtract(mesh.origin, origin);
    const renumbered = new Uint32Array(mesh.positions.length / 3);
    for (let old = 0; old < renumbered.length; old++) {
      let isOnBorder = false;
      for (let axis = 0; axis < 3; axis++) {
        const [from, to] = [3 * old + axis, 3 * vertices + axis];
        isOnBorder ||= (mesh.origin[axis] + mesh.positions[from]) % CHUNK_CELLS === 0;
        positions[to] = shift[axis] + mesh.positions[from];
        normals[to] = mesh.normals[from];
        colours[to] = mesh.colours[from];
      }
      const key = isOnBorder ? positions.subarray(3 * vertices, 3 * vertices + 3).join() : undefined;
      renumbered[old] = (key === undefined ? undefined : onBorders.get(key)) ?? vertices++;
      if (key !== undefined) onBorders.set(key, renumbered[old]);
    }
    for (let corner = 0; corner < mesh.indices.length; corner++)
      triangles[corners++] = renumbered[mesh.indices[corner]];
  }
  const kept = (values: Float32Array) => values.subarray(0, 3 * vertices);
  const indices = new (indexTypeFor(vertices))(triangles);
  return { origin, lod: 0, positions: kept(positions), normals: kept(normals), colours: kept(colours), indices };
}

/** A .glb of the box at full detail, with the edits made so far. */
export async function exportRegion(
  ground: EditedTerrain,
  materials: readonly Material[],
  executor: Executor<Terrain>,
  box: Box,
  onProgress?: (share: number) => void,
): Promise<Uint8Array> {
  const { terrain } = ground;
  const grids = gridsCovering('export', box);
  const longest = Math.max(...box.max.map((high, axis) => high - box.min[axis]));
  if (longest > MAX_SIDE) refuse('export', "the box's longest side", longest, `at most ${MAX_SIDE} m`);
  if (grids.length > MAX_CHUNKS) refuse('export', 'the number of 32 m chunks', grids.length, `at most ${MAX_CHUNKS}`);

  const colours = materials.map(({ colour }) => ({ colour }));
  const jobs = grids.map((grid) => ({ ...ground.planUpdate(grid, undefined), materials: colours }));
  const runner = terrain.isPortable ? executor : inlineExecutor(terrain);
  const made = new Array<ColouredMesh | undefined>(jobs.length);
  let done = 0;
  await inTurns(jobs.length, runner.blocks ? 1 : runner.capacity, async (n) => {
    made[n] = await runner.run(ExportChunk, jobs[n]);
    onProgress?.(++done / jobs.length);
  });
  const meshes = made.filter((mesh) => mesh !== undefined);
  if (meshes.length === 0)
    throw new InputError(`export: no surface crosses the box from [${box.min.join(', ')}] to [${box.max.join(', ')}]`);
  const welded = weldChunks(
    meshes,
    perAxis((axis) => Math.floor(box.min[axis])),
  );
  return writeGlb([{ ...welded, name: 'terrain' }]);
}
