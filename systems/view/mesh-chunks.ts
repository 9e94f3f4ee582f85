import { Dirty, MeshHandle, Streaming } from '../../components/chunks.js';
import { Meshes } from '../../components/meshes.js';
import { defineSystem, resource, store, type World } from '../../src/ecs/index.js';
import { joinMeshes, type ChunkMesh } from '../../src/meshing/mesh.js';
import { planChunks, surveyChunks } from '../actions/survey-chunks.js';
import { Meshing } from './meshing/builds.js';
import { collect } from './meshing/collect.js';
import { dispatch } from './meshing/dispatch.js';
import { mendSeams, swapChunks } from './meshing/swap.js';

/** Shares of the time between frames: for uploads and swaps, and for terrain that only this thread can make. */
const UPLOAD_SHARE = 0.04;
const SAMPLING_SHARE = 0.1;
/** Milliseconds. A slow machine gets a budget to match, but a pause between frames does not. */
const SHORTEST_FRAME = 1000 / 60;
const LONGEST_FRAME = 400;

function advance(world: World, uploadMilliseconds: number, samplingMilliseconds: number): void {
  const meshing = resource(world, Meshing);
  const { failure } = meshing;
  meshing.failure = undefined;
  if (failure) throw failure;
  surveyChunks(world);
  collect(world, performance.now() + uploadMilliseconds);
  mendSeams(world);
  swapChunks(world, performance.now() + uploadMilliseconds);
  // Without sketches a plan holds all that is wanted, so it is finished before the next is made.
  if (meshing.isPlanOld && (resource(world, Streaming).sketches || meshing.unmeshed.length === 0)) {
    meshing.isPlanOld = false;
    planChunks(world);
  }
  mendSeams(world);
  dispatch(world, performance.now() + samplingMilliseconds);
}

function setSketching(world: World, sketches: boolean): void {
  const streaming = resource(world, Streaming);
  if (streaming.sketches === sketches) return;
  streaming.sketches = sketches;
  if (streaming.layout) planChunks(world);
}

/** Sends dirty chunks to the workers and swaps in the meshes that come back, coarse first. */
export const meshChunks = defineSystem({
  name: 'meshChunks',
  run(world) {
    const frame = Math.min(LONGEST_FRAME, Math.max(SHORTEST_FRAME, 1000 * world.frame.seconds));
    setSketching(world, resource(world, Meshing).catchingUp === 0);
    advance(world, UPLOAD_SHARE * frame, SAMPLING_SHARE * frame);
  },
});

/** Chunks that are not yet on show, or are out of date. */
export function countPendingChunks(world: World): number {
  const { flags } = store(world, Dirty);
  const { builds, isPlanOld } = resource(world, Meshing);
  let count = Number(isPlanOld);
  for (const node of resource(world, Streaming).chunks)
    if (!node.isShown || flags[node.entity!] !== 0 || builds.has(node)) count++;
  return count;
}

/** Streams and meshes, with no time budget and no tick, until nothing is left to do. */
export async function catchUpMeshing(world: World): Promise<void> {
  const meshing = resource(world, Meshing);
  const streaming = resource(world, Streaming);
  meshing.catchingUp++;
  try {
    while (!meshing.isDisposed) {
      setSketching(world, false);
      advance(world, Infinity, Infinity);
      if (meshing.builds.size === 0 && streaming.swaps.length === 0 && !meshing.isPlanOld) return;
      if (meshing.arrived.length === 0 && meshing.inFlight > 0)
        await new Promise<void>((wake) => meshing.listeners.push(wake));
    }
  } finally {
    meshing.catchingUp--;
  }
  throw new Error('the world was disposed before its meshes were ready');
}

/** What is on show, each chunk with its seam, in order of position. */
export function shownMeshes(world: World): ChunkMesh[] {
  const meshes = resource(world, Meshes);
  const { handle, seam } = store(world, MeshHandle);
  return [...resource(world, Streaming).chunks]
    .filter(({ isShown }) => isShown)
    .flatMap(({ entity }) => joinMeshes([handle, seam].flatMap((handles) => meshes.get(handles[entity!]) ?? [])) ?? [])
    .sort(({ origin: a }, { origin: b }) => a[2] - b[2] || a[1] - b[1] || a[0] - b[0]);
}
