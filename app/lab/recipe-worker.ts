// Builds the recipe panel's preview off the main thread.
import { expose } from 'comlink';
import { clamp, perAxis, type Vec3 } from '../../src/math/vector.js';
import { meshRegion } from '../../src/meshing/mesh-region.js';
import { joinMeshes } from '../../src/meshing/mesh.js';
import { compileTerrain } from '../../src/terrain/compile.js';
import type { Look } from '../../src/terrain/look.js';
import type { Recipe } from '../../src/terrain/recipe.js';

/** The box that is shown, in metres from the recipe's spawn, which looks along -z and down at the seabed. */
const REACH = { min: [-72, -76, -104], max: [72, 44, 40] };

const channelsOf = (colour: string) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);

/** A rough likeness of the game's rock: bands by height, and sand on level ground. */
function colourVertices(positions: Float32Array, normals: Float32Array, centre: Vec3, look: Look): Float32Array {
  const bands = look.rock.map(channelsOf);
  const sand = channelsOf(look.sand);
  const colours = new Float32Array((4 * positions.length) / 3).fill(1);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    const band = ((positions[3 * vertex + 1] + centre[1]) / look.rockPeriod) * bands.length;
    const below = Math.floor(band);
    const [lower, upper] = [bands.at(below % bands.length)!, bands.at((below + 1) % bands.length)!];
    const cover = look.sandCover * clamp(8 * (normals[3 * vertex + 1] - 0.82), 0, 1);
    for (let channel = 0; channel < 3; channel++) {
      const rock = lower[channel] + (upper[channel] - lower[channel]) * (band - below);
      colours[4 * vertex + channel] = rock + (sand[channel] - rock) * cover;
    }
  }
  return colours;
}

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
  return mesh && { mesh, colours: colourVertices(mesh.positions, mesh.normals, centre, terrain.look) };
}

export type BuildPreview = typeof buildPreview;
expose(buildPreview);
