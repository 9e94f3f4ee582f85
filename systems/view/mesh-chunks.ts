import { Dirty, Streaming } from '../../components/chunks.js';
import { defineSystem, resource, store, type World } from '../../src/ecs/index.js';
import { surveyChunks } from '../actions/survey-chunks.js';
import { Meshing } from './meshing/builds.js';
import { collect } from './meshing/collect.js';
import { dispatch } from './meshing/dispatch.js';

/** Shares of the time between frames, for uploads and for terrain that only this thread can make. */
const UPLOAD_SHARE = 0.06;
const SAMPLING_SHARE = 0.1;
/** Milliseconds. A slow machine gets a budget to match, but a pause between frames does not. */
const SHORTEST_FRAME = 1000 / 60;
const LONGEST_FRAME = 200;

function advance(world: World, uploadMilliseconds: number, samplingMilliseconds: number): void {
  const meshing = resource(world, Meshing);
  const { failure } = meshing;
  meshing.failure = undefined;
  if (failure) throw failure;
  surveyChunks(world);
  collect(world, performance.now() + uploadMilliseconds);
  dispatch(world, performance.now() + samplingMilliseconds);
}

/** Sends dirty chunks to the workers and swaps in the meshes that come back. */
export const meshChunks = defineSystem({
  name: 'meshChunks',
  run(world) {
    const frame = Math.min(LONGEST_FRAME, Math.max(SHORTEST_FRAME, 1000 * world.frame.seconds));
    advance(world, UPLOAD_SHARE * frame, SAMPLING_SHARE * frame);
  },
});

/** Chunks whose mesh is missing or out of date. */
export function countPendingChunks(world: World): number {
  const { flags } = store(world, Dirty);
  const { builds } = resource(world, Meshing);
  let count = 0;
  for (const [key, entity] of resource(world, Streaming).chunks) if (flags[entity] !== 0 || builds.has(key)) count++;
  return count;
}

/** Streams and meshes, with no time budget and no tick, until nothing is left to do. */
export async function catchUpMeshing(world: World): Promise<void> {
  const meshing = resource(world, Meshing);
  while (!meshing.isDisposed) {
    advance(world, Infinity, Infinity);
    if (meshing.builds.size === 0) return;
    if (meshing.arrived.length === 0 && meshing.inFlight > 0)
      await new Promise<void>((wake) => meshing.listeners.push(wake));
  }
  throw new Error('the world was disposed before its meshes were ready');
}
