export * from '../../app/testing/mesh-checks.js';
export { cross } from '../../src/math/vector.js';
