// An ESRI ASCII grid: lines of `key value`, and then the heights, rows from the north. Line breaks among those mean nothing.
import { decodeText } from '../../validation/decode-text.js';
import { describe, InputError, refuse } from '../../validation/parse.js';
import { cellAtLatitude } from '../degrees.js';
import { checkGridSize, type Heightmap } from '../heightmap.js';
import { clearNoData } from './no-data.js';

const KEYS = /^(ncols|nrows|[xy]ll(corner|cent(er|re))|cellsize|d[xy]|[xy]dim|nodata(_value)?)$/;
const NO_NUMBER = /^([-+]?(nan|inf)|na|null|\*|-?1\.#(qnan|ind|inf)0*)$/i;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const MAX_HEADER_LINES = 64;

const [SPACE, QUOTE, COMMA, MINUS, POINT, ZERO, SEMICOLON, NO_BREAK_SPACE] = [...' ",-.0;\u00A0'].map((each) =>
  each.charCodeAt(0),
);
/** A double holds any whole number of this many digits. */
const EXACT_DIGITS = 15;

/** NaN for a word that means no data, and undefined for any other. */
function numberFrom(word: string): number | undefined {
  const plain = word.replace(',', '.').replace('\u2212', '-');
  return NUMBER.test(plain) ? Number(plain) : NO_NUMBER.test(plain) ? NaN : undefined;
}

/** Other lines among the keys, such as a title, are passed over. `end` is where the heights begin. */
function readHeader(name: string, text: string): { header: Map<string, number>; end: number } {
  const header = new Map<string, number>();
  let [lines, end] = [0, text.length];
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    const [, word = '', rest] = /^[\s",;]*([^\s",;:=]+)[\s",;:=]*([^\s";]*)/.exec(line) ?? [];
    const key = word.toLowerCase();
    if (KEYS.test(key)) {
      const value = rest.replace(/,+$/, '');
      header.set(key.replace(/centre$/, 'center'), numberFrom(value) ?? refuse(name, word, value, 'a number'));
    } else if ((header.size > 0 && numberFrom(word) !== undefined) || ++lines > MAX_HEADER_LINES) {
      end = index;
      break;
    }
  }
  return { header, end };
}

/** Programs write `-12,5 -13,25` in many locales. Commas with no other separator beside them part the values. */
const hasDecimalCommas = (body: string): boolean => !/,\d*[,.]|\.\d*,|,[\s"-]/.test(body) && /\d"?[ \t;]+\S/.test(body);

function readValues(name: string, text: string, from: number, width: number, height: number): Float32Array {
  const count = width * height;
  const wrongCount = (found: string) =>
    new InputError(`${name}: it has ${found} heights; expected ${count}, for ncols ${width} and nrows ${height}`);
  // Each takes two characters at least, so a false header reserves nothing.
  const heights = new Float32Array(Math.min(count, Math.ceil((text.length - from) / 2)));
  const comma = hasDecimalCommas(text.slice(from, from + 4096)) ? SPACE : COMMA;
  const isGap = (code: number) =>
    code <= SPACE || code === comma || code === SEMICOLON || code === QUOTE || code === NO_BREAK_SPACE;
  let filled = 0;
  for (let at = from; at < text.length; at++) {
    if (isGap(text.charCodeAt(at))) continue;
    // Plain decimals are summed here, since cutting out millions of words would take several times as long.
    const start = at;
    const isNegative = text.charCodeAt(at) === MINUS;
    let whole = 0;
    let digits = 0;
    let divisor = 0;
    let isPlain = true;
    for (at += Number(isNegative); at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) {
        if (digits++ < EXACT_DIGITS) {
          whole = 10 * whole + (code - ZERO);
          divisor *= 10;
        } else if (divisor === 0) isPlain = false;
      } else if (isGap(code)) break;
      else if ((code === POINT || code === COMMA) && divisor === 0) divisor = 1;
      else isPlain = false;
    }
    const value =
      isPlain && digits > 0 ? (isNegative ? -whole : whole) / (divisor || 1) : numberFrom(text.slice(start, at));
    if (value === undefined) {
      const line = text.slice(0, start).split(/\r\n?|\n/).length;
      throw new InputError(`${name}: line ${line} has ${describe(text.slice(start, at))}; expected a height`);
    }
    if (filled === count) throw wrongCount(`more than ${count}`);
    heights[filled++] = value;
  }
  if (filled < count) throw wrongCount(String(filled));
  return heights;
}

/** Cells this small are degrees wherever they lie; those up to the larger size are, unless the grid starts at 0, 0. */
const [SURELY_DEGREES, LIKELY_DEGREES] = [0.01, 0.25];

/** The format names no unit. A grid is in degrees if it fits on the globe and its cells would be tiny as metres. */
function scaleOf(name: string, header: Map<string, number>, width: number, height: number): Partial<Heightmap> {
  const [across, down] = ['x', 'y'].map((axis) => {
    const key = [`d${axis}`, `${axis}dim`, 'cellsize'].find((each) => header.has(each));
    if (!key) return undefined;
    return header.get(key)! > 0 ? header.get(key) : refuse(name, key, header.get(key), 'a number above 0');
  });
  if (across === undefined || down === undefined) return {};
  const edgeOf = (axis: string, cell: number) =>
    header.get(`${axis}llcorner`) ?? (header.get(`${axis}llcenter`) ?? cell / 2) - cell / 2;
  const [west, south] = [edgeOf('x', across), edgeOf('y', down)];
  const fitsGlobe =
    west >= -360 && west + (width - 1) * across <= 360 && south + down >= -90 && south + (height - 1) * down <= 90;
  const isAtZero = Math.abs(west) < across && Math.abs(south) < down;
  const isDegrees = fitsGlobe && (down < SURELY_DEGREES || (down <= LIKELY_DEGREES && !isAtZero));
  return isDegrees ? cellAtLatitude([across, down], south + (height * down) / 2) : { cellSize: [across, down] };
}

export function readAsciiGrid(name: string, bytes: Uint8Array): Heightmap {
  const text = decodeText(bytes);
  const { header, end } = readHeader(name, text);
  const [width, height] = ['ncols', 'nrows'].map(
    (key) => header.get(key) ?? refuse(name, key, undefined, 'an ESRI ASCII grid, which begins with ncols and nrows'),
  );
  checkGridSize(name, width, height);
  const scale = scaleOf(name, header, width, height);
  const heights = readValues(name, text, end, width, height);
  clearNoData(heights, header.get('nodata_value') ?? header.get('nodata'));
  return { width, height, heights, ...scale };
}
