import { seededRandom } from '../math/random.js';
import type { ReadonlyVec3 } from '../math/vector.js';
import { wholeNumberIn } from '../validation/fields.js';
import { oneOfNames, parse, refuse } from '../validation/parse.js';
import { checkSign } from './check-sign.js';
import { constantField } from './field.js';
import type { Look } from './look.js';
import type { NodeContext, NodeKind, RecipeNode } from './nodes/define-node.js';
import { byColumns, isFlatOperator } from './nodes/flat.js';
import { functionField, type DensityFunction } from './nodes/function.js';
import { presets, type PresetName } from './presets.js';
import { BUILT_IN_NODES, parseRecipe, type ParsedRecipe, type Recipe } from './recipe.js';
import { pointReader, Sampler, STEPS_TO_CLAMP } from './sampling.js';
import type { Wgsl } from './shader.js';
import { measureSlope } from './slope.js';

export type TerrainInput = PresetName | Recipe | DensityFunction;

/** A recipe with every default filled in. For a function terrain, `density` is a stand-in. */
export type ResolvedRecipe = ParsedRecipe & { slope: number };

export interface Terrain {
  readonly seed: number;
  readonly recipe: ResolvedRecipe;
  readonly look: Look;
  readonly seaLevel: number | undefined;
  /** The function that it was made from, if it was. */
  readonly source: DensityFunction | undefined;
  /** Whether seed and recipe alone rebuild it, so that a worker can. */
  readonly isPortable: boolean;
  /** Density is cut off this far either side of zero, in the terrain's units. */
  readonly clamp: number;
  /** Stored steps for a metre of depth into rock. */
  readonly stepsPerMetre: number;
  readonly sampler: Sampler;
  /** Its form for the GPU, if it has one. */
  readonly wgsl: Wgsl | undefined;
  /** What its nodes baked, in the recipe's order. */
  readonly baked: readonly Uint16Array[];
}

export const seedSchema = wholeNumberIn(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

/** Metres either side of the surface that samples resolve. A recipe gains speed from a narrow band. */
const RECIPE_BAND = 4;
/** A function gains nothing from one, and a wide band forgives parts much steeper than the rest. */
const FUNCTION_BAND = 64;

const MAX_BAKED = 4;

function compileNodes(
  root: RecipeNode,
  seed: number,
  addedKinds: readonly NodeKind[],
  prebaked: readonly Uint16Array[],
) {
  const kinds = new Map([...BUILT_IN_NODES, ...addedKinds].map((kind) => [kind.name, kind]));
  let unsalted = 0;
  let isPortable = true;
  const baked: Uint16Array[] = [];
  const context: NodeContext = {
    bake(length, make) {
      const given = prebaked.at(baked.length);
      if (given && given.length !== length)
        refuse('terrain', 'the length of a baked map', given.length, String(length));
      if (baked.length === MAX_BAKED)
        refuse('terrain', 'the number of heightfields', MAX_BAKED + 1, `at most ${MAX_BAKED}`);
      return baked[baked.push(given ?? make()) - 1];
    },
    random: (salt) => seededRandom(seed, salt === undefined ? `node ${unsalted++}` : `salt ${salt}`),
    compile(node) {
      if (typeof node === 'number') return constantField(node);
      const kind = kinds.get(node.type)!;
      isPortable &&= !addedKinds.includes(kind);
      const field = kind.compile(node, context);
      return isFlatOperator(node) ? byColumns(field) : field;
    },
  };
  return { field: context.compile(root), isPortable, baked };
}

/** Probes roam where the world may never be sampled, so a function's failure there is no error. */
export function tolerant(density: DensityFunction): DensityFunction {
  return (x, y, z) => {
    try {
      return Number(density(x, y, z));
    } catch {
      return NaN;
    }
  };
}

function assemble(
  seed: number,
  parsed: ParsedRecipe,
  { field, isPortable, baked }: ReturnType<typeof compileNodes>,
  near: ReadonlyVec3 | undefined,
  source?: DensityFunction,
): Terrain {
  // A stored terrain states its slope, and opens as it is.
  if (!isPortable && parsed.slope === undefined) {
    const centers = [near, parsed.spawn, [0, 0, 0] as const].filter((center) => center !== undefined);
    checkSign(tolerant(source ?? pointReader(field)), centers);
  }
  const slope = parsed.slope ?? measureSlope(tolerant(source ?? pointReader(field)));
  const band = source ? FUNCTION_BAND : RECIPE_BAND;
  return {
    seed,
    recipe: { ...parsed, slope },
    look: parsed.look,
    seaLevel: parsed.seaLevel,
    source,
    isPortable,
    baked,
    wgsl: field.wgsl,
    clamp: band * slope,
    stepsPerMetre: STEPS_TO_CLAMP / band,
    sampler: new Sampler(field, band * slope),
  };
}

export function presetNamed(name: string): Recipe {
  if (!Object.hasOwn(presets, name)) refuse('options', 'terrain', name, oneOfNames(name, Object.keys(presets)));
  return presets[name as PresetName];
}

export interface CompileOptions {
  /** Node kinds beyond the built-in ones. */
  readonly nodes?: readonly NodeKind[];
  /** The `baked` of an earlier compilation of the same recipe and seed. */
  readonly baked?: readonly Uint16Array[];
  /** Recipe fields that replace the terrain's own. */
  readonly overrides?: Partial<Recipe>;
  /** Where the world will be entered. A function is checked there as well as around the origin. */
  readonly near?: ReadonlyVec3;
}

/** Checks a preset's name, a recipe or a function, and readies it for sampling. */
export function compileTerrain(
  input: TerrainInput,
  seed = 0,
  { nodes = [], overrides, baked = [], near }: CompileOptions = {},
): Terrain {
  parse('options: seed', seedSchema, seed);
  if (typeof input === 'function') {
    const parsed = parseRecipe({ ...overrides, density: 0 }, []);
    return assemble(
      seed,
      parsed,
      { field: functionField('terrain', input), isPortable: false, baked: [] },
      near,
      input,
    );
  }
  const recipe = typeof input === 'string' ? presetNamed(input) : input;
  if (typeof recipe !== 'object' || recipe === null || Array.isArray(recipe)) {
    refuse('options', 'terrain', recipe, "a preset's name, a recipe, or a function (x, y, z) => density");
  }
  const parsed = parseRecipe({ ...recipe, ...overrides }, nodes);
  return assemble(seed, parsed, compileNodes(parsed.density, seed, nodes, baked), near);
}
