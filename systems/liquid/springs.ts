import { Springs } from '../../components/liquid.js';
import { BaseTerrain } from '../../components/terrain.js';
import { defineResource, resource, type World } from '../../src/ecs/index.js';
import type { Fluid } from '../../src/liquid/kinds.js';
import { scrambleCell } from '../../src/math/random.js';
import { distance, type ReadonlyVec3 } from '../../src/math/vector.js';
import { placesNear, siteAt } from '../../src/terrain/features.js';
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

type SpringType = 'pool' | 'vent';

/** The springs around a point, spent or not, with the places from which their reach is measured. */
interface Survey {
  readonly type: SpringType;
  readonly reach: number;
  readonly point: ReadonlyVec3;
  readonly found: readonly { place: ReadonlyVec3; spring: Spring }[];
}

/** Metres from its point within which a survey serves. */
const SURVEY_MARGIN = 32;
/** Enough for each kind of search by each of 16 players. */
const MAX_SURVEYS = 64;

/** Newest first. No result depends on them. */
const Surveys = defineResource({ name: 'hadal:springSurveys', saved: false, create: (): Survey[] => [] });

function survey(world: World, type: SpringType, point: ReadonlyVec3, reach: number): Survey {
  const surveys = resource(world, Surveys);
  for (const each of surveys)
    if (each.type === type && each.reach === reach && distance(each.point, point) < SURVEY_MARGIN - 1) return each;
  const { seed, recipe } = resource(world, BaseTerrain);
  const found = recipe.features.flatMap((feature, index) => {
    if (feature.type !== type) return [];
    return placesNear(feature, scrambleCell(seed, index, 0), point, reach + SURVEY_MARGIN).map((place) => {
      const [site, fluid] = [siteAt(place), fluidNamed(world, 'terrain', feature.liquid)];
      return { place, spring: { key: `${index}:${site.join()}`, site, fluid, volume: feature.volume } };
    });
  });
  if (surveys.unshift({ type, reach, point: [...point], found }) > MAX_SURVEYS) surveys.pop();
  return surveys[0];
}

export function* springsNear(world: World, type: SpringType, point: ReadonlyVec3, reach: number): Generator<Spring> {
  const given = resource(world, Springs);
  for (const { place, spring } of survey(world, type, point, reach).found)
    if (distance(place, point) <= reach && (given.get(spring.key) ?? 0) < spring.volume) yield spring;
}
