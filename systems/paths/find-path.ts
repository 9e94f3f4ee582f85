import * as z from 'zod/mini';
import { Liquids } from '../../components/liquid.js';
import { requirePlugin } from '../../components/plugin.js';
import { RockSurface } from '../../components/terrain.js';
import { isDeclared, resource, type World } from '../../src/ecs/index.js';
import { SEA, SKY, type Fluid } from '../../src/liquid/kinds.js';
import { distance, type ReadonlyVec3, type Vec3 } from '../../src/math/vector.js';
import { BarredFluids } from '../../src/paths/barred-fluids.js';
import { FreeSpace, pointOf } from '../../src/paths/free-space.js';
import { Search } from '../../src/paths/search.js';
import { straighten } from '../../src/paths/straighten.js';
import { numberIn, position, wholeNumberIn, withDefault } from '../../src/validation/fields.js';
import { oneOfNames, parse, refuse } from '../../src/validation/parse.js';
import { seaLevelOf } from '../terrain/queries.js';

/** Metres between the ends. */
const MAX_SPAN = 4096;

const names = z.array(z.string({ error: "a liquid's name" }), { error: 'a list of names' });

const optionsSchema = z.strictObject({
  /** Metres. */
  radius: withDefault(numberIn(0.05, 16), 0.5),
  /** Metres. A way is sure to be found if it has this much room to spare. By default 1, or 0.5 for a radius under 1. */
  resolution: z.optional(z.literal([0.25, 0.5, 1, 2, 4], { error: '0.25, 0.5, 1, 2 or 4' })),
  /** How many times the search may measure the room around a point. */
  budget: withDefault(wholeNumberIn(1, 2_000_000), 100_000),
  /** Liquids, `'sea'` or `'sky'` to keep to. By default all but the sky and air. */
  within: z.optional(names),
  /** Those to keep out of, besides. */
  avoid: withDefault(names, []),
});
const endsSchema = z.object({ from: position, to: position });

/** The swimmer's size, the fluids that it keeps to, and how hard to search. */
export type PathOptions = z.input<typeof optionsSchema>;

/** The search stopped before it knew whether there is a way. */
export interface OutOfBudget {
  readonly outOfBudget: true;
  /** A path from the start to the nearest place to the goal that it had reached. */
  readonly partial: Vec3[];
}

function barredFluids(world: World, within: readonly string[] | undefined, avoid: readonly string[]): BarredFluids {
  const field = isDeclared(world, Liquids) ? resource(world, Liquids) : undefined;
  const fluids = new Map<string, Fluid>(Object.entries({ sea: SEA, sky: SKY }));
  for (const fluid of field?.fluids ?? []) fluids.set(fluid.kind!.name, fluid);
  const named = (option: string) => (name: string) =>
    fluids.get(name) ?? refuse('findPath', option, name, oneOfNames(name, [...fluids.keys()]));
  const allowed = new Set(
    (within ?? [...fluids.keys()].filter((name) => name !== 'sky' && name !== 'air')).map(named('within')),
  );
  for (const fluid of avoid.map(named('avoid'))) allowed.delete(fluid);
  return new BarredFluids(field, seaLevelOf(world) ?? Infinity, allowed);
}

/**
 * Points with clear straight runs between them for a ball of that radius, or undefined if there is no way. An end that
 * is open but too near rock is moved off it. Tell a path from `OutOfBudget` with `Array.isArray`.
 */
export function findPath(
  world: World,
  from: ReadonlyVec3,
  to: ReadonlyVec3,
  options: PathOptions = {},
): Vec3[] | OutOfBudget | undefined {
  requirePlugin(world, 'terrain', 'findPath');
  parse('findPath', endsSchema, { from, to });
  const {
    radius,
    resolution = radius < 1 ? 0.5 : 1,
    budget,
    within,
    avoid,
  } = parse('findPath', optionsSchema, options);
  const span = distance(from, to);
  if (span > MAX_SPAN) refuse('findPath', 'the distance between the ends', span, `at most ${MAX_SPAN} m`);

  const space = new FreeSpace(resource(world, RockSurface), barredFluids(world, within, avoid), radius, budget);
  const [start, goal] = [space.fit(from), space.fit(to)];
  if (!start || !goal) return undefined;
  if (space.isClear(start, goal)) return [pointOf(start), pointOf(goal)];
  const found = new Search(space, start, goal, resolution).run();
  if (!found) return undefined;
  const path = straighten(space, found.places).map(pointOf);
  return found.isComplete ? path : { outOfBudget: true, partial: path };
}
