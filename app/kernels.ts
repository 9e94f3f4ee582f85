// Typed arrays in and out: no world, no workers, no renderer.
export type { ChunkMesh } from '../src/meshing/chunk-mesh.js';
export { marchingCubes, type MarchingCubesOptions, type Mesh } from '../src/meshing/marching-cubes.js';
export { meshRegion } from '../src/meshing/mesh-region.js';
export { compileTerrain, type Terrain, type TerrainInput } from '../src/terrain/compile.js';
export { cornerMask } from '../src/squares/corner-mask.js';
export { generateMaze, type MazeOptions } from '../src/tiles/maze.js';
export { paintAtlas, paintTile, type TileArt } from '../src/tiles/art.js';
export { dualGridStack, dualGridTiles } from '../src/tiles/dual-grid.js';
export type { TileGrid } from '../src/tiles/grid.js';
export { cutSheet, type TileImage } from '../src/tiles/image.js';
