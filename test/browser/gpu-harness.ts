// Runs in the page: compares the GPU's chunks with the CPU's.
import { trialJobs } from '../../app/gpu-trial.js';
import { unpairedEdges, vectorAt, weld } from '../../app/testing/mesh-checks.js';
import { pillars } from '../../examples/pillars/plugin.js';
import { createGpuExecutor } from '../../src/gpu/executor.js';
import { distance } from '../../src/math/vector.js';
import { buildChunk, BuildChunk } from '../../src/meshing/chunk-mesh.js';
import { hashPlain } from '../../src/state/plain-data.js';
import { compileTerrain } from '../../src/terrain/compile.js';
import { chunkGrid } from '../../src/terrain/grid.js';
import { inlineExecutor } from '../../src/workers/jobs.js';

const verticesOf = (mesh) =>
  Array.from({ length: (mesh?.positions.length ?? 0) / 3 }, (_, n) => vectorAt(mesh.positions, n));
/** A vertex has one coordinate that is not whole: that of the edge it is on. */
const edgeOf = (point, stride) =>
  point.map((part) => (Number.isInteger(part) ? part : `~${Math.floor(part / stride)}`)).join();

/** `chunks` are [level, x, y, z]. The first two are neighbours. */
export async function compare(input, chunks) {
  const terrain = compileTerrain(input, 5, { nodes: pillars.nodes });
  const gpu = await createGpuExecutor(await navigator.gpu.requestAdapter(), terrain, inlineExecutor(terrain));
  const [{ pending, position }] = trialJobs([0, 0, 0], 0);
  const jobs = chunks.map(([level, ...at]) => ({
    grid: chunkGrid(at, level),
    pending,
    position,
    history: level > 0 ? pending : undefined,
  }));
  const run = async (order) =>
    (await Promise.all(order.map((job) => gpu.run(BuildChunk, job)))).map(({ mesh }) => mesh);
  const meshes = await run(jobs);
  const isRepeatable = hashPlain(await run(jobs.slice(1, 2))) === hashPlain(meshes.slice(1, 2));
  const { failure, gpuChunks } = gpu;
  await gpu.dispose();

  const gaps = [];
  const turns = [];
  let otherMaterials = 0;
  jobs.forEach((job, n) => {
    const { mesh } = buildChunk(job, terrain);
    const made = new Map(
      verticesOf(meshes[n]).map((point, vertex) => [edgeOf(point, job.grid.stride), { point, vertex }]),
    );
    verticesOf(mesh).forEach((point, vertex) => {
      const twin = made.get(edgeOf(point, job.grid.stride));
      made.delete(edgeOf(point, job.grid.stride));
      gaps.push(twin ? distance(point, twin.point) : Infinity);
      if (!twin) return;
      turns.push(distance(vectorAt(mesh.normals, vertex), vectorAt(meshes[n].normals, twin.vertex)));
      if ((mesh.materials?.[vertex] ?? 0) !== (meshes[n].materials?.[twin.vertex] ?? 0)) otherMaterials++;
    });
    gaps.push(...Array(made.size).fill(Infinity));
  });
  const worstButOnePercent = (values) => values.sort((a, b) => a - b)[Math.floor(0.99 * values.length)] ?? 0;

  const openEdges = [[0, 1], ...jobs.slice(2).map((_, n) => [n + 2])].flatMap((group) => {
    const mesh = weld(group.flatMap((n) => meshes[n] ?? []));
    const size = 32 << chunks[group[0]][0];
    const onRim = (vertex) =>
      vectorAt(mesh.positions, vertex).some(
        (part, axis) =>
          part === chunks[group[0]][1 + axis] * size || part === (chunks[group.at(-1)][1 + axis] + 1) * size,
      );
    return unpairedEdges(mesh).filter((edge) => !edge.every(onRim));
  });
  return {
    failure,
    gpuChunks,
    isRepeatable,
    vertices: gaps.length,
    gap: worstButOnePercent(gaps),
    turn: worstButOnePercent(turns),
    otherMaterials: otherMaterials / (gaps.length || 1),
    openEdges: openEdges.length,
  };
}
