import { Dirty, Streaming, UNMESHED } from '../../../components/streaming.js';
import { Edits } from '../../../components/terrain.js';
import { Workers } from '../../../components/workers.js';
import { resource, store, type World } from '../../../src/ecs/index.js';
import { Meshing, planBuild, prepareBuild, sendBuild, type Build } from './builds.js';

/** Results waiting for upload. Beyond this the workers pause, since they are ahead of the frames. */
const MAX_ARRIVED = 256;

/**
 * One round runs at a time and takes every edited chunk, so neighbours always agree, and steady digging shows each
 * round's result while the next gathers.
 */
function startRound(world: World): void {
  const meshing = resource(world, Meshing);
  const { round, builds, waiting } = meshing;
  const streaming = resource(world, Streaming);
  const edited = [...streaming.edited];
  if (meshing.roundAt || edited.some((node) => builds.has(node))) return;
  const { position } = resource(world, Edits);
  if (edited.length === 0) return void (streaming.meshedAt = position);
  meshing.roundAt = position;
  for (const node of edited) round.add(planBuild(world, node));
  waiting.unshift(...round);
}

function planNextUnmeshed(world: World): Build | undefined {
  const meshing = resource(world, Meshing);
  const { swaps } = resource(world, Streaming);
  if (meshing.listedFor !== swaps)
    [meshing.unmeshed, meshing.listedFor] = [swaps.flatMap(({ incoming }) => incoming).reverse(), swaps];
  const { flags } = store(world, Dirty);
  for (let node = meshing.unmeshed.pop(); node; node = meshing.unmeshed.pop()) {
    if (flags[node.entity!] === UNMESHED && !meshing.builds.has(node)) return planBuild(world, node);
  }
  return undefined;
}

/**
 * Sends jobs, edits before streaming, until the workers are full or this thread's part of a job runs past `deadline`.
 * Streaming also stops at `streamingDeadline`.
 */
export function dispatch(world: World, deadline: number, streamingDeadline = Infinity): void {
  const meshing = resource(world, Meshing);
  const { waiting, builds, round } = meshing;
  const { capacity, blocks } = resource(world, Workers);
  // Workers are refilled as they finish, not once a frame; but work on this thread waits for a frame's budget.
  const refill = () => blocks || dispatch(world, 0);
  startRound(world);
  while (meshing.inFlight < capacity && meshing.arrived.length < MAX_ARRIVED) {
    const build = waiting[0] ?? (performance.now() < streamingDeadline ? planNextUnmeshed(world) : undefined);
    if (!build) return;
    waiting[0] = build;
    if (build.node.entity === undefined && !round.has(build)) builds.delete(build.node);
    else if (prepareBuild(world, build, deadline)) sendBuild(world, build, refill);
    else return;
    waiting.shift();
    if (blocks && performance.now() >= deadline) return;
  }
}
