import * as z from 'zod/mini';
import { materialName } from '../materials/material.js';
import { MATERIAL_NODES } from '../materials/nodes.js';
import type { MaterialTable } from '../materials/table.js';
import { coordinate, numberIn, position, positiveUpTo, withDefault } from '../validation/fields.js';
import { InputError, oneOfNames, parse } from '../validation/parse.js';
import { featureSchema } from './features.js';
import { lifeSchema } from './life-schema.js';
import { lookSchema } from './look.js';
import type { NodeKind, NodeSchema } from './nodes/define-node.js';
import { heightfield } from './nodes/heightfield.js';
import { heightmap } from './nodes/heightmap.js';
import { fractal, ridged } from './nodes/noise.js';
import { blend, intersection, product, subtraction, sum, tubes, union } from './nodes/operators.js';
import { ruins } from './nodes/ruins.js';
import { box, hardFloor, plane, sphere, terrace } from './nodes/shapes.js';

export const BUILT_IN_NODES: readonly NodeKind[] = [
  ...[plane, sphere, box, terrace, hardFloor, fractal, ridged],
  ...[sum, product, union, intersection, subtraction, tubes, blend, ruins, heightfield, heightmap],
];

/** Objects and lists in one recipe, and how deeply they may nest. */
const MAX_PARTS = 5000;
const MAX_DEPTH = 64;
/** In all its lists together. A plugin's node may hold a grid of numbers. */
const MAX_ITEMS = 1 << 22;

function nodeSchema(kinds: readonly NodeKind[]): NodeSchema {
  const names = kinds.map(({ name }) => name);
  const node = z.lazy(() =>
    z.union([numberIn(-1e9, 1e9), typed], { error: 'a number, or an object with a type' }),
  ) as NodeSchema;
  const [first, ...rest] = kinds.map((kind) =>
    z.strictObject({ type: z.literal(kind.name), ...kind.parameters(node) }).check(
      ...(kind.check ? [kind.check as z.core.$ZodCheck<unknown>] : []),
      z.overwrite((parameters) => ({ ...parameters, ...kind.resolve?.(parameters) })),
    ),
  );
  const typed = z.discriminatedUnion('type', [first, ...rest], {
    error: ({ code, input }) =>
      code === 'invalid_union' ? oneOfNames((input as { type: unknown }).type, names) : undefined,
  });
  return node;
}

/** The kinds that a material's `where` can use. */
export const withMaterialNodes = (kinds: readonly NodeKind[]): NodeKind[] => [
  ...kinds.filter(({ name }) => !MATERIAL_NODES.some((kind) => kind.name === name)),
  ...MATERIAL_NODES,
];

export const recipeSchema = (kinds: readonly NodeKind[]) =>
  z.strictObject({
    density: nodeSchema(kinds),
    /** Each material lies where its node is zero or more. Later entries win. */
    materials: withDefault(
      z.array(z.strictObject({ material: materialName, where: nodeSchema(withMaterialNodes(kinds)) })),
      [],
    ),
    /** How fast density changes across the surface, in units a metre. Measured if left out. */
    slope: z.optional(positiveUpTo(1e100)),
    /** Above this height is sky. Without it, all is sea. */
    seaLevel: z.optional(coordinate),
    /** Where to start looking for open water to begin in. */
    spawn: z.optional(position),
    features: withDefault(z.array(featureSchema), []),
    /** Without it, nothing lives here by nature. */
    life: z.optional(lifeSchema),
    look: z.prefault(lookSchema, {}),
  });

/** A terrain as plain data: a tree of density nodes, with its materials, liquids, life and look. */
export type Recipe = z.input<ReturnType<typeof recipeSchema>>;
export type ParsedRecipe = z.output<ReturnType<typeof recipeSchema>>;

const builtInSchema = recipeSchema(BUILT_IN_NODES);

/** Refuses what is too large, or circular, before anything recurses into it. */
function checkSize(recipe: unknown): void {
  let [parts, items] = [0, 0];
  const tooLarge = (limit: string) => new InputError(`terrain: the recipe is too large; expected at most ${limit}`);
  const visit = (value: unknown, depth: number): void => {
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return;
    if (depth > MAX_DEPTH) throw tooLarge(`${MAX_DEPTH} levels, and nothing that holds itself`);
    if (++parts > MAX_PARTS) throw tooLarge(`${MAX_PARTS} objects and lists`);
    if (Array.isArray(value) && (items += value.length) > MAX_ITEMS)
      throw tooLarge(`${MAX_ITEMS} items in all its lists`);
    for (const child of Object.values(value)) visit(child, depth + 1);
  };
  visit(recipe, 0);
}

/** `$schema` is for editors. Kept, it would change the world's hash. */
function withoutSchemaKey(recipe: unknown): unknown {
  if (typeof recipe !== 'object' || recipe === null || !('$schema' in recipe)) return recipe;
  return Object.fromEntries(Object.entries(recipe).filter(([key]) => key !== '$schema'));
}

export function parseRecipe(recipe: unknown, addedKinds: readonly NodeKind[]): ParsedRecipe {
  checkSize(recipe);
  const schema = addedKinds.length ? recipeSchema([...BUILT_IN_NODES, ...addedKinds]) : builtInSchema;
  const parsed = parse('terrain', schema, withoutSchemaKey(recipe));
  // Where materials are placed, only sand should look like sand.
  if (parsed.materials.length > 0 && (recipe as Recipe).look?.sandCover === undefined) parsed.look.sandCover = 0;
  return parsed;
}

/** The number of each of a recipe's materials in a table. */
export const materialNumbers = ({ materials }: ParsedRecipe, table: MaterialTable): number[] =>
  materials.map(({ material }, n) => table.numberOf(material, 'terrain', ['materials', n, 'material']));
