// Classifies the text of a CSV cell.
import type { Row } from './tile-map.js';

export type TextRow = Row<string>;

/** A number as spreadsheets and NumPy write it: 3, 3.0, 3,00 or 3.0e+00. */
const NUMBER = /^[+-]?\d+(\.\d*|,\d+)?(e[+-]?\d+)?$/i;
/** What programs write in place of a number. */
const STAND_IN = /^([+-]?inf(inity)?|nan|na|<na>|null|none|nil|true|false|#[a-z/0]+[!?])$/i;

export const isNumber = (cell: string): boolean => NUMBER.test(cell);

/** Whether a cell has two letters together, or one of a script in which a single letter can be a word. */
export const isWord = (cell: string): boolean => /\p{L}{2}|\p{Lo}/u.test(cell) && !STAND_IN.test(cell);

export const isName = (cell: string): boolean => /^\p{L}/u.test(cell) && !STAND_IN.test(cell);

export const valueOf = (cell: string): number => (isNumber(cell) ? Number(cell.replace(',', '.')) : NaN);

/** 1.000 is one or a thousand, depending on the country. */
export const mayBeThousands = (cell: string): boolean => /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(cell);

export const areDistinct = (items: Iterable<string> & { length: number }): boolean =>
  new Set(items).size === items.length;
