// The objects of a recipe's text, as a tree.
import type { Node } from 'jsonc-parser';
import { objectSchema, partSchema, RECIPE, treeOf, valueAt, type Schema } from './schema.js';
import { fieldWords, kindName, summary } from './wording.js';

export interface Part {
  /** Its path, such as `/density/of/1`, which stays the same while numbers change. The root's is empty. */
  readonly id: string;
  readonly label: string;
  readonly detail: string;
  readonly kind: string | undefined;
  readonly node: Node;
  readonly schema: Schema | undefined;
  readonly parts: readonly Part[];
}

/** A recipe cannot be deeper, though a text can. */
const MAX_DEPTH = 64;

/** An object's fields that have values, by name. */
export const fieldsOf = ({ type, children = [] }: Node): [string, Node][] =>
  type === 'object'
    ? children.flatMap(({ children: [key, value] = [] }) => (value ? [[key.value as string, value]] : []))
    : [];

/** `role` is what it is to its parent, if that needs saying. */
function partOf(node: Node, schema: Schema | undefined, id: string, role: string, depth: number): Part {
  const type = valueAt(node, 'type');
  const kind = typeof type === 'string' ? type : undefined;
  const inner = (child: Node, childSchema: Schema | undefined, key: string, childRole: string) =>
    child.type === 'object' && depth < MAX_DEPTH
      ? partOf(child, childSchema, `${id}/${key}`, childRole, depth + 1)
      : [];

  function partsIn([field, value]: [string, Node]): Part | Part[] {
    const [{ label }, fieldSchema] = [fieldWords(kind, field), partSchema(schema, node, field)];
    if (value.type !== 'array') return inner(value, fieldSchema, field, label);
    const items = value.children!.flatMap((item, n) =>
      inner(item, partSchema(fieldSchema, value, n), `${field}/${n}`, valueAt(item, 'type') ? '' : `${label} ${n + 1}`),
    );
    // The recipe's own lists are folders. A node's inputs are simply its parts.
    if (depth > 0 || items.length === 0) return items;
    const detail = String(items.length);
    return { id: `/${field}`, label, detail, kind: undefined, node: value, schema: undefined, parts: items };
  }

  return {
    id,
    label: [role, kind && kindName(kind)].filter(Boolean).join(': '),
    detail: summary(kind, (field) => valueAt(node, field)),
    kind,
    node,
    schema: objectSchema(schema, node),
    parts: fieldsOf(node).flatMap(partsIn),
  };
}

export function outlineOf(text: string): Part | undefined {
  const root = treeOf(text);
  return root?.type === 'object' ? partOf(root, RECIPE, '', 'Recipe', 0) : undefined;
}

function innermost(part: Part, holds: (part: Part) => boolean): Part {
  const inner = part.parts.find(holds);
  return inner ? innermost(inner, holds) : part;
}

/** Whether `id` names that part or one inside it. */
export const isWithin = (id: string, outer: string): boolean => `${id}/`.startsWith(`${outer}/`);

/** That part, or what held it if it has gone. */
export const partWithId = (root: Part, id: string): Part => innermost(root, (part) => isWithin(id, part.id));

/** A field's name counts as a part of its value. */
export const partAt = (root: Part, offset: number): Part =>
  innermost(root, ({ node }) => {
    const start = node.parent!.type === 'property' ? node.parent!.offset : node.offset;
    return offset >= start && offset <= node.offset + node.length;
  });
