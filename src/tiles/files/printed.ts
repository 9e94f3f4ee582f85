// A TileMap as plain JSON: what `hadal tiles` prints, and reads back.
import * as z from 'zod/mini';
import { flag, oneOf, wholeNumberIn, withDefault } from '../../validation/fields.js';
import { describe, parse, refuse } from '../../validation/parse.js';
import { FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL } from '../grid.js';
import { checkMapSize, list, MAX_TILE_NUMBER, placeOfTile, type TileMap } from './tile-map.js';

const ALL_FLIPS = FLIP_HORIZONTAL | FLIP_VERTICAL | FLIP_DIAGONAL;
const side = wholeNumberIn(0, Number.MAX_SAFE_INTEGER);
const offset = wholeNumberIn(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

const printedSchema = z.object({
  format: oneOf(['tiled', 'rows']),
  width: side,
  height: side,
  origin: withDefault(z.tuple([offset, offset], { error: 'two numbers, [x, y]' }), [0, 0]),
  layers: z.array(
    z.object({
      name: withDefault(z.string(), ''),
      visible: withDefault(flag, true),
      tiles: list,
      flips: z.optional(list),
    }),
  ),
  planLayer: z.optional(side),
});

export const printTileMap = (map: TileMap): z.input<typeof printedSchema> => ({
  ...map,
  layers: map.layers.map((layer) => ({ ...layer, tiles: [...layer.tiles], flips: [...layer.flips] })),
});

/** Whether JSON is a printed map. Tiled's own has no `format` key. */
export const isPrinted = (value: unknown): boolean => value instanceof Object && 'format' in value && 'layers' in value;

export function readPrinted(name: string, value: unknown): TileMap {
  const { layers, ...map } = parse(name, printedSchema, value);
  const { format, width, height, planLayer } = map;
  checkMapSize(name, width, height, layers.length);
  if (format === 'rows' && layers.length !== 1) refuse(name, 'the number of layers', layers.length, '1, for "rows"');
  if (planLayer !== undefined && planLayer >= layers.length)
    refuse(name, 'planLayer', planLayer, `less than ${layers.length}, the number of layers`);
  const checked = (place: string, field: string, values: unknown[], min: number, max: number): number[] => {
    const count = width * height;
    if (values.length !== count)
      refuse(place, `the number of ${field}`, values.length, `${count}, for ${width} x ${height}`);
    const wrong = values.findIndex(
      (each) => !Number.isInteger(each) || (each as number) < min || (each as number) > max,
    );
    if (wrong >= 0)
      refuse(place, `${field} at ${placeOfTile(wrong, width)}`, values[wrong], `a whole number from ${min} to ${max}`);
    return values as number[];
  };
  return {
    ...map,
    layers: layers.map(({ tiles, flips, ...layer }) => {
      const place = `${name}: layer ${describe(layer.name)}`;
      return {
        ...layer,
        tiles: new Int32Array(
          checked(place, 'tiles', tiles, format === 'rows' ? -MAX_TILE_NUMBER : 0, MAX_TILE_NUMBER),
        ),
        flips: flips ? new Uint8Array(checked(place, 'flips', flips, 0, ALL_FLIPS)) : new Uint8Array(tiles.length),
      };
    }),
  };
}
