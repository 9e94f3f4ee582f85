// What a plugin may use. `hadal` exports all of it.
export * from '../src/ecs/index.js';
export { SystemError } from '../src/ecs/world.js';
export { InputError } from '../src/validation/parse.js';
export type { Plugin } from '../components/plugin.js';
/** `zod/mini`, for commands and recipe nodes, so that a plugin needs no zod of its own. */
export * as z from 'zod/mini';
/** Schemas whose errors say what was expected, for a command's payload or a node's parameters. */
export * as schemas from '../src/validation/fields.js';

export { atan2, cos, sin } from '../src/math/trigonometry.js';
/** Arithmetic on `[x, y, z]`, the same in every JavaScript engine. */
export * as vec from '../src/math/vector.js';
export type { ReadonlyVec3, Vec3 } from '../src/math/vector.js';
export { random } from '../components/random.js';

// Places and players
export { Transform, Velocity } from '../components/transform.js';
export { headingOf, positionOf, setPosition, setVelocity, velocityOf } from '../components/pose.js';
export {
  allPlayersOf,
  AllowGuestCommand,
  findPlayer,
  guestNameOf,
  isGuestCopy,
  Player,
  playerIdOf,
  playerOf,
  playersOf,
} from '../components/player.js';
export { PredictSubmarine } from '../components/predicted.js';
export { AddPlayer, Leave, Teleport } from './players/commands.js';

// Terrain
export {
  densityAt,
  distanceToRock,
  hasRockOf,
  materialAt,
  materialsOf,
  raycast,
  seaLevelOf,
  seedOf,
  type RockHit,
} from './terrain/queries.js';
export type { TerrainInput } from '../src/terrain/compile.js';
/** What a recipe node is written with, so that it runs in the workers and on the GPU. */
export * as ops from '../src/terrain/ops.js';
export type { Expression } from '../src/terrain/expression.js';
export { defineNode } from '../src/terrain/nodes/custom.js';
export type { RecipeNode } from '../src/terrain/nodes/define-node.js';
export type { DensityFunction } from '../src/terrain/nodes/function.js';
export { oceanPlaces, type Zone } from '../src/terrain/ocean-zones.js';
export { zoneAt } from '../src/terrain/zone-at.js';
export { presets, type PresetName } from '../src/terrain/presets.js';
export {
  defineMaterial,
  MATERIALS,
  type Material,
  type MaterialDefinition,
  type MaterialName,
} from '../src/materials/material.js';
export type { Recipe } from '../src/terrain/recipe.js';

// Edits
export {
  AllowEdit,
  EditRefused,
  TerrainChanging,
  TerrainEdited,
  type EditCause,
  type EditReport,
  type MaterialAmounts,
  type TerrainChange,
} from '../components/edits.js';
export { Falling, RockLoosened, RockSettled, type RockMove } from '../components/rockfall.js';
export { edit } from './edits/apply-edit.js';
export { copyVolume } from './edits/copy.js';
export { EditTerrain, Redo, Undo } from './edits/commands.js';
export { PlaceBuilding, type BuildingRequest } from './edits/place-building.js';
export { BRUSH_TOOLS } from '../src/edits/edit.js';
export type { EditRequest } from '../src/edits/request.js';
export { createVolume, type Volume } from '../src/volumes/volume.js';

// Streaming
export {
  Chunk,
  ChunkDensity,
  ChunkLoaded,
  Dirty,
  EDITED,
  Meshes,
  MeshHandle,
  Streaming,
  UNMESHED,
} from '../components/streaming.js';
export { Viewer } from '../components/viewer.js';
export type { ChunkMesh } from '../src/meshing/chunk-mesh.js';

// Liquid
export { LiquidChunk, LiquidSettled, Pumped } from '../components/liquid.js';
export {
  flowAt,
  ledger,
  liquidAt,
  pour,
  Pour,
  pump,
  Pump,
  type PourRequest,
  type PumpRequest,
} from './liquid/commands.js';
export { defineLiquid, type Liquid } from '../src/liquid/kinds.js';
export type { Ledger, LiquidSample } from '../src/liquid/queries.js';

// Bodies
export { Awake, Body, BodyStruck, RockPiece, Tether, wakeBody, type Contact } from '../components/body.js';
export {
  applyForce,
  applyImpulse,
  isAwake,
  massOf,
  rotationOf,
  setRotation,
  setSpin,
  spinOf,
  stampOf,
  tether,
  type TetherOptions,
} from './physics/bodies.js';
export { bodiesWithin, raycastAll, type BodyHit } from './physics/queries.js';
export { spawnBody, SpawnBody, type BodyRequest } from './physics/spawn-body.js';

// Paths
export { PathEnded, PathFollower } from '../components/paths.js';
export { findPath, type OutOfBudget, type PathOptions } from './paths/find-path.js';
export { followPath, type FollowOptions } from './paths/follow-paths.js';
export { steering } from './paths/plugin.js';

// Characters
export { Character, CharacterControls } from '../components/character.js';
export { ControlCharacter } from './characters/commands.js';
export { characters } from './characters/plugin.js';
export { spawnCharacter, type CharacterRequest } from './characters/spawn-character.js';

// Submarines
export { Collided, Controls, Drill, Hull, HULL_RADIUS, Lamps, Submarine } from '../components/submarine.js';
export { Control } from './submarine/commands.js';
export { placeSubmarine, spawnSubmarine } from './submarine/place-submarine.js';
export { controlsToward } from './submarine/steer-toward.js';

// Sonar
export { FogOfWar, Markers, Pinged, Sonar } from '../components/sonar.js';
export { fogAt, ping, Ping, PlaceMarker, RemoveMarker, RenameMarker } from './sonar/commands.js';
