// Writes the layer that a map builds as plain rows, which have no place for flips or other layers.
import { InputError } from '../../validation/parse.js';
import { FLOOR } from '../building.js';
import type { PlanMap } from '../floor-plan.js';
import { readCsv } from './csv.js';

function rowsOf({ width, height, layers, planLayer }: PlanMap): number[][] {
  return Array.from({ length: height }, (_, y) => [...layers[planLayer].tiles.subarray(y * width, (y + 1) * width)]);
}

export const writeJsonRows = (map: PlanMap): string => `[\n  [${rowsOf(map).join('],\n  [')}]\n]\n`;

function readsBack(csv: string, { width, height }: PlanMap): boolean {
  try {
    const read = readCsv('', csv);
    return read.width === width && read.height === height;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/**
 * A first row or column of 0, 1, 2, ... looks like labels, and a lone column of long numbers like rows of digits. Such a
 * map gets a margin of floor along its top and left, which is not built.
 */
export function writeCsv(map: PlanMap): string {
  const rows = rowsOf(map);
  const csv = `${rows.join('\n')}\n`;
  if (readsBack(csv, map)) return csv;
  return [rows[0].map(() => FLOOR), ...rows].map((row) => `${FLOOR},${row.join()}\n`).join('');
}
