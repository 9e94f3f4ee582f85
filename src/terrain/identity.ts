import { hashPlain } from '../state/plain-data.js';
import { tolerant, type ResolvedRecipe, type Terrain } from './compile.js';
import { probePoints } from './slope.js';

/** What a save keeps of a terrain. A function cannot be kept, so its values at fixed places stand for it. */
export interface TerrainIdentity {
  readonly seed: number;
  readonly recipe: ResolvedRecipe;
  readonly probes?: Float32Array;
}

const known = new WeakMap<Terrain, { identity: TerrainIdentity; digest: string }>();

function examine(terrain: Terrain) {
  if (!known.has(terrain)) {
    const { seed, recipe, source } = terrain;
    // Float32 forgives the last-digit differences between engines' Math.sin and the like.
    const probes = source && Float32Array.from(probePoints(1024), (point) => tolerant(source)(...point) || 0);
    const identity = { seed, recipe, probes };
    known.set(terrain, { identity, digest: hashPlain(identity) });
  }
  return known.get(terrain)!;
}

export const identifyTerrain = (terrain: Terrain): TerrainIdentity => examine(terrain).identity;
export const digestTerrain = (terrain: Terrain): string => examine(terrain).digest;
