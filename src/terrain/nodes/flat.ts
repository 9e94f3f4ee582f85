import { Batch, BATCH_CAPACITY, Wanted, type Field, type Patch } from '../field.js';
import type { Grid } from '../grid.js';
import type { RecipeNode } from './define-node.js';

/** Footprints remembered, oldest out first. Chunks above one another share one, and come close together in time. */
const REMEMBERED_FOOTPRINTS = 96;

const footprint = new Batch();
const everywhere = new Wanted();

/** Evaluates a patch once for each column of a grid, which also gives exact bounds. */
function overColumns(anywhere: Patch, { origin, size: [width, , depth], stride }: Grid): Patch {
  const columns = new Float64Array(width * depth);
  // A low grid, such as the rock around a tile of liquid, can have more columns than a batch has points.
  for (let first = 0; first < columns.length; first += BATCH_CAPACITY) {
    const part = columns.subarray(first, first + BATCH_CAPACITY);
    everywhere.count = 0;
    for (let i = 0; i < part.length; i++) {
      footprint.x[i] = origin[0] + ((first + i) % width) * stride;
      footprint.z[i] = origin[2] + Math.floor((first + i) / width) * stride;
      everywhere.add(i, -Infinity, Infinity);
    }
    footprint.sample(anywhere, everywhere, part);
  }
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < columns.length; i++) {
    if (columns[i] < min) min = columns[i];
    if (columns[i] > max) max = columns[i];
  }
  return {
    min,
    max,
    isExact: true,
    sample({ slice, column }, { count, points }, out) {
      for (let n = 0; n < count; n++) out[points[n]] = columns[slice * width + column[points[n]]];
    },
  };
}

/** A field that does not vary with height, worked out once for each column of a grid. */
export function byColumns(field: Field): Field {
  const remembered = new Map<string, Patch>();
  return {
    cost: field.cost,
    wgsl: field.wgsl,
    over({ box, grid }) {
      if (!grid) return field.over({ box });
      const { origin, size, stride } = grid;
      const key = `${origin[0]},${origin[2]},${size[0]},${size[2]},${stride}`;
      if (!remembered.has(key)) {
        if (remembered.size === REMEMBERED_FOOTPRINTS) remembered.delete(remembered.keys().next().value!);
        remembered.set(key, overColumns(field.over({ box }), grid));
      }
      return remembered.get(key)!;
    },
  };
}

/** Of one evaluation, which a column's samples share. */
export const FLAT_COST = 1 / 32;

/** The field of a patch that holds anywhere and does not vary with height. */
export const flatField = (anywhere: Patch, evaluations: number): Field =>
  byColumns({ cost: evaluations * FLAT_COST, over: () => anywhere });

const OPERATORS = new Set(['sum', 'product', 'union', 'intersection', 'subtraction', 'tubes', 'blend']);
const INPUTS = ['of', 'from', 'to', 'by', 'remove', 'radius'];

function isFlat(node: RecipeNode): boolean {
  if (typeof node === 'number') return true;
  if (node.type === 'plane') return (node.normal as number[])[1] === 0;
  return node.type === 'fractal' || node.type === 'ridged' ? node.flat === true : isFlatOperator(node);
}

/** Whether a parsed node combines others, none of which varies with height. */
export const isFlatOperator = (node: Exclude<RecipeNode, number>): boolean =>
  OPERATORS.has(node.type) && INPUTS.flatMap((name) => (node[name] ?? []) as RecipeNode[]).every(isFlat);
