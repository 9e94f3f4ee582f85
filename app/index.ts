export { createSimulation } from './create.js';
export { gamePlugins } from './game-plugins.js';
export { loadSimulation } from './saves/load.js';
export { openReplay, replay, updateRecording, type Replay, type ReplayResult } from './saves/replay.js';
export { readRecipe, type ReadRecipeOptions } from './read-recipe.js';
export type { Simulation, Stats, SubmarineState } from './simulation.js';
export type { LoadOptions, ReplayOptions, SimulationOptions } from './options.js';

export * from '../src/ecs/index.js';
export { SystemError } from '../src/ecs/world.js';
export { InputError } from '../src/validation/parse.js';
// For commands and recipe nodes, so that a plugin needs no zod of its own.
export * as z from 'zod/mini';
export * as schemas from '../src/validation/fields.js';

export {
  Chunk,
  ChunkDensity,
  ChunkLoaded,
  Dirty,
  EDITED,
  MeshHandle,
  Streaming,
  UNMESHED,
} from '../components/chunks.js';
export { Expedition, Find, FindLocated, FindTaken, HullFailed, HullState } from '../components/expedition.js';
export { ChooseMode, SkipLessons } from '../systems/actions/choose-mode.js';
export { findsLeft, nextFind } from '../systems/actions/finds.js';
export { placeSubmarine } from '../systems/actions/place-submarine.js';
export { LiquidChunk, LiquidSettled } from '../components/liquids.js';
export { Shoals } from '../components/fish.js';
export { addShoal, AddShoal, type ShoalRequest } from '../systems/actions/add-shoal.js';
export { positionsOf, type Shoal } from '../src/life/shoal.js';
export { Meshes } from '../components/meshes.js';
export { FogOfWar, Markers, Pinged, Sonar } from '../components/sonar.js';
export { PlaceBuilding, type BuildingRequest } from '../systems/actions/place-building.js';
export { fogAt, ping, Ping, PlaceMarker, RemoveMarker } from '../systems/actions/sonar.js';
export { random } from '../components/random.js';
export {
  Collided,
  Controls,
  Drill,
  headingOf,
  HULL_RADIUS,
  playerOf,
  positionOf,
  setVelocity,
  Submarine,
  velocityOf,
} from '../components/submarine.js';
export { EditRefused, TerrainEdited, type EditCause, type TerrainChange } from '../components/terrain.js';
export { Control, EditTerrain, Redo, Teleport, Undo } from '../systems/actions/commands.js';
export { edit } from '../systems/actions/apply-edit.js';
export { ledger, liquidAt, pour, Pour, type PourRequest } from '../systems/actions/liquids.js';
export { densityAt, raycast, type RockHit } from '../systems/actions/raycast.js';
export { controlsToward } from '../systems/actions/steer-toward.js';

export { MATERIALS, type MaterialName } from '../src/edits/materials.js';
export type { EditRequest } from '../src/edits/request.js';
export { defineLiquid, type Liquid } from '../src/liquid/kinds.js';
export type { Ledger, LiquidSample } from '../src/liquid/queries.js';
export { fileKind } from '../src/state/file.js';
export { atan2, cos, sin } from '../src/math/trigonometry.js';
export * as vec from '../src/math/vector.js';
export type { ReadonlyVec3, Vec3 } from '../src/math/vector.js';
export { defineNode } from '../src/terrain/nodes/custom.js';
export type { ChunkMesh } from '../src/meshing/chunk-mesh.js';
export type { TerrainInput } from '../src/terrain/compile.js';
export type { RecipeNode } from '../src/terrain/nodes/define-node.js';
export type { DensityFunction } from '../src/terrain/nodes/function.js';
export { oceanPlaces, zoneAt, type Zone } from '../src/terrain/ocean-zones.js';
export { presets, type PresetName } from '../src/terrain/presets.js';
export type { Recipe } from '../src/terrain/recipe.js';
