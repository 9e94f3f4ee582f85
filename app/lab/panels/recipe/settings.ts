// What can be tuned in one part of a recipe, and how a change is written into its text.
import { getNodeValue, findNodeAtLocation, type JSONPath } from 'jsonc-parser';
import { fieldsOf, type Part } from './outline.js';
import { alternatives, listedValues, numberSchema, partSchema, type Schema } from './schema.js';
import { fieldWords, itemWords } from './wording.js';

export interface Setting {
  /** From its part: a field, then any places in lists. */
  readonly path: JSONPath;
  readonly label: string;
  readonly unit: string | undefined;
  readonly value: number | string | boolean;
  /** For a number, its limits. For anything else, what it may be. */
  readonly allows: Schema | unknown[];
}

export interface Range {
  min: number;
  max: number;
  step: number;
}

/** Limits no further apart than this are a slider's ends. */
const NARROW = 200;
/** Lengths that may be 0 are usually some metres. */
const USUAL_METRES = 40;

/** What the text gives, then the defaults of what it leaves out, in the schema's order. */
export function settingsOf({ node, schema, kind }: Part): Setting[] {
  const written = new Map(fieldsOf(node));
  return Object.entries(schema?.properties ?? {}).flatMap(([field, fieldSchema]) => {
    const { label, unit } = fieldWords(kind, field);
    function list(value: unknown, itsSchema: Schema | undefined, path: JSONPath, label: string): Setting[] {
      if (Array.isArray(value)) {
        const items = alternatives(itsSchema)[0]?.items;
        const wordsFor = (n: number) => label + itemWords(n, Array.isArray(items) ? items.length : undefined);
        return value.flatMap((item, n) => list(item, partSchema(itsSchema, undefined, n), [...path, n], wordsFor(n)));
      }
      const listed = listedValues(itsSchema);
      const allows = typeof value === 'number' ? numberSchema(itsSchema) : listed.includes(value) && listed;
      return allows && value !== Infinity && value !== -Infinity
        ? [{ path, label, unit, value: value as Setting['value'], allows }]
        : [];
    }
    const given = written.get(field);
    if (field === 'type' || given?.type === 'object') return [];
    return list(given ? getNodeValue(given) : fieldSchema.default, fieldSchema, [field], label);
  });
}

/** A span round the present value, within the schema's limits. Whole numbers step by one. */
export function rangeFor({ value, unit, allows }: Setting): Range {
  const { type, exclusiveMinimum, minimum = exclusiveMinimum ?? -Infinity, maximum = Infinity } = allows as Schema;
  const size = Math.abs(value as number);
  const isPositive = exclusiveMinimum !== undefined;
  const least = isPositive ? 0 : type === 'integer' || (unit === 'm' && minimum < 0) ? USUAL_METRES : unit ? 10 : 2;
  const isNarrow = !isPositive && maximum - minimum <= NARROW;
  const reach = isNarrow ? Math.max(-minimum, maximum) : Number(Math.max(least, 3 * size || 1).toPrecision(2));
  const step = type === 'integer' ? 1 : Number(`1e${Math.min(0, Math.floor(Math.log10(reach)) - 2)}`);
  // A slider's steps count from its lower end.
  const lowest = Math.ceil(Math.max(isPositive ? minimum + step : minimum, -reach) / step - 1e-9) * step;
  const min = Number(lowest.toPrecision(12)) + 0;
  return { min, max: Math.min(maximum, Math.max(reach, min + step)), step };
}

/** JSON on one line. */
export const inline = (value: unknown): string =>
  JSON.stringify(value, null, 1).replace(/\n */g, ' ').replaceAll('[ ', '[').replaceAll(' ]', ']');

/** Changes one value, or adds the field that it was a default of. Comments and layout stay. */
export function withSetting(text: string, { node, schema }: Part, path: JSONPath, value: unknown): string {
  const splice = (at: number, length: number, insert: string) => text.slice(0, at) + insert + text.slice(at + length);
  const written = findNodeAtLocation(node, [...path]);
  if (written) return splice(written.offset, written.length, inline(value));

  const [field, index] = path as [string, number?];
  const whole = index === undefined ? value : (schema!.properties![field].default as unknown[]).with(index, value);
  const added = `"${field}": ${inline(whole)}`;
  const last = node.children!.at(-1);
  if (!last) return splice(node.offset + 1, 0, ` ${added} `);
  const before = text.slice(text.lastIndexOf('\n', last.offset) + 1, last.offset);
  return splice(last.offset + last.length, 0, `,${before.trim() ? ' ' : `\n${before}`}${added}`);
}
