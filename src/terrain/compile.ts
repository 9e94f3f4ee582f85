import type { Material, MaterialDefinition } from '../materials/material.js';
import { Placement } from '../materials/placement.js';
import { MaterialTable, mergeMaterials } from '../materials/table.js';
import { distanceToBox, type Box } from '../math/box.js';
import { seededRandom } from '../math/random.js';
import type { ReadonlyVec3 } from '../math/vector.js';
import { wholeNumberIn } from '../validation/fields.js';
import { oneOfNames, parse, refuse } from '../validation/parse.js';
import { checkSign } from './check-sign.js';
import type { Expression } from './expression.js';
import type { Look } from './look.js';
import { COSTS, type Field, type NodeContext, type NodeKind, type RecipeNode } from './nodes/define-node.js';
import { functionField, type DensityFunction } from './nodes/function.js';
import { divide } from './ops.js';
import { presets, type PresetName } from './presets.js';
import {
  BUILT_IN_NODES,
  materialNumbers,
  parseRecipe,
  withMaterialNodes,
  type ParsedRecipe,
  type Recipe,
} from './recipe.js';
import { Sampler, STEPS_TO_CLAMP } from './sampling.js';
import { MAX_GPU_SIZE } from './shader.js';
import { measureSlope } from './slope.js';

/** A preset's name, a recipe, or a function of x, y and z. Rock is where the density is 0 or more. */
export type TerrainInput = PresetName | Recipe | DensityFunction;

/** A recipe with every default filled in. For a function terrain, `density` is a stand-in. */
type ResolvedRecipe = ParsedRecipe & { slope: number };

/** A terrain that has been checked and compiled for one seed, to pass to `meshRegion`. */
export interface Terrain {
  readonly seed: number;
  /** With every default filled in, as a save holds it. */
  readonly recipe: ResolvedRecipe;
  readonly look: Look;
  /** Above this height is sky. Without it, all is sea. */
  readonly seaLevel: number | undefined;
  /** The function that it was made from, if it was. */
  readonly source: DensityFunction | undefined;
  /** Whether it is all data, so that a worker can rebuild it. */
  readonly isPortable: boolean;
  /** Density is cut off this far either side of zero, in the terrain's units. */
  readonly clamp: number;
  /** Stored steps for a metre of depth into rock. */
  readonly stepsPerMetre: number;
  readonly sampler: Sampler;
  /** The table of materials that a world of it begins with. */
  readonly materials: readonly Material[];
  readonly placement: Placement;
  /** Each says whether a box must be left to the CPU. Undefined if all must. */
  readonly offGpu: readonly ((box: Box) => boolean)[] | undefined;
  /** What its plugins' nodes compiled to, in the recipe's order. */
  readonly expressions: readonly Expression[];
  /** What its nodes baked, in the recipe's order. */
  readonly baked: readonly Uint16Array[];
}

export const seedSchema = wholeNumberIn(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

/** Metres either side of the surface that samples resolve. A recipe gains speed from a narrow band. */
const RECIPE_BAND = 4;
/** A function gains nothing from one, and a wide band forgives parts much steeper than the rest. */
const FUNCTION_BAND = 64;

const MAX_BAKED = 4;

/** A plugin's expression has no way to stay precise far out in 32-bit floats. */
const isFarOut = (box: Box): boolean => distanceToBox([0, 0, 0], box) > MAX_GPU_SIZE;

/** `ready` stands in for what an earlier compilation of the same recipe and seed made. */
function compileNodes(
  root: RecipeNode | DensityFunction,
  seed: number,
  addedKinds: readonly NodeKind[] = [],
  ready: Partial<Pick<Terrain, 'baked' | 'expressions'>> = {},
) {
  const byName = (list: readonly NodeKind[]) => new Map(list.map((kind) => [kind.name, kind]));
  let kinds = byName([...BUILT_IN_NODES, ...addedKinds]);
  const made = {
    baked: [] as Uint16Array[],
    expressions: [] as Expression[],
    offGpu: [] as ((box: Box) => boolean)[] | undefined,
    isPortable: true,
  };
  let unsalted = 0;

  function compileAdded(node: Exclude<RecipeNode, number>): Field {
    const sent = ready.expressions?.at(made.expressions.length);
    // A node that is not compiled here still takes its stream, so that later nodes get theirs.
    if (sent !== undefined) context.stream();
    const value = sent ?? kinds.get(node.type)!.compile(node, context).value;
    made.isPortable &&= typeof value === 'number' || value.operation !== 'external';
    if (made.expressions.push(value) === 1) context.keepOffGpu(isFarOut);
    return { value, cost: COSTS.plugin };
  }

  let context: NodeContext = {
    bake(length, make) {
      const { baked } = made;
      const given = ready.baked?.at(baked.length);
      if (given && given.length !== length)
        refuse('terrain', 'the length of a baked map', given.length, String(length));
      if (baked.length === MAX_BAKED)
        refuse('terrain', 'the number of heightfields', MAX_BAKED + 1, `at most ${MAX_BAKED}`);
      return baked[baked.push(given ?? make()) - 1];
    },
    stream: (salt) => ({ seed, purpose: salt === undefined ? `node ${unsalted++}` : `salt ${salt}` }),
    random: () => seededRandom(seed, context.stream().purpose),
    keepOffGpu: (where) => void (made.offGpu = where && made.offGpu?.concat(where)),
    compile(node) {
      if (typeof node === 'number') return { value: node, cost: 0, variesWith: 'nothing' };
      const kind = kinds.get(node.type);
      const field = kind && !addedKinds.includes(kind) ? kind.compile(node, context) : compileAdded(node);
      return field.variesWith === 'nothing' ? { ...field, variesWith: undefined } : field;
    },
  };
  const density = typeof root === 'function' ? functionField('terrain', root) : context.compile(root);
  if (typeof root === 'function') Object.assign(made, { isPortable: false, offGpu: undefined });

  /** They come after the density, so that they take none of its streams. The GPU never evaluates them. */
  function compileMaterials(nodes: readonly RecipeNode[], slope: number): Expression[] {
    kinds = byName(withMaterialNodes([...kinds.values()]));
    context = { ...context, rock: { ...density, value: divide(density.value, slope) }, keepOffGpu() {} };
    return nodes.map((node) => context.compile(node).value);
  }
  return { value: density.value, made, compileMaterials };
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
  { value, made, compileMaterials }: ReturnType<typeof compileNodes>,
  materials: readonly Material[],
  near: ReadonlyVec3 | undefined,
  source?: DensityFunction,
): Terrain {
  let probe: Sampler | undefined;
  const density = tolerant(source ?? ((...point) => (probe ??= new Sampler(value)).valuesAt(point)[0]));
  // A stored terrain states its slope, and opens as it is.
  if (!made.isPortable && parsed.slope === undefined) {
    const centers = [near, parsed.spawn, [0, 0, 0] as const].filter((center) => center !== undefined);
    checkSign(density, centers);
  }
  const slope = parsed.slope ?? measureSlope(density);
  const band = source ? FUNCTION_BAND : RECIPE_BAND;
  const numbers = materialNumbers(parsed, new MaterialTable(materials));
  const nodes = parsed.materials.map(({ where }) => where);
  const layers = compileMaterials(nodes, slope).map((where, n) => ({ material: numbers[n], where }));
  return {
    seed,
    recipe: { ...parsed, slope },
    look: parsed.look,
    seaLevel: parsed.seaLevel,
    source,
    ...made,
    clamp: band * slope,
    stepsPerMetre: STEPS_TO_CLAMP / band,
    sampler: new Sampler(value, band * slope),
    materials,
    placement: new Placement(layers),
  };
}

export function presetNamed(name: string): Recipe {
  if (!Object.hasOwn(presets, name)) refuse('options', 'terrain', name, oneOfNames(name, Object.keys(presets)));
  return presets[name as PresetName];
}

export interface CompileOptions {
  /** Node kinds beyond the built-in ones. */
  readonly nodes?: readonly NodeKind[];
  /** Materials beyond the built-in ones. */
  readonly materials?: readonly MaterialDefinition[];
  /** The table of materials of an earlier compilation, whose numbers are kept. */
  readonly savedMaterials?: unknown;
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
  { nodes = [], overrides, baked = [], near, materials, savedMaterials }: CompileOptions = {},
): Terrain {
  parse('options: seed', seedSchema, seed);
  const table = mergeMaterials(materials, savedMaterials);
  if (typeof input === 'function')
    return assemble(seed, parseRecipe({ ...overrides, density: 0 }, []), compileNodes(input, seed), table, near, input);
  const recipe = typeof input === 'string' ? presetNamed(input) : input;
  if (typeof recipe !== 'object' || recipe === null || Array.isArray(recipe)) {
    refuse('options', 'terrain', recipe, "a preset's name, a recipe, or a function (x, y, z) => density");
  }
  const parsed = parseRecipe({ ...recipe, ...overrides }, nodes);
  return assemble(seed, parsed, compileNodes(parsed.density, seed, nodes, { baked }), table, near);
}

/** A portable terrain again, from what was sent of it to another thread. It needs no plugins. */
export function rebuildTerrain(
  sent: Pick<Terrain, 'seed' | 'recipe' | 'baked' | 'expressions' | 'materials'>,
): Terrain {
  const { seed, recipe } = sent;
  return assemble(seed, recipe, compileNodes(recipe.density, seed, [], sent), sent.materials, undefined);
}
