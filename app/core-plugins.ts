import { Chunk, ChunkDensity, Dirty, MeshHandle, SamplesAhead, Streaming } from '../components/chunks.js';
import { LiquidChunk, Liquids, Springs } from '../components/liquids.js';
import { Meshes, Workers } from '../components/meshes.js';
import { Random } from '../components/random.js';
import { FogOfWar, Markers, Sonar } from '../components/sonar.js';
import { Controls, Drill, LatestEdit, Player, Submarine } from '../components/submarine.js';
import { BaseTerrain, Edits, Ground } from '../components/terrain.js';
import { defineResource, resource, spawn, stableId, store, type Plugin } from '../src/ecs/index.js';
import { bytesOf } from '../src/edits/block.js';
import { BUILT_IN_LIQUIDS } from '../src/liquid/kinds.js';
import { countAwakeCells } from '../src/liquid/step.js';
import type { ReadonlyVec3 } from '../src/math/vector.js';
import { Control, EditTerrain, Redo, Teleport, Undo } from '../systems/actions/commands.js';
import { fluidNamed, Pour } from '../systems/actions/liquids.js';
import { chunkSamplesAt } from '../systems/actions/lend-samples.js';
import { PlaceBuilding } from '../systems/actions/place-building.js';
import { findViewpoint, placeSubmarine } from '../systems/actions/place-submarine.js';
import { Ping, PlaceMarker, RemoveMarker } from '../systems/actions/sonar.js';
import { applyCommands } from '../systems/sim/apply-commands.js';
import { buoySubmarine } from '../systems/sim/buoy-submarine.js';
import { editTerrain } from '../systems/sim/edit-terrain.js';
import { flowLiquids, matchLiquidChunks } from '../systems/sim/flow-liquids.js';
import { moveSubmarine } from '../systems/sim/move-submarine.js';
import { quenchLava } from '../systems/sim/quench-lava.js';
import { senseTerrain } from '../systems/sim/sense-terrain.js';
import { steerSubmarine } from '../systems/sim/steer-submarine.js';
import { streamChunks } from '../systems/sim/stream-chunks.js';
import { sweepSonar } from '../systems/sim/sweep-sonar.js';
import { wellUpLiquids } from '../systems/sim/well-up-liquids.js';
import { hideSealedCaves } from '../systems/view/hide-sealed-caves.js';
import { countPendingChunks, meshChunks } from '../systems/view/mesh-chunks.js';
import { meshLiquids } from '../systems/view/mesh-liquids.js';
import { readAhead } from '../systems/view/read-ahead.js';

/** The `spawn` option. */
export const Spawn = defineResource({ name: 'spawn', saved: false, create: (): ReadonlyVec3 | undefined => undefined });

const terrain: Plugin = {
  name: 'terrain',
  resources: [BaseTerrain, Random],
  systems: [senseTerrain, applyCommands],
};

const edits: Plugin = {
  name: 'edits',
  components: [LatestEdit],
  resources: [Edits],
  systems: [editTerrain],
  commands: [EditTerrain, PlaceBuilding, Undo, Redo],
  stats(world) {
    const { length, undoDepth, redoDepth } = resource(world, Edits);
    return { edits: length, undoDepth, redoDepth };
  },
};

const submarine: Plugin = {
  name: 'submarine',
  components: [Submarine, Controls, Drill],
  resources: [Player],
  systems: [steerSubmarine, moveSubmarine],
  commands: [Control, Teleport],
  setup(world) {
    resource(world, Player).id = stableId(world, spawn(world, Submarine, Controls, Drill));
    placeSubmarine(world, resource(world, Spawn) ?? findViewpoint(world));
  },
};

const liquid: Plugin = {
  name: 'liquid',
  components: [LiquidChunk],
  resources: [Liquids, Springs],
  systems: [buoySubmarine, wellUpLiquids, flowLiquids, quenchLava, meshLiquids],
  commands: [Pour],
  liquids: BUILT_IN_LIQUIDS,
  start(world) {
    for (const { liquid } of resource(world, BaseTerrain).recipe.features)
      fluidNamed(world, 'terrain: features', liquid);
    matchLiquidChunks(world);
  },
  stats: (world) => ({ awakeCells: countAwakeCells(resource(world, Liquids)) }),
};

const sonar: Plugin = {
  name: 'sonar',
  resources: [FogOfWar, Sonar, Markers],
  systems: [sweepSonar],
  commands: [Ping, PlaceMarker, RemoveMarker],
};

const streaming: Plugin = {
  name: 'streaming',
  components: [Chunk, ChunkDensity, Dirty, MeshHandle],
  systems: [streamChunks, meshChunks, readAhead, hideSealedCaves],
  start(world) {
    resource(world, Ground).lender = (origin) => chunkSamplesAt(world, origin);
  },
  stats(world) {
    const meshes = resource(world, Meshes);
    const blocks = [...store(world, ChunkDensity).block, ...resource(world, SamplesAhead).values()];
    const densityBytes = blocks.reduce((sum, block) => sum + (block ? bytesOf(block) : 0), 0);
    return {
      chunks: resource(world, Streaming).chunks.size,
      pendingChunks: countPendingChunks(world),
      triangles: meshes.triangles,
      drawCalls: meshes.drawn,
      gpuChunks: resource(world, Workers).gpuChunks ?? 0,
      bytes: densityBytes + meshes.bytes + resource(world, Ground).bytes,
    };
  },
};

/** What every world has. */
export const corePlugins: readonly Plugin[] = [terrain, edits, submarine, liquid, sonar, streaming];
