import { LiquidChunk, LiquidMeshes, Liquids } from '../../components/liquid.js';
import { Meshes } from '../../components/streaming.js';
import { Ground } from '../../components/terrain.js';
import { viewsOf } from '../../components/viewer.js';
import { Workers } from '../../components/workers.js';
import { deadlineFor, type BudgetedTask } from '../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, query, resource, store, type World } from '../../src/ecs/index.js';
import { bareBlock, type Block, type Update } from '../../src/edits/block.js';
import { BuildLiquid, type BuiltLiquid, type LiquidMesh } from '../../src/liquid/mesh/build-liquid.js';
import {
  isSameSnapshot,
  slabGrid,
  snapshotTile,
  tilesAround,
  type TileSnapshot,
} from '../../src/liquid/mesh/snapshot.js';
import { type Tile } from '../../src/liquid/tile.js';
import { TILE_SIDE } from '../../src/liquid/working-tile.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';

/** Horizontal metres from a viewer. A mesh is kept a little further out than it is made. */
export const LIQUID_DISTANCE = 256;
const UNLOAD_MARGIN = 16;
/** Few enough that a flood leaves the workers time for rock. */
const MAX_IN_FLIGHT = 4;
const sending: BudgetedTask = { share: 0.03 };
/** For each frame that a tile has waited it counts as this many metres nearer, so that near ones cannot starve it. */
const PRIORITY_PER_FRAME = 4;
/** Far liquid is remeshed less often: beyond NO_DELAY_DISTANCE, each this many metres add a second between checks. */
const METRES_PER_SECOND_OF_DELAY = 200;
const NO_DELAY_DISTANCE = 16;

interface TileState {
  handle: number;
  /** The ids of the views that reach it. */
  views: number[];
  /** The revisions of the edit log and of the tiles around, at the latest check. */
  stamp: string;
  snapshot?: TileSnapshot;
  rock: Block[];
  framesWaited: number;
  /** `frame.elapsed` at the latest check. */
  checkedAt: number;
  job?: Promise<void>;
  arrived?: BuiltLiquid;
}

const LiquidMeshing = defineResource({
  name: 'liquidMeshing',
  saved: false,
  create: () => ({
    tiles: new Map<Tile, TileState>(),
    lastHandle: 0,
    failure: undefined as Error | undefined,
    isDisposed: false,
  }),
  dispose(meshing) {
    meshing.isDisposed = true;
  },
});

const jobsOf = (world: World) => [...resource(world, LiquidMeshing).tiles.values()].flatMap(({ job }) => job ?? []);

function planSlab(world: World, tile: Tile, slab: number, known: readonly Block[]): Update {
  const ground = resource(world, Ground);
  const grid = slabGrid(tile, slab);
  const update = ground.planUpdate(
    grid,
    known.find((block) => block.grid.origin[1] === grid.origin[1]),
  );
  if (update.base || ground.terrain.isPortable) return update;
  // Only this thread can sample a function, and the simulation has most of these samples already.
  return ground.planUpdate(grid, { ...bareBlock(grid, ground.read(grid)), ...ground.log.position });
}

/** Sends a job, unless what changed was too far from the tile to show in it. */
function sendJob(world: World, tile: Tile, state: TileState): void {
  const field = resource(world, Liquids);
  const ground = resource(world, Ground);
  const snapshot = snapshotTile(field, tile);
  if (
    state.snapshot &&
    isSameSnapshot(snapshot, state.snapshot) &&
    state.rock.every((block) => ground.isCurrent(block))
  )
    return;
  state.snapshot = snapshot;
  if (snapshot.layers.length === 0) return void (state.arrived = { meshes: [], rock: [] });
  const meshing = resource(world, LiquidMeshing);
  state.job = resource(world, Workers)
    .run(BuildLiquid, {
      corner: [tile.x * TILE_SIDE, tile.z * TILE_SIDE],
      snapshot,
      isSimplified: resource(world, Meshes).display?.wantsSimplified,
      kinds: field.fluids.map(({ kind }) => kind!),
      rock: snapshot.slabs.map((slab) => planSlab(world, tile, slab, state.rock)),
    })
    .then(
      (built) => void (state.arrived = built),
      (error: Error) => {
        meshing.failure = error;
        Object.assign(state, { stamp: '', snapshot: undefined });
      },
    )
    .then(() => (state.job = undefined));
}

const gapToTile = (at: number, index: number) => Math.max(0, index * TILE_SIDE - at, at - (index + 1) * TILE_SIDE);

function distanceToTile(position: ReadonlyVec3, tile: Tile): number {
  const x = gapToTile(position[0], tile.x);
  const z = gapToTile(position[2], tile.z);
  return Math.sqrt(x * x + z * z);
}

/** Shows what has arrived, and forgets tiles that are gone or far. Gives the rest, with their distances. */
function collect(world: World) {
  const meshing = resource(world, LiquidMeshing);
  const table = resource(world, LiquidMeshes);
  const chunks = store(world, LiquidChunk);
  const views = viewsOf(world);
  const inView = new Map<Tile, number>();
  for (const entity of query(world, [chunks])) {
    const tile = chunks.tile[entity]!;
    const before = meshing.tiles.get(tile)?.views;
    const reaching = [];
    let nearest = Infinity;
    for (const { id, position, viewDistance } of views) {
      const metres = distanceToTile(position, tile);
      if (metres > Math.min(viewDistance, LIQUID_DISTANCE) + (before?.includes(id) ? UNLOAD_MARGIN : 0)) continue;
      reaching.push(id);
      nearest = Math.min(nearest, metres);
    }
    chunks.mesh[entity] = 0;
    if (reaching.length === 0) continue;
    inView.set(tile, nearest);
    const state = meshing.tiles.get(tile) ?? {
      handle: 0,
      views: [],
      stamp: '',
      rock: [],
      framesWaited: 0,
      checkedAt: -Infinity,
    };
    meshing.tiles.set(tile, state);
    state.views = reaching;
    if (state.arrived) {
      const { meshes, rock } = state.arrived;
      table.delete(state.handle);
      Object.assign(state, { rock, arrived: undefined, handle: meshes.length > 0 ? ++meshing.lastHandle : 0 });
      if (state.handle) table.set(state.handle, meshes);
    }
    chunks.mesh[entity] = state.handle;
  }
  for (const [tile, { handle }] of meshing.tiles) {
    if (inView.has(tile)) continue;
    table.delete(handle);
    meshing.tiles.delete(tile);
  }
  return inView;
}

/** True if nothing was out of date. If called before the deadline, it handles at least one tile. */
function advance(world: World, deadline: number): boolean {
  const meshing = resource(world, LiquidMeshing);
  const { failure } = meshing;
  meshing.failure = undefined;
  if (failure) throw failure;
  const field = resource(world, Liquids);
  const edits = resource(world, Ground).log.revision;
  const { seconds, elapsed } = world.frame;
  if (performance.now() >= deadline) return false;
  const inView = collect(world);
  const stale = [...inView].flatMap(([tile, distance]) => {
    const state = meshing.tiles.get(tile)!;
    const isDelayed = elapsed - state.checkedAt < (distance - NO_DELAY_DISTANCE) / METRES_PER_SECOND_OF_DELAY;
    if (state.job || (isDelayed && deadline < Infinity && seconds > 0)) return [];
    const stamp = `${edits} ${tilesAround(field, tile)
      .map((each) => each?.revision)
      .join()}`;
    if (stamp !== state.stamp)
      return { tile, state, stamp, rank: distance - PRIORITY_PER_FRAME * state.framesWaited++ };
    state.checkedAt = elapsed;
    return [];
  });
  let inFlight = jobsOf(world).length;
  for (const { tile, state, stamp } of stale.sort((a, b) => a.rank - b.rank)) {
    if (inFlight >= MAX_IN_FLIGHT) break;
    Object.assign(state, { stamp, framesWaited: 0, checkedAt: elapsed });
    sendJob(world, tile, state);
    if (state.job) inFlight++;
    if (performance.now() >= deadline) break;
  }
  return stale.length + inFlight === 0;
}

/** Sends tiles whose liquid or rock has changed to the workers, and swaps in the meshes that come back. */
export const meshLiquids = defineSystem({
  name: 'meshLiquids',
  run(world) {
    advance(world, deadlineFor(world, sending));
  },
});

/** Meshes, with no time budget and no tick, until nothing is left to do. */
export async function catchUpLiquidMeshing(world: World): Promise<LiquidMesh[]> {
  const meshing = resource(world, LiquidMeshing);
  while (!meshing.isDisposed) {
    if (advance(world, Infinity)) return [...resource(world, LiquidMeshes).values()].flat();
    await Promise.all(jobsOf(world));
  }
  throw new Error('the world was disposed before its meshes were ready');
}
