export { createSimulation, type Simulation, type Stats, type SubmarineState } from './simulation.js';
export type { SimulationOptions } from './options.js';

export * from '../src/ecs/index.js';
export { SystemError } from '../src/ecs/world.js';
export { InputError } from '../src/validation/parse.js';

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
export { Meshes } from '../components/meshes.js';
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
export { TerrainEdited } from '../components/terrain.js';
export { Control, EditTerrain, Teleport } from '../systems/actions/commands.js';
export { densityAt, raycast } from '../systems/actions/raycast.js';

export type { Vec3 } from '../src/math/vector.js';
export type { ChunkMesh } from '../src/meshing/chunk-mesh.js';
export type { TerrainInput } from '../src/terrain/compile.js';
export type { RecipeNode } from '../src/terrain/nodes/define-node.js';
export type { DensityFunction } from '../src/terrain/nodes/function.js';
export { presets, type PresetName } from '../src/terrain/presets.js';
export type { Recipe } from '../src/terrain/recipe.js';
