// Tells a table's tiles from its titles, column headings and row labels. Where text could be either, it says so.
import { describe, InputError } from '../../validation/parse.js';
import { areDistinct, isName, isNumber, isWord, valueOf, type TextRow } from './csv-cells.js';

/** A shorter run of 0, 1, ... is nothing unusual in a map. */
const SHORTEST_SUSPECT_COUNT = 3;
/** A count that goes this far past the highest tile is no part of the map. */
const CLEAR_OVERSHOOT = 4;

const INDEX_NAME = /^(unnamed: 0|index|idx|id|row|y|#)$/i;

const filledIn = ({ cells }: TextRow): string[] => cells.filter(Boolean);
const countsFrom = (start: number, cells: readonly string[]): boolean =>
  cells.every((cell, at) => cell === String(start + at));
const counts = (cells: readonly string[]): boolean => countsFrom(0, cells) || countsFrom(1, cells);
const areHeadings = (cells: readonly string[]): boolean => cells.every(isName) && areDistinct(cells);

/** Whether cells above a map `width` wide are clearly no row of it. */
function isTitle(cells: readonly string[], width: number, isSpaced: boolean): boolean {
  const [words, numbers] = [cells.filter(isWord), cells.filter(isNumber)];
  if (areHeadings(cells) || cells.every((cell) => /^[-=:+_]{2,}$/.test(cell))) return true;
  if (words.length === 0) return cells.length === 1 && width > 1 && !/\d/.test(cells[0]);
  if (cells.length !== width && numbers.length < width) return true;
  // Spaces part a title such as "Level 1" into cells, which other separators do not.
  return areDistinct(cells) && numbers.length <= (isSpaced ? words.length : 0);
}

/** The rows from the first that is not a title. The first row of numbers tells how wide the map is. */
export function dropTitles(rows: readonly TextRow[], isSpaced: boolean): { lastTitle?: TextRow; rest: TextRow[] } {
  const model = rows.find((row) => filledIn(row).every(isNumber)) ?? rows.at(-1);
  const start = rows.findIndex((row) => !isTitle(filledIn(row), filledIn(model!).length, isSpaced));
  return start < 0 ? { rest: [] } : { lastTitle: rows[start - 1], rest: rows.slice(start) };
}

/** Whether `header` heads all the columns of `body` but the first, which labels the rows: a data frame with its index. */
function headsLabelledRows(header: TextRow | undefined, body: readonly TextRow[]): boolean {
  if (!header || body.length === 0) return false;
  const margin = body[0].cells.findIndex(Boolean);
  const labels = body.map(({ cells }) => cells[margin]);
  const [corner, ...headings] = header.cells.slice(margin);
  const columns = body[0].cells.length - margin - 1;
  if (headings.length === columns - 1) {
    // Aligned text has no cell for the corner. R names its columns V1, V2, ...
    const numbers = header.cells.slice(margin).map((cell) => cell.replace(/^[VX]/, ''));
    return columns > 1 && body.length > 1 && counts(numbers) && counts(labels);
  }
  if (headings.length !== columns || columns < 2 || !(counts(headings) || areHeadings(headings))) return false;
  if (corner === '') return areDistinct(labels) && (body.length > 1 || counts(labels));
  return counts(labels) && (counts(headings) ? !isNumber(corner) : INDEX_NAME.test(corner));
}

/** Whether a row or column of 0, 1, 2, ... numbers the others, as pandas writes by default. */
function isNumbering(line: readonly string[], others: () => string[][], doubt: string): boolean {
  if (line.length < SHORTEST_SUSPECT_COUNT || !countsFrom(0, line)) return false;
  const tiles = others().flat();
  // A sheet of tiles in order counts on into its next line.
  if (tiles.length === 0 || tiles[0] === String(line.length)) return false;
  if (tiles.every((cell) => isNumber(cell) && /[.,e]/i.test(cell))) return true;
  const highest = tiles.reduce((most, cell) => Math.max(most, valueOf(cell) || 0), 0);
  if (highest > 0 && line.length - 1 >= highest + CLEAR_OVERSHOOT) return true;
  throw new InputError(`${doubt}; if they are tiles, write the map as JSON rows`);
}

const dropColumns = (rows: readonly TextRow[], count: number): TextRow[] =>
  rows.map((row) => ({ ...row, firstColumn: row.firstColumn + count, cells: row.cells.slice(count) }));

function dropMargin(rows: readonly TextRow[]): TextRow[] {
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  return dropColumns(rows, margin);
}

/** The tiles alone, without empty columns on the left, a numbered header or a column of row labels. */
export function dropLabels(name: string, rows: readonly TextRow[], lastTitle: TextRow | undefined): TextRow[] {
  if (headsLabelledRows(rows[0], rows.slice(1))) return dropColumns(dropMargin(rows.slice(1)), 1);
  if (headsLabelledRows(lastTitle, rows)) return dropColumns(dropMargin(rows), 1);
  let table = dropMargin(rows);
  const [{ number, firstColumn, cells: top }] = table;
  const hasHeadings = lastTitle !== undefined && filledIn(lastTitle).length === top.length;
  const rowDoubt = `${name}: row ${number} counts 0, 1, 2, ..., so it could be tiles or column numbers. If they are numbers, delete the row (in pandas, header=False)`;
  if (!hasHeadings && isNumbering(top, () => table.slice(1).map(({ cells }) => cells), rowDoubt))
    table = table.slice(1);
  const left = table.map(({ cells }) => cells[0]);
  const columnDoubt = `${name}: column ${firstColumn} counts 0, 1, 2, ..., so it could be tiles or row numbers. If they are numbers, delete the column (in pandas, index=False)`;
  return isNumbering(left, () => table.map(({ cells }) => cells.slice(1)), columnDoubt) ? dropColumns(table, 1) : table;
}

/** Above rows of bare digits, refuses a title that could be a row: as long as one, with few distinct characters. */
export function checkTitleOverDigits(name: string, title: TextRow | undefined, width: number): void {
  const text = title ? filledIn(title).join(' ') : '';
  if (!title || text.length !== width || (isWord(text) && 2 * new Set(text).size > width)) return;
  throw new InputError(
    `${name}: row ${title.number} is ${describe(text)}, which could be a title or tiles; expected a digit for each tile, or a title in words`,
  );
}
