import Papa from 'papaparse';
import { describe, InputError } from '../../validation/parse.js';
import { isNumber, isWord, mayBeThousands, valueOf, type TextRow } from './csv-cells.js';
import { checkTitleOverDigits, dropLabels, dropTitles } from './csv-labels.js';
import { mapFromRows, type TileMap } from './tile-map.js';

const SEPARATORS = [',', ';', '\t', '|', ' '];
const SAMPLE_ROWS = 40;
/** Shorter lines of digits are as likely to be the numbers of one column. */
const SHORTEST_DIGIT_ROW = 3;

function split(text: string, delimiter: string, preview = 0) {
  const isAligned = delimiter === ' ';
  const spaced = isAligned ? text.replace(/[^\S\n ]/g, ' ') : text;
  const { data, errors } = Papa.parse<string[]>(spaced, { delimiter, newline: '\n', preview });
  const rows = data.map((cells) => (isAligned ? cells.filter(Boolean) : cells).map((cell) => cell.trim()));
  return { rows, errors };
}

/** Picks the separator that yields most numbers and least else. Papa's guess is misled by titles and ragged rows. */
function chooseSeparator(text: string): string {
  const scores = SEPARATORS.map((separator) =>
    split(text.trimStart(), separator, SAMPLE_ROWS)
      .rows.filter((cells) => cells.some(isNumber) && cells.filter(isWord).length < cells.length / 2)
      .flat()
      .reduce((score, cell) => score + (isNumber(cell) ? 2 : cell ? -1 : 0), 0),
  );
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

/** The non-empty rows, without their trailing empty cells. */
function readRows(name: string, text: string, separator: string): TextRow[] {
  const { rows, errors } = split(text, separator);
  if (errors.length > 0) {
    throw new InputError(`${name}: row ${(errors[0].row ?? 0) + 1} has a stray quote; expected quotes in pairs`);
  }
  return rows.flatMap((cells, index) => {
    while (cells.at(-1) === '') cells.pop();
    return cells.length > 0 ? [{ number: index + 1, firstColumn: 1, cells }] : [];
  });
}

/** Whether the rows were typed without separators, a digit to a tile. */
function areDigitRows(name: string, rows: readonly TextRow[]): boolean {
  if (!rows.every(({ cells }) => cells.length === 1 && /^\d+$/.test(cells[0]))) return false;
  const lines = rows.map(({ cells }) => cells[0]);
  if (lines.some((line) => /^0\d/.test(line))) return true;
  const longest = lines.reduce((a, b) => (b.length > a.length ? b : a));
  const isEven = lines.every(({ length }) => length === longest.length);
  if (longest.length >= SHORTEST_DIGIT_ROW && isEven && rows.length > 1) return true;
  if (longest.length === 1 || (longest.length < SHORTEST_DIGIT_ROW && !isEven)) return false;
  const odd = rows.find(({ cells }) => cells[0].length !== lines[0].length);
  const fault = odd
    ? `row ${odd.number} has ${odd.cells[0].length} digits, and row ${rows[0].number} has ${lines[0].length}; expected a digit for each tile, in rows of one length`
    : `row ${rows[0].number} is ${describe(lines[0])}, which could be one tile or ${longest.length}; expected commas between tiles`;
  throw new InputError(`${name}: ${fault}, or for a map one tile wide, JSON rows`);
}

/** Reads a table of whole numbers, skipping titles, headings, row labels, empty rows and empty outer columns. */
export function readCsv(name: string, source: string): TileMap {
  const text = source.replace(/\r\n?/g, '\n').replaceAll('\u2212', '-');
  const separator = chooseSeparator(text);
  const { lastTitle, rest } = dropTitles(readRows(name, text, separator), separator === ' ');
  if (!rest.some(({ cells }) => cells.some(isNumber))) return mapFromRows(name, []);
  let rows = dropLabels(name, rest, lastTitle);
  if (areDigitRows(name, rows)) {
    rows = rows.map((row) => ({ ...row, cells: [...row.cells[0]] }));
    checkTitleOverDigits(name, lastTitle, rows[0].cells.length);
  }
  // A cell such as 0.000 shows that three digits after a point are decimals, not thousands.
  const hasThreeDecimals = /(?<![\d.,])0[.,]000(?!\d)|,0\.000(?!\d)/.test(text);
  const tileOf = (cell: string) => {
    const value = valueOf(cell);
    return Number.isInteger(value) && (hasThreeDecimals || !mayBeThousands(cell)) ? value : cell;
  };
  return mapFromRows(
    name,
    rows.map((row) => ({ ...row, cells: row.cells.map(tileOf) })),
  );
}
