import * as z from 'zod/mini';
import { scramble, scrambleCell } from '../math/random.js';
import { position, wholeNumberIn, WORLD_REACH } from '../validation/fields.js';
import { InputError, parse } from '../validation/parse.js';
import { UNTIL_SLEEP, type Column } from './column.js';
import { LiquidField, type Rock } from './field.js';
import { createFluids, liquidSchema, UNITS, type Liquid } from './kinds.js';
import { PACKED_LENGTH, Tile } from './tile.js';
import { TILE_SIDE } from './working-tile.js';

const count = wholeNumberIn(0, Number.MAX_SAFE_INTEGER);
const whole = wholeNumberIn(-2 * WORLD_REACH, 2 * WORLD_REACH);
const integers = z.instanceof(Int32Array);

const savedSchema = z.object({
  /** Whole definitions, so that a plugin's liquid goes on behaving when the plugin is absent. */
  kinds: z.array(liquidSchema).check(z.maxLength(256)),
  tallies: z.array(z.object({ added: count, escaped: count, quenched: count, buried: count })),
  tiles: z.array(z.tuple([whole, whole, integers])),
  /** For each awake column: x, z, and `2 * untilSleep + isDriven`. */
  awake: integers,
  waiting: z.array(z.tuple([whole, whole])),
  foci: z.array(position),
  step: count,
  jets: z.instanceof(Float64Array),
});

/** Metres. No pour makes a thicker layer, and a damaged one would be slow: waking it reads the rock all along it. */
const MAX_THICKNESS = 1 << 20;

const wetTiles = ({ tiles }: LiquidField): Tile[] =>
  [...tiles.values()].filter((tile) => tile.pack().length > 0).sort((a, b) => a.z - b.z || a.x - b.x);

const stateOf = ({ flags, isDriven }: Column): number => 2 * (flags & UNTIL_SLEEP) + Number(isDriven);

const JET_FIELDS = ['key', 'x', 'y', 'z', 'flowX', 'flowY', 'flowZ', 'weight'] as const;

function packJets({ currents: { jets } }: LiquidField): Float64Array {
  const packed = new Float64Array(JET_FIELDS.length * jets.size);
  let at = 0;
  for (const jet of jets.values()) for (const name of JET_FIELDS) packed[at++] = jet[name];
  return packed;
}

function packAwake({ awake }: LiquidField): Int32Array {
  const packed = new Int32Array(3 * awake.length);
  awake.forEach((column, n) => {
    packed[3 * n] = column.x;
    packed[3 * n + 1] = column.z;
    packed[3 * n + 2] = stateOf(column);
  });
  return packed;
}

export const saveLiquids = (field: LiquidField): unknown => ({
  kinds: field.fluids.map(({ kind }) => kind),
  tallies: field.tallies.map((tally) => ({ ...tally })),
  tiles: wetTiles(field).map((tile) => [tile.x, tile.z, tile.pack()]),
  awake: packAwake(field),
  waiting: [...field.waiting.values()],
  foci: field.foci,
  jets: packJets(field),
  step: field.step,
});

export function digestLiquids(field: LiquidField): unknown {
  let awake = 0;
  for (const column of field.awake) awake = (awake + scrambleCell(column.x, stateOf(column), column.z)) | 0;
  const flows = packJets(field).reduce((sum, part) => sum + part, 0);
  const used = field.fluids.filter(({ index }) => field.tallies[index].added > 0);
  return [
    used.map(({ index, kind }) => [kind!.name, { ...field.tallies[index] }]),
    field.checksum.settle(),
    scramble(awake),
    flows,
  ];
}

export function loadLiquids(
  data: unknown,
  rock: Rock,
  installed: readonly Liquid[],
  seaLevel: number | undefined,
): LiquidField {
  const saved = parse('liquids', savedSchema, data);
  // Saved kinds keep their numbers, but take an installed definition where there is one.
  const kinds = new Map<string, Liquid>([...saved.kinds, ...installed].map((kind) => [kind.name, kind]));
  const field = new LiquidField(rock, createFluids([...kinds.values()]), seaLevel);
  Object.assign(field, { foci: saved.foci, step: saved.step });
  for (let at = 0; at + JET_FIELDS.length <= saved.jets.length; at += JET_FIELDS.length) {
    const [key, x, y, z, flowX, flowY, flowZ, weight] = saved.jets.subarray(at);
    field.currents.jets.set(key, { key, x, y, z, flowX, flowY, flowZ, weight });
  }
  saved.tallies.slice(0, kinds.size).forEach((tally, index) => (field.tallies[index] = tally));
  for (const [x, z, packed] of saved.tiles) {
    const tile = field.addTile(new Tile(x, z, packed));
    tile.forEachLayer((layer) => {
      const thickness = layer.top - layer.bottom;
      const isInTile = layer.z >= z * TILE_SIDE && layer.z < (z + 1) * TILE_SIDE;
      const isSound = isInTile && layer.kind in field.fluids && thickness > 0 && thickness <= MAX_THICKNESS * UNITS;
      if (!isSound || packed.length % PACKED_LENGTH !== 0)
        throw new InputError(`liquids: tile (${x}, ${z}) is damaged`);
      field.checksum.count(layer.x, layer.z, layer.kind, layer, 1);
    });
  }
  for (const [x, z] of saved.waiting) field.waiting.set(`${x},${z}`, [x, z]);
  for (let at = 0; at + 2 < saved.awake.length; at += 3) {
    const column = field.columnAt(saved.awake[at], saved.awake[at + 1]);
    field.disturb(column, (saved.awake[at + 2] & 1) === 1);
    if (saved.awake[at + 2] >> 1 === 1) column.flags--;
  }
  return field;
}
