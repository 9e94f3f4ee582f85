import { Chunk, Dirty, Streaming, UNMESHED } from '../../../components/chunks.js';
import { Workers } from '../../../components/meshes.js';
import { headingOf, positionOf } from '../../../components/submarine.js';
import { resource, store, type World } from '../../../src/ecs/index.js';
import { distanceToBox } from '../../../src/math/box.js';
import { along } from '../../../src/math/vector.js';
import { chunkBox } from '../../../src/terrain/grid.js';
import { Meshing, planBuild, prepareBuild, sendBuild, type Build } from './builds.js';

/** Chunks are meshed outward from a point this many metres ahead of the submarine. */
const LOOK_AHEAD = 20;
/** Results waiting for upload. Beyond this the workers pause, since they are ahead of the frames. */
const MAX_ARRIVED = 256;

/**
 * One round runs at a time and takes every edited chunk, so neighbours on screen always agree, and steady digging
 * shows each round's result while the next gathers.
 */
function startRound(world: World): void {
  const { round, builds, waiting } = resource(world, Meshing);
  const edited = [...resource(world, Streaming).edited];
  if (round.size > 0 || edited.some((key) => builds.has(key))) return;
  for (const key of edited) round.add(planBuild(world, key));
  waiting.unshift(...round);
}

function listUnmeshed(world: World): string[] {
  const { x, y, z } = store(world, Chunk);
  const { flags } = store(world, Dirty);
  const focus = along(positionOf(world), headingOf(world), LOOK_AHEAD);
  return [...resource(world, Streaming).chunks]
    .filter(([, entity]) => flags[entity] & UNMESHED)
    .map(([key, entity]) => ({ key, distance: distanceToBox(focus, chunkBox([x[entity], y[entity], z[entity]])) }))
    .sort((a, b) => b.distance - a.distance)
    .map(({ key }) => key);
}

function planNextUnmeshed(world: World): Build | undefined {
  const meshing = resource(world, Meshing);
  const { chunks, survey } = resource(world, Streaming);
  if (meshing.listedFor !== survey) [meshing.unmeshed, meshing.listedFor] = [listUnmeshed(world), survey];
  for (let key = meshing.unmeshed.pop(); key; key = meshing.unmeshed.pop()) {
    const isWanted = store(world, Dirty).flags[chunks.get(key)!] === UNMESHED;
    if (isWanted && !meshing.builds.has(key)) return planBuild(world, key);
  }
  return undefined;
}

/** Sends jobs, edits before streaming, until the workers are full or this thread's share runs past the deadline. */
export function dispatch(world: World, deadline: number): void {
  const meshing = resource(world, Meshing);
  const { waiting, builds, round } = meshing;
  const { capacity, blocks } = resource(world, Workers);
  // Workers are refilled as they finish, not once a frame; but work on this thread waits for a frame's budget.
  const refill = () => blocks || dispatch(world, 0);
  startRound(world);
  while (meshing.inFlight < capacity && meshing.arrived.length < MAX_ARRIVED) {
    const build = waiting[0] ?? planNextUnmeshed(world);
    if (!build) return;
    waiting[0] = build;
    if (resource(world, Streaming).chunks.has(build.key)) {
      if (!prepareBuild(build, deadline)) return;
      sendBuild(world, build, refill);
    } else {
      builds.delete(build.key);
      round.delete(build);
    }
    waiting.shift();
    if (blocks && performance.now() >= deadline) return;
  }
}
