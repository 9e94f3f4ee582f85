import type { EditedTerrain } from '../edits/edited-terrain.js';
import type { Material } from '../materials/material.js';
import type { Box } from '../math/box.js';
import { perAxis, type Vec3 } from '../math/vector.js';
import { buildChunk, BuildChunk } from '../meshing/chunk-mesh.js';
import { gridsCovering } from '../meshing/mesh-region.js';
import { assembleMesh, type ChunkMesh } from '../meshing/mesh.js';
import type { Terrain } from '../terrain/compile.js';
import { CHUNK_CELLS } from '../terrain/grid.js';
import { InputError, refuse } from '../validation/parse.js';
import type { Executor } from '../workers/jobs.js';
import { writeGlb } from './glb.js';
import { colourRock } from './rock-colours.js';

/** Metres. It keeps positions exact in 32-bit floats. */
const MAX_SIDE = 4096;
const MAX_CHUNKS = 4096;

/** Joins chunks into one mesh relative to `origin`, merging the vertices on their shared borders. */
function weldChunks(meshes: readonly ChunkMesh[], origin: Vec3): ChunkMesh {
  const most = meshes.reduce((sum, { positions }) => sum + positions.length / 3, 0);
  const [positions, normals, materials] = [
    new Float32Array(3 * most),
    new Float32Array(3 * most),
    new Uint16Array(most),
  ];
  const triangles = new Uint32Array(meshes.reduce((sum, { indices }) => sum + indices.length, 0));
  const onBorders = new Map<string, number>();
  let [vertices, corners] = [0, 0];
  for (const mesh of meshes) {
    const renumbered = new Uint32Array(mesh.positions.length / 3).map((_, old) => {
      const place = perAxis((axis) => mesh.origin[axis] + mesh.positions[3 * old + axis]);
      const key = place.some((part) => part % CHUNK_CELLS === 0) ? place.join() : undefined;
      if (key && onBorders.has(key)) return onBorders.get(key)!;
      if (key) onBorders.set(key, vertices);
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * vertices + axis] = place[axis] - origin[axis];
        normals[3 * vertices + axis] = mesh.normals[3 * old + axis];
      }
      materials[vertices] = mesh.materials?.[old] ?? 0;
      return vertices++;
    });
    for (const old of mesh.indices) triangles[corners++] = renumbered[old];
  }
  const kept = {
    positions: positions.slice(0, 3 * vertices),
    normals: normals.slice(0, 3 * vertices),
    materials: materials.slice(0, vertices),
  };
  return assembleMesh(origin, 0, kept, triangles);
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

  const jobs = grids.map((grid) => ground.planUpdate(grid, undefined));
  const meshes: ChunkMesh[] = [];
  for (const [done, job] of jobs.entries()) {
    const { mesh } = terrain.isPortable
      ? await executor.run(BuildChunk, { ...job, isExact: true })
      : buildChunk(job, terrain);
    if (mesh) meshes.push(mesh);
    onProgress?.((done + 1) / jobs.length);
  }
  if (meshes.length === 0)
    throw new InputError(`export: no surface crosses the box from [${box.min.join(', ')}] to [${box.max.join(', ')}]`);
  const welded = weldChunks(
    meshes,
    perAxis((axis) => Math.floor(box.min[axis])),
  );
  return writeGlb([{ ...welded, name: 'terrain', colours: colourRock(welded, terrain.look, materials) }]);
}
