/**
 * Typed arrays in and out: no world, no workers, no renderer.
 * @module hadal/kernels
 */
export type { ChunkMesh } from '../src/meshing/chunk-mesh.js';
export {
  marchingCubes,
  type CubeSamples,
  type MarchingCubesOptions,
  type Mesh,
} from '../src/meshing/marching-cubes.js';
export { meshRegion } from '../src/meshing/mesh-region.js';
export { compileTerrain, type Terrain, type TerrainInput } from '../src/terrain/compile.js';
export { cornerMask } from '../src/squares/corner-mask.js';
export { generateMaze, type MazeOptions } from '../src/tiles/maze.js';
export { paintAtlas, paintTile, type TileArt } from '../src/tiles/art.js';
export { dualGridStack, dualGridTiles } from '../src/tiles/dual-grid.js';
export type { TileGrid } from '../src/tiles/grid.js';
export { cutSheet, type TileImage } from '../src/tiles/image.js';
export { marchingTetrahedra } from '../src/meshing/marching-tetrahedra.js';
export { contours } from '../src/squares/contours.js';
export type { ContourOptions, GridSize, SquareOptions, SquareValues } from '../src/squares/input.js';
export { marchingSquares, type FlatMesh } from '../src/squares/marching-squares.js';
export { squareQuadtree, type SquareBlock } from '../src/squares/quadtree.js';
export { squareCases } from '../src/squares/square-cases.js';
export { readTexture, type TextureOptions } from '../src/tiles/files/read-texture.js';
export { readTileMap } from '../src/tiles/files/read-tile-map.js';
export type { TileMap, TileMapLayer } from '../src/tiles/files/tile-map.js';
export { floorPlanOf, type FloorPlan } from '../src/tiles/floor-plan.js';
export type { DescriptionInput as TerrainDescription } from '../src/heightfield/description.js';
export { erode, type ErosionOptions, type ErosionReport } from '../src/heightfield/erode.js';
export { generateHeightfield, type Heightfield } from '../src/heightfield/heightfield.js';
export { readHeightmap, type ReadHeightmapOptions } from '../src/heightmaps/files/read-heightmap.js';
export type { Heightmap } from '../src/heightmaps/heightmap.js';
export { heightmapTerrain, type HeightmapOptions } from '../src/heightmaps/terrain.js';
export { readVolume, type VolumeOptions } from '../src/volumes/read-volume.js';
