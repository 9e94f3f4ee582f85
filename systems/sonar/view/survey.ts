// Gathers what a map shows. A survey slices every chunk of an area, and is shown only once it is complete, with the
// fog of the same height. So neighbours always agree, and a gap in the fog never shows rock from another depth.
import { Liquids } from '../../../components/liquid.js';
import { FogOfWar } from '../../../components/sonar.js';
import { Ground } from '../../../components/terrain.js';
import { Workers } from '../../../components/workers.js';
import { isDeclared, resource, type World } from '../../../src/ecs/index.js';
import { bareBlock } from '../../../src/edits/block.js';
import { FOG_CELL } from '../../../src/sonar/fog.js';
import { HIDDEN, sliceFog, sliceSoundings, type FogWindow } from '../../../src/sonar/slice-fog.js';
import { BuildSlice, SLICE_CELLS, sliceGrid, type Slice, type SliceJob } from '../../../src/sonar/slice.js';
import { gridBox, type Grid } from '../../../src/terrain/grid.js';
import { sampleInSlabs } from '../../../src/terrain/slab-sampling.js';
import { inlineExecutor } from '../../../src/workers/jobs.js';

export interface Area extends FogWindow {
  /** Metres between samples of rock: 1, 2 or 4. `height` is a multiple of it. */
  readonly stride: number;
  /** A chart needs only the soundings. */
  readonly isChart: boolean;
}

export interface Survey {
  readonly area: Area;
  readonly cover: Uint8Array;
  readonly soundings: Int32Array;
  /** One that has not changed is the same object as in the survey before. */
  readonly slices: readonly Slice[];
}

interface Chunk {
  readonly slice: Slice;
  readonly liquid: SliceJob['liquid'];
}

/** Slices are small but queue behind the 3D view's chunks, so a minimap's whole round is sent at once. */
const MAX_IN_FLIGHT = 16;

const isSame = <Item>(a: readonly Item[], b: readonly Item[]) =>
  a.length === b.length && a.every((item, n) => item === b[n]);

/** The chunks under the cells that are not hidden, by key. */
function exploredGrids(area: Area, cover: Uint8Array): Map<string, Grid> {
  const grids = new Map<string, Grid>();
  const cells = (SLICE_CELLS * area.stride) / FOG_CELL;
  // The clearing around a cell reaches half a metre into the cells before it, hence one more row and column.
  const isSeen = (x: number, z: number): boolean => {
    const [left, top] = [x * cells - area.x, z * cells - area.z];
    for (let row = Math.max(0, top); row <= Math.min(area.rows - 1, top + cells); row++) {
      for (let column = Math.max(0, left); column <= Math.min(area.columns - 1, left + cells); column++) {
        if (cover[column + area.columns * row] !== HIDDEN) return true;
      }
    }
    return false;
  };
  for (let z = Math.floor(area.z / cells); z * cells < area.z + area.rows; z++) {
    for (let x = Math.floor(area.x / cells); x * cells < area.x + area.columns; x++) {
      if (isSeen(x, z)) grids.set(`${x} ${z} ${area.height} ${area.stride}`, sliceGrid(x, z, area.height, area.stride));
    }
  }
  return grids;
}

export function createSurveyor(world: World) {
  let chunks = new Map<string, Chunk>();
  let latest: Survey | undefined;
  let fogRevision = NaN;
  /** Yields true when it is waiting for the workers, and nothing between pieces of its own work. */
  let round: Generator<true | void, Survey | undefined> | undefined;

  function* sliceChunks(grids: Map<string, Grid>): Generator<true | void, Map<string, Chunk>> {
    const ground = resource(world, Ground);
    const { terrain } = ground;
    const field = isDeclared(world, Liquids) ? resource(world, Liquids) : undefined;
    // Placing materials samples the terrain, which workers cannot do for a user's function.
    const executor =
      terrain.isPortable || terrain.placement.layers.length === 0 ? resource(world, Workers) : inlineExecutor(terrain);
    const sliced = new Map<string, Chunk>();
    const jobs = { inFlight: 0, failure: undefined as Error | undefined };
    for (const [key, grid] of grids) {
      while (jobs.inFlight >= MAX_IN_FLIGHT) yield true;
      const old = chunks.get(key);
      const liquid = (field?.tilesIn(gridBox(grid)) ?? []).map((tile) => ({
        x: tile.x,
        z: tile.z,
        packed: tile.pack(),
      }));
      const packs = (tiles: Chunk['liquid']) => tiles.map(({ packed }) => packed);
      if (old && ground.isCurrent(old.slice.block) && isSame(packs(old.liquid), packs(liquid))) {
        sliced.set(key, old);
        continue;
      }
      const update = ground.planUpdate(grid, old?.slice.block);
      if (!terrain.isPortable) update.base ??= bareBlock(grid, yield* sampleInSlabs(terrain.sampler, grid));
      jobs.inFlight++;
      void executor
        .run(BuildSlice, { update, liquid })
        .then(
          (slice) => sliced.set(key, { slice, liquid }),
          (error: Error) => (jobs.failure = error),
        )
        .then(() => jobs.inFlight--);
      yield;
    }
    while (jobs.inFlight > 0) yield true;
    if (jobs.failure) throw jobs.failure;
    return sliced;
  }

  function* survey(area: Area): NonNullable<typeof round> {
    const fog = resource(world, FogOfWar);
    const hasMoved = !latest || !isSame(Object.values(latest.area), Object.values(area));
    const kept = hasMoved || fogRevision !== fog.revision ? undefined : latest;
    fogRevision = fog.revision;
    const { cover, soundings } = kept ?? { cover: sliceFog(fog, area), soundings: sliceSoundings(fog, area) };
    chunks = yield* sliceChunks(area.isChart ? new Map<string, Grid>() : exploredGrids(area, cover));
    const slices = [...chunks.values()].map(({ slice }) => slice);
    if (kept && slices.every((slice) => kept.slices.includes(slice))) return undefined;
    return (latest = { area, cover, soundings, slices });
  }

  return {
    /** Does nothing while a round is under way. */
    begin(area: Area): void {
      round ??= survey(area);
    },
    /** Works until the deadline, but at least one step. Gives the survey when a round ends that found a change. */
    advance(deadline: number): Survey | undefined {
      while (round) {
        const step = round.next();
        if (step.done) {
          round = undefined;
          return step.value;
        }
        if (step.value || performance.now() >= deadline) break;
      }
      return undefined;
    },
  };
}
