// Reads the recipe's JSON Schema along a text that may be unfinished.
import { findNodeAtLocation, parseTree, type JSONPath, type Node } from 'jsonc-parser';
import { recipeJsonSchema } from '../../../../src/terrain/recipe-json-schema.js';

/** The part of JSON Schema that the recipe's uses. */
export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  definitions?: Record<string, Schema>;
  type?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema | Schema[];
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  examples?: unknown[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
}

export const RECIPE = recipeJsonSchema() as Schema;

/** Nothing for an empty text, or one nested so deeply that the parser's stack overflows. */
export function treeOf(text: string): Node | undefined {
  try {
    return parseTree(text, [], { allowTrailingComma: true });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Each thing that a value may be, with references followed. */
export function alternatives(schema: Schema | undefined): Schema[] {
  if (!schema) return [];
  if (schema.$ref) return alternatives(RECIPE.definitions![schema.$ref.split('/').at(-1)!]);
  return (schema.anyOf ?? schema.oneOf ?? schema.allOf)?.flatMap(alternatives) ?? [schema];
}

/** The `type` that picks a kind of node. */
export const kindOf = (schema: Schema) => schema.properties?.type?.const as string | undefined;

export const valueAt = (node: Node | undefined, key: string): unknown => node && findNodeAtLocation(node, [key])?.value;

/** The schema of an object. Until a node names a kind, its one field is `type`. */
export function objectSchema(schema: Schema | undefined, node: Node | undefined): Schema | undefined {
  const objects = alternatives(schema).filter(({ properties }) => properties);
  if (!objects.some(kindOf)) return objects[0];
  const named = objects.find((each) => kindOf(each) === valueAt(node, 'type'));
  return { required: ['type'], ...named, properties: { ...named?.properties, type: { enum: objects.map(kindOf) } } };
}

/** The schema of a field or an item of `node`. */
export function partSchema(schema: Schema | undefined, node: Node | undefined, key: string | number) {
  if (typeof key === 'string') return objectSchema(schema, node)?.properties![key];
  const items = alternatives(schema).find((each) => each.items)?.items;
  return Array.isArray(items) ? items[key] : items;
}

export function schemaAt(root: Node | undefined, path: JSONPath): Schema | undefined {
  const step = (schema: Schema | undefined, key: string | number, depth: number) =>
    partSchema(schema, root && findNodeAtLocation(root, path.slice(0, depth)), key);
  return path.reduce(step, RECIPE);
}

export const numberSchema = (schema: Schema | undefined): Schema | undefined =>
  alternatives(schema).find((each) => /^(number|integer)$/.test(each.type ?? '') && !each.enum && !('const' in each));

/** The values that it lists. */
export const listedValues = (schema: Schema | undefined): unknown[] =>
  alternatives(schema).flatMap((each) => (each.type === 'boolean' ? [true, false] : (each.enum ?? each.const ?? [])));
