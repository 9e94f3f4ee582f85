/**
 * Scenes, steering and checks for tests. A check that fails throws an Error, so any test runner will do.
 * @module hadal/testing
 */
export { checkDeterminism, DeterminismError, type DeterminismOptions } from './determinism.js';
export { firstDifference, type Difference } from './difference.js';
export { settle, steerTo } from './drive.js';
export {
  eulerNumber,
  repeatedTriangles,
  signedVolume,
  surfaceArea,
  unpairedEdges,
  weld,
  type Triangles,
} from './mesh-checks.js';
export { box, carve, ground, layers, openWater, sphere, union } from './scenes.js';
export { slicePng, sliceText, type SliceOptions } from './slice.js';
