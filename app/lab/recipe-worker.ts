// Builds the recipe panel's preview off the main thread.
import { expose } from 'comlink';
import { add, perAxis } from '../../src/math/vector.js';
import { meshRegion } from '../../src/meshing/mesh-region.js';
import { joinMeshes } from '../../src/meshing/mesh.js';
import { compileTerrain } from '../../src/terrain/compile.js';
import type { Recipe } from '../../src/terrain/recipe.js';
import { surfaceColours } from '../../src/terrain/surface-colours.js';

/** The box that is shown, in metres from the recipe's spawn, which looks along -z and down at the seabed. */
const REACH = { min: [-72, -76, -104], max: [72, 44, 40] };

/** One mesh about the middle of the box, or none if no surface crosses it. */
function buildPreview(recipe: Recipe, seed: number) {
  const terrain = compileTerrain(recipe, seed);
  const spawn = terrain.recipe.spawn ?? [0, 24, 0];
  const [min, max] = [REACH.min, REACH.max].map((reach) => perAxis((axis) => spawn[axis] + reach[axis]));
  const centre = perAxis((axis) => (min[axis] + max[axis]) / 2);
  const mesh = joinMeshes(
    meshRegion(terrain, { min, max }).map((chunk) => ({
      ...chunk,
      origin: centre,
      positions: chunk.positions.map((part, n) => part + (chunk.origin[n % 3] - centre[n % 3])),
    })),
  );
  if (!mesh) return undefined;
  const colourAt = surfaceColours(terrain.look);
  const colours = new Float32Array((4 * mesh.positions.length) / 3).fill(1);
  for (let vertex = 0; 4 * vertex < colours.length; vertex++) {
    const [place, normal] = [mesh.positions, mesh.normals].map((from) => perAxis((axis) => from[3 * vertex + axis]));
    colours.set(colourAt(add(centre, place), normal), 4 * vertex);
  }
  return { mesh, colours };
}

export type BuildPreview = typeof buildPreview;
expose(buildPreview);
