// Builds the recipe panel's preview off the main thread, a slice of time at a call.
import { expose } from 'comlink';
import { middleOf } from '../../../../src/math/box.js';
import { add, perAxis } from '../../../../src/math/vector.js';
import type { Mesh } from '../../../../src/meshing/marching-cubes.js';
import { gridsCovering, meshGrid } from '../../../../src/meshing/mesh-region.js';
import { joinMeshes } from '../../../../src/meshing/mesh.js';
import { compileTerrain } from '../../../../src/terrain/compile.js';
import type { Recipe } from '../../../../src/terrain/recipe.js';
import { surfaceColours } from '../../../../src/terrain/surface-colours.js';

/** The box that is shown, in metres from the recipe's spawn, which looks along -z and down at the seabed. */
const REACH = { min: [-72, -76, -104], max: [72, 44, 40] };
/** A preview that takes less is never cancelled, so the picture follows a slider as it moves. */
const SLICE_MILLISECONDS = 150;

export interface PreviewRequest {
  recipe: Recipe;
  seed: number;
  /** Metres by which the box is moved. */
  shift: readonly number[];
}

/** One mesh about the middle of the box, or none if no surface crosses it. */
export type Surface = { mesh: Mesh; colours: Float32Array } | undefined;

/** Yields the share that is done. */
function* build({ recipe, seed, shift }: PreviewRequest): Generator<number, Surface> {
  const terrain = compileTerrain(recipe, seed);
  const spawn = terrain.recipe.spawn ?? [0, 24, 0];
  const [min, max] = [REACH.min, REACH.max].map((reach) => perAxis((axis) => spawn[axis] + shift[axis] + reach[axis]));
  const centre = middleOf({ min, max });
  const grids = gridsCovering('the preview', { min, max });
  const chunks = [];
  for (const [done, grid] of grids.entries()) {
    yield done / grids.length;
    const chunk = meshGrid(terrain, grid);
    if (!chunk) continue;
    const positions = chunk.positions.map((part, n) => part + (chunk.origin[n % 3] - centre[n % 3]));
    chunks.push({ ...chunk, origin: centre, positions });
  }
  const mesh = joinMeshes(chunks);
  if (!mesh) return undefined;
  const colourAt = surfaceColours(terrain.look, terrain.materials);
  const colours = new Float32Array((4 * mesh.positions.length) / 3).fill(1);
  for (let vertex = 0; 4 * vertex < colours.length; vertex++) {
    const [place, normal] = [mesh.positions, mesh.normals].map((from) => perAxis((axis) => from[3 * vertex + axis]));
    colours.set(colourAt(add(centre, place), normal, mesh.materials?.[vertex]), 4 * vertex);
  }
  return { mesh, colours };
}

let building: Generator<number, Surface>;

/** Goes on with the present preview, or with a request drops it and begins another. */
function advance(request?: PreviewRequest): IteratorResult<number, Surface> {
  if (request) building = build(request);
  const end = performance.now() + SLICE_MILLISECONDS;
  let step = building.next();
  while (!step.done && performance.now() < end) step = building.next();
  return step;
}

export type Advance = typeof advance;
expose(advance);
