import { describe } from '../../validation/parse.js';
import { refuseModel } from './model.js';

/** A coordinate in a text file. Some exporters write the decimal comma of their machine's language. */
export function readNumber(name: string, line: number, word: string | undefined): number {
  const value = Number(word) || Number(word?.replace(',', '.'));
  if (!Number.isFinite(value))
    refuseModel(name, `line ${line} has ${word ? describe(word) : 'nothing'} where a number belongs`);
  return value;
}

/** Visits the words of each line that has any. Lines count from 1, and one that ends in a backslash runs on. */
export function forEachLine(text: string, visit: (words: string[], line: number) => void): void {
  const plain = text
    .replace(/\r\n?/g, '\n')
    .replace(/#.*/g, '')
    .replace(/[^\S\n]{2,}|[^\S\n ]/g, ' ');
  let held = '';
  for (let start = 0, line = 1; start < plain.length; line++) {
    const end = plain.indexOf('\n', start) + 1 || plain.length;
    const content = held + plain.slice(start, end).trim();
    held = content.endsWith('\\') ? `${content.slice(0, -1).trimEnd()} ` : '';
    if (content && !held) visit(content.trim().split(' '), line);
    start = end;
  }
}
