// What the schema allows at a place in a recipe's text.
import { createScanner, findNodeAtLocation, getLocation } from 'jsonc-parser';
import { fieldsOf } from './outline.js';
import { alternatives, kindOf, listedValues, objectSchema, schemaAt, treeOf, valueAt, type Schema } from './schema.js';
import { inline } from './settings.js';
import { fieldWords, kindHint } from './wording.js';

export interface Suggestion {
  label: string;
  detail?: string;
  insert: string;
}

/** Starting values for the fields that a new node must have, where 10 would be a poor one. */
const STARTS: Record<string, unknown> = {
  frequency: 0.02,
  start: 0,
  liquid: 'brine',
  material: 'sand',
  thickness: 2,
  width: 2,
  levels: [0, 0, 0, 65535],
};

/** A value that the schema accepts. */
function sample(schema: Schema, field = ''): unknown {
  const [first] = alternatives(schema);
  const given = schema.default ?? STARTS[field] ?? listedValues(schema)[0];
  if (given !== undefined) return given;
  const { properties, required = [], items, minimum = -Infinity, maximum = Infinity } = first;
  if (properties) return Object.fromEntries(required.map((name) => [name, sample(properties[name], name)]));
  if (items) return [items].flat().map((item) => sample(item));
  return first.type === 'string' ? '' : Math.min(maximum, Math.max(minimum, 10));
}

function isInComment(text: string, offset: number): boolean {
  const scanner = createScanner(text);
  while (scanner.getPosition() < offset) scanner.scan();
  return /^\/[/*]/.test(text.slice(scanner.getTokenOffset(), offset));
}

function values(schema: Schema | undefined): Suggestion[] {
  const listed = [...listedValues(schema), ...(schema?.examples ?? [])].map((value) => [String(value), value] as const);
  const kinds = alternatives(schema).flatMap((each) => (kindOf(each) ? [[kindOf(each)!, sample(each)] as const] : []));
  return [...listed, ...kinds].map(([label, value]) => ({ label, detail: kindHint(label), insert: inline(value) }));
}

/** Each suggestion replaces `from` to `to`: the word at `offset`, with its quotes. */
export function suggestionsAt(text: string, offset: number): { from: number; to: number; options: Suggestion[] } {
  const [begun] = /"?[\w$]*$/.exec(text.slice(Math.max(0, offset - 60), offset))!;
  const [rest] = (begun.startsWith('"') ? /^[\w$]*"?/ : /^[\w$]*/).exec(text.slice(offset))!;
  const [from, to] = [offset - begun.length, offset + rest.length];
  const [before, after] = [text.slice(0, from), text.slice(to)];
  // A quote straight after a word closes it.
  if (isInComment(text, offset) || /[\w"]$/.test(before) || !treeOf(text)) return { from, to, options: [] };

  const { path, isAtPropertyKey } = getLocation(`${before}""${after}`, from + 1);
  const hasValue = /^\s*:/.test(after);
  // The word is made whole, so that the parser also reads the fields after it.
  const root = treeOf(`${before}""${isAtPropertyKey && !hasValue ? ':0,' : ''}${after}`);
  const comma = /^\s*["{]/.test(after) ? ',' : '';
  if (!isAtPropertyKey) {
    return {
      from,
      to,
      options: values(schemaAt(root, path)).map((each) => ({ ...each, insert: each.insert + comma })),
    };
  }

  const node = root && findNodeAtLocation(root, path.slice(0, -1));
  const given = new Map(node && fieldsOf(node));
  const fields = Object.entries(objectSchema(schemaAt(root, path.slice(0, -1)), node)?.properties ?? {});
  const options = fields
    .filter(([name]) => !given.has(name))
    .map(([name, schema]) => {
      const isChoice = name === 'type' || alternatives(schema).some(kindOf);
      const value = hasValue ? '' : `: ${isChoice ? '' : inline(sample(schema, name)) + comma}`;
      return {
        label: name,
        detail: fieldWords(valueAt(node, 'type') as string, name).label,
        insert: `"${name}"${value}`,
      };
    });
  return { from, to, options };
}
