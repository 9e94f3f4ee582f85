import { describe } from '../../validation/parse.js';
import { refuseModel } from './model.js';

/** A coordinate in a text file. Some exporters write the decimal comma of their machine's language. */
export function readNumber(name: string, line: number, word: string | undefined): number {
  const value = Number(word?.replace(',', '.'));
  if (!Number.isFinite(value))
    refuseModel(name, `line ${line} has ${word ? describe(word) : 'nothing'} where a number belongs`);
  return value;
}

/** Visits the words of each line that has any. Lines count from 1, and one that ends in a backslash runs on. */
export function forEachLine(text: string, visit: (words: string[], line: number) => void): void {
  let [line, held] = [0, ''];
  for (const [, content] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    const trimmed = held + content.split('#', 1)[0].trim();
    held = trimmed.endsWith('\\') ? `${trimmed.slice(0, -1)} ` : '';
    if (trimmed && !held) visit(trimmed.split(/\s+/), line);
  }
}
