import { Dirty, Meshes, MeshHandle, Streaming } from '../../components/streaming.js';
import { Ground } from '../../components/terrain.js';
import { Workers } from '../../components/workers.js';
import { deadlineFor, frameLength, type BudgetedTask } from '../../src/ecs/frame-budget.js';
import { defineSystem, resource, store, type World } from '../../src/ecs/index.js';
import { distanceToBox } from '../../src/math/box.js';
import { joinMeshes, type ChunkMesh } from '../../src/meshing/mesh.js';
import type { Swap } from '../../src/streaming/plan.js';
import { Meshing } from './meshing/builds.js';
import { collect } from './meshing/collect.js';
import { dispatch } from './meshing/dispatch.js';
import { updateSeams } from './meshing/seams.js';
import { swapChunks } from './meshing/swap.js';
import { countPendingSurveys, refineBuiltPlaces, Surveying } from './refine-built-places.js';
import { planChunks, updateLayout } from './stream-chunks.js';

const uploading: BudgetedTask = { share: 0.04 };
const swapping: BudgetedTask = { share: 0.04 };
const planning: BudgetedTask = { share: 0.04 };
const surveying: BudgetedTask = { share: 0.03 };
const sending: BudgetedTask = { share: 0.03 };
/** The share of a frame for sampling a function terrain, which workers cannot do. */
const SAMPLING_SHARE = 0.1;

function throwFailure(world: World): void {
  const meshing = resource(world, Meshing);
  const { failure } = meshing;
  meshing.failure = undefined;
  if (failure) throw failure;
}

const nextResult = (world: World) => new Promise<void>((wake) => resource(world, Meshing).listeners.push(wake));

function advance(world: World, hasDeadlines: boolean): void {
  const meshing = resource(world, Meshing);
  throwFailure(world);
  const deadline = (task: BudgetedTask) => (hasDeadlines ? deadlineFor(world, task) : Infinity);
  updateLayout(world);
  collect(world, deadline(uploading));
  updateSeams(world);
  swapChunks(world, deadline(swapping));
  // Without placeholders a plan lists every missing chunk, so the next waits until all have been sent.
  const isPlanDue = meshing.isPlanOld && (resource(world, Streaming).coarseFirst || meshing.unmeshed.length === 0);
  if (isPlanDue && performance.now() < deadline(planning)) {
    meshing.isPlanOld = false;
    planChunks(world);
  }
  updateSeams(world);
  const samplingDeadline = hasDeadlines ? performance.now() + SAMPLING_SHARE * frameLength(world) : Infinity;
  dispatch(world, samplingDeadline, resource(world, Workers).blocks ? Infinity : deadline(sending));
  // Last, so that an edit's chunks are ahead of its surveys in the workers' queues.
  refineBuiltPlaces(world, () => deadline(surveying));
}

function setCoarseFirst(world: World, coarseFirst: boolean): void {
  const streaming = resource(world, Streaming);
  if (streaming.coarseFirst === coarseFirst) return;
  streaming.coarseFirst = coarseFirst;
  planChunks(world);
}

/** Sends dirty chunks to the workers and swaps in the meshes that come back, coarse first. */
export const meshChunks = defineSystem({
  name: 'meshChunks',
  run(world) {
    setCoarseFirst(world, resource(world, Meshing).catchingUp === 0);
    advance(world, true);
  },
});

/** Chunks that are not yet shown, are out of date, or wait for a survey. */
export function countPendingChunks(world: World): number {
  const { flags } = store(world, Dirty);
  const { builds, isPlanOld } = resource(world, Meshing);
  let count = Number(isPlanOld) + countPendingSurveys(world);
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
      setCoarseFirst(world, false);
      advance(world, false);
      const isPlanFinal = !meshing.isPlanOld && countPendingSurveys(world) === 0;
      if (meshing.builds.size === 0 && streaming.swaps.length === 0 && isPlanFinal) return;
      if (meshing.arrived.length === 0 && meshing.inFlight + resource(world, Surveying).inFlight.size > 0)
        await nextResult(world);
    }
  } finally {
    meshing.catchingUp--;
  }
  throw new Error('the world was disposed before its meshes were ready');
}

/**
 * Has the workers make placeholders for the gaps within full detail, and shows each as it comes, without waiting for a
 * frame. Where this thread must do the work, it leaves that to the frames, which can spread it out.
 */
export async function fillNearGaps(world: World): Promise<void> {
  const [meshing, streaming] = [resource(world, Meshing), resource(world, Streaming)];
  if (resource(world, Workers).blocks || !resource(world, Ground).terrain.isPortable) return;
  const isNearGap = ({ incoming: [{ box }], outgoing }: Swap) =>
    outgoing.length === 0 &&
    streaming.layout.views.some(({ position, detailDistance }) => distanceToBox(position, box) <= detailDistance);
  setCoarseFirst(world, true);
  updateLayout(world);
  while (!meshing.isDisposed) {
    throwFailure(world);
    dispatch(world, Infinity);
    collect(world, Infinity);
    swapChunks(world, Infinity);
    updateSeams(world);
    if (meshing.inFlight === 0 || !streaming.swaps.some(isNearGap)) return;
    await nextResult(world);
  }
}

/** By seam. Held weakly, so that a join lasts from one call to the next but costs no memory that is needed. */
const joins = new WeakMap<ChunkMesh, { readonly mesh: ChunkMesh; readonly joined: WeakRef<ChunkMesh> }>();

function withSeam(mesh: ChunkMesh | undefined, seam: ChunkMesh | undefined): ChunkMesh | undefined {
  if (!mesh || !seam) return mesh ?? seam;
  const known = joins.get(seam);
  const joined = (known?.mesh === mesh && known.joined.deref()) || joinMeshes([mesh, seam])!;
  joins.set(seam, { mesh, joined: new WeakRef(joined) });
  return joined;
}

/** The shown meshes, each joined to its seam, in order of position. */
export function shownMeshes(world: World): ChunkMesh[] {
  const meshes = resource(world, Meshes);
  const { handle, seam } = store(world, MeshHandle);
  return [...resource(world, Streaming).chunks]
    .filter(({ isShown }) => isShown)
    .flatMap(({ entity }) => withSeam(meshes.get(handle[entity!]), meshes.get(seam[entity!])) ?? [])
    .sort(({ origin: a }, { origin: b }) => a[2] - b[2] || a[1] - b[1] || a[0] - b[0]);
}
