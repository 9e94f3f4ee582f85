import { readJsonText } from '../../validation/json-text.js';
import { refuse } from '../../validation/parse.js';
import { isPrinted, readPrinted } from './printed.js';
import { mapFromRows, type TileMap } from './tile-map.js';
import { readTiled } from './tiled.js';

function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Far slower on a large map, but it allows comments and gives the line of a fault.
    return readJsonText(name, text, (value) => value);
  }
}

export function readJsonMap(name: string, text: string): TileMap {
  const value = parseJson(name, text);
  if (isPrinted(value)) return readPrinted(name, value);
  if (!Array.isArray(value)) return readTiled(name, value);
  const rows = value.map((cells: unknown, index) => {
    if (!Array.isArray(cells)) refuse(name, `row ${index + 1}`, cells, 'a list of whole numbers');
    return { number: index + 1, firstColumn: 1, cells };
  });
  return mapFromRows(name, rows);
}
