import { Springs } from '../../components/liquid.js';
import { BaseTerrain } from '../../components/terrain.js';
import { resource, type World } from '../../src/ecs/index.js';
import type { Fluid } from '../../src/liquid/kinds.js';
import { scrambleCell } from '../../src/math/random.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import { sitesNear } from '../../src/terrain/features.js';
import { fluidNamed } from './commands.js';

/** A place where the recipe has liquid that it has not yet given in full. */
export interface Spring {
  /** In `Springs`. */
  readonly key: string;
  readonly site: ReadonlyVec3;
  readonly fluid: Fluid;
  /** Cubic metres in all. */
  readonly volume: number;
}

export function* springsNear(
  world: World,
  type: 'pool' | 'vent',
  point: ReadonlyVec3,
  reach: number,
): Generator<Spring> {
  const { seed, recipe } = resource(world, BaseTerrain);
  for (const [index, feature] of recipe.features.entries()) {
    if (feature.type !== type) continue;
    const { volume } = feature;
    for (const site of sitesNear(feature, scrambleCell(seed, index, 0), point, reach)) {
      const key = `${index}:${site.join()}`;
      if ((resource(world, Springs).get(key) ?? 0) >= volume) continue;
      yield { key, site, fluid: fluidNamed(world, 'terrain', feature.liquid), volume };
    }
  }
}
