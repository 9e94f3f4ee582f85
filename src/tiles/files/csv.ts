import Papa from 'papaparse';
import { InputError } from '../../validation/parse.js';
import { mapFromRows, type TileMap } from './tile-map.js';

const SEPARATORS = [',', ';', '\t', '|', ' '];
const SAMPLE_ROWS = 40;

/** As a spreadsheet formats one: 3, 3.0 or 3,00. Three zeros could be thousands, so they are not taken. */
const WHOLE_NUMBER = /^[+-]?\d+([.,]00?)?$/;

function split(text: string, delimiter: string, preview = 0) {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview });
  const tidy = (cells: string[]) => (delimiter === ' ' ? cells.filter(Boolean) : cells).map((cell) => cell.trim());
  return { rows: data.map(tidy), errors };
}

/** The one that yields most numbers and least else. Papa's own guess is misled by titles and ragged rows. */
function chooseSeparator(text: string): string {
  const scores = SEPARATORS.map((separator) =>
    split(text.trimStart(), separator, SAMPLE_ROWS)
      .rows.filter(hasNumber)
      .flat()
      .reduce((score, cell) => score + (WHOLE_NUMBER.test(cell) ? 2 : cell ? -1 : 0), 0),
  );
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

const hasNumber = (cells: string[]): boolean => cells.some((cell) => /^[+-]?\d+([.,]\d+)?$/.test(cell));

/** Skips titles and headings above the numbers, empty rows, and empty columns on either side. */
export function readCsv(name: string, source: string): TileMap {
  const text = source.replace(/\r\n?/g, '\n');
  const { rows, errors } = split(text, chooseSeparator(text));
  if (errors.length > 0) {
    throw new InputError(`${name}: row ${(errors[0].row ?? 0) + 1} has a stray quote; expected quotes in pairs`);
  }
  const first = rows.findIndex(hasNumber);
  const filled = rows
    .map((cells, index) => ({ number: index + 1, cells }))
    .filter(({ number, cells }) => first >= 0 && number > first && cells.some(Boolean));
  const margin = filled.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  return mapFromRows(
    name,
    filled.map(({ number, cells }) => {
      while (!cells.at(-1)) cells.pop();
      const values = cells.slice(margin).map((cell) => (WHOLE_NUMBER.test(cell) ? parseInt(cell, 10) : cell));
      return { number, firstColumn: margin + 1, cells: values };
    }),
  );
}
