import type { Recipe } from '../../../../src/terrain/recipe.js';
import { TextError } from '../../../../src/validation/json-text.js';
import { messageOf } from '../../../../src/validation/parse.js';
import { readRecipe } from '../../../read-recipe.js';
import { inline } from './settings.js';

const LINE_LENGTH = 56;

export interface TextFault {
  message: string;
  /** Absent for a fault of the whole. */
  place?: { from: number; to: number; line: number };
}

/** Indented JSON, with whatever is short on one line. */
export function layOut(value: unknown, indent = ''): string {
  const short = inline(value);
  if (typeof value !== 'object' || value === null || short.length <= LINE_LENGTH) return short;
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(
    ([key, part]) => `${indent}  ${isList ? '' : `"${key}": `}${layOut(part, `${indent}  `)}`,
  );
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}

/** The recipe, or its first fault by the same check as the game's. */
export function checkText(text: string): { recipe?: Recipe; fault?: TextFault } {
  try {
    return { recipe: readRecipe(text) };
  } catch (error) {
    if (!(error instanceof TextError)) return { fault: { message: messageOf(error) } };
    const { fault, offset, length, line } = error;
    // It is marked where it is, so the path to its field is only noise. An object is marked on its first line.
    const message = fault.replace(/^[\w.[\]]+\.(?=\S+ is )/, '');
    const to = offset + text.slice(offset, offset + length).split('\n', 1)[0].length;
    return { fault: { message, place: { from: offset, to, line } } };
  }
}
