import type { Box } from '../../math/box.js';
import type { Vec3 } from '../../math/vector.js';
import type { Heap } from '../../wasm/heap.js';
import type { Grid } from '../grid.js';
import type { Kernels } from '../simd.generated.js';
import { axis } from './arithmetic.js';
import { Patch, type Address, type Batch, type Node, type Window } from './patch.js';

/** A flat node's value at each column. */
export interface Table {
  readonly columns: Float64Array;
  readonly min: number;
  readonly max: number;
}

const SLOT_BYTES = 32;
const SLOTS_AT_A_TIME = 256;

/** One evaluation of a terrain, at loose points or over the levels of a grid. It lives on the heap for one call. */
export class Pass implements Batch {
  readonly kernels: Kernels;
  readonly coordinates: Address[];
  height = 0;
  /** A whole number of vectors. */
  private readonly bytes: number;
  private readonly spare: Address[] = [];
  /** Blocks of room for uniform operands, and how many of those this level has used. */
  private readonly slotBlocks: Address[] = [];
  private slots = 0;
  private level = 0;

  constructor(
    readonly heap: Heap<Kernels>,
    readonly count: number,
    readonly grid: Grid | undefined,
  ) {
    this.kernels = heap.kernels;
    this.bytes = 8 * (count + (count & 1));
    this.coordinates = [this.take(), this.take() + (grid ? 16 : 0), this.take()];
    if (!grid) return;
    const { origin, size, stride } = grid;
    this.kernels.placeColumns(this.coordinates[0], this.coordinates[2], origin[0], origin[2], size[0], size[2], stride);
    // The last vector of an odd batch repeats its point.
    for (const along of [0, 2]) {
      const end = (this.coordinates[along] >> 3) + this.count;
      this.heap.doubles[end] = this.heap.doubles[end - 1];
    }
  }

  /** For loose points, as x, y, z and any further axes. Gives their bounds, on as many axes. */
  place(points: ArrayLike<number>, axes = 3): Box {
    const { heap, count, coordinates } = this;
    const box = { min: [0, 0, 0] as Vec3, max: [0, 0, 0] as Vec3 };
    for (let along = 0; along < axes; along++) coordinates[along] ??= this.take();
    const { top } = heap;
    const [listed, bounds] = [heap.allocate(8 * points.length), heap.allocate(16)];
    heap.doubles.set(points, listed >> 3);
    for (let along = 0; along < axes; along++) {
      this.kernels.takeAxis(coordinates[along], bounds, listed + 8 * along, 8 * axes, count);
      box.min[along] = heap.doubles[bounds >> 3];
      box.max[along] = heap.doubles[(bounds >> 3) + 1];
    }
    heap.top = top;
    return box;
  }

  /** Moves to a level of the grid, and bounds afresh the patches that vary with height, inputs first. */
  enterLevel(height: number, varying: readonly Patch[], { min, max }: Box): void {
    this.height = height;
    this.level++;
    this.slots = 0;
    this.kernels.fill(this.coordinates[1], 0, 16, height);
    const box: Box = { min: [min[0], height, min[2]], max: [max[0], height, max[2]] };
    for (const patch of varying) {
      const choice = patch.node.operation.choose?.(patch.inputs, patch.parameters, box);
      patch.chosen = choice === undefined ? undefined : patch.inputs[choice];
      patch.bound(box);
    }
  }

  take(): Address {
    return this.spare.pop() ?? this.heap.allocate(this.bytes);
  }

  give(address: Address): void {
    this.spare.push(address);
  }

  uniform(value: number): Address {
    const slot = this.slots++;
    const block = (this.slotBlocks[(slot / SLOTS_AT_A_TIME) | 0] ??= this.heap.allocate(SLOT_BYTES * SLOTS_AT_A_TIME));
    const address = block + SLOT_BYTES * (slot % SLOTS_AT_A_TIME) + 16;
    const { doubles } = this.heap;
    doubles[address >> 3] = doubles[(address >> 3) + 1] = value;
    return address;
  }

  /** Every point, each within `reach` of zero. */
  window(reach: number): Window {
    return { from: 0, to: this.bytes, low: this.uniform(-reach), high: this.uniform(reach) };
  }

  evaluate(patch: Patch, window: Window, out: Address): Address {
    const { node, min, max } = patch;
    if (min === max) return this.uniform(min);
    if (patch.chosen) return this.evaluate(patch.chosen, window, out);
    if (node.operation === axis) return this.coordinates[node.parameters as number];
    if (patch.columns) return (patch.address ||= this.heap.put(patch.columns));
    if (node.isKept) return this.evaluateOnce(patch);
    if (patch.isExact) node.operation.evaluate(this, patch, window, out);
    else this.evaluateUndecided(patch, window, out);
    return out;
  }

  private evaluateOnce(patch: Patch): Address {
    const level = patch.node.isFlat ? 0 : this.level;
    if (patch.level === level) return patch.address;
    patch.level = level;
    patch.node.operation.evaluate(this, patch, this.window(Infinity), (patch.address ||= this.take()));
    return patch.address;
  }

  /** Skips the points at either end of the batch that the patch's bounds decide. Often that is all of them. */
  private evaluateUndecided(patch: Patch, window: Window, out: Address): void {
    const [{ kernels }, { min, max }, { low, high }] = [this, patch, window];
    const zero = this.uniform(0);
    const from = kernels.trimStart(window.from, window.to, low, high, zero, min, max);
    const to = kernels.trimEnd(from, window.to, low, high, zero, min, max);
    if (from > window.from) kernels.fill(out, window.from, from, min);
    if (to < window.to) kernels.fill(out, to, window.to, min);
    if (from < to) patch.node.operation.evaluate(this, patch, { from, to, low, high }, out);
  }

  /** Writes an operand to `out` with a value for each point, even if it is uniform. */
  spread(operand: Address, out: Address): Address {
    this.kernels.add(out, 0, this.bytes, this.uniform(0), operand);
    return out;
  }

  /** A copy of a patch's exact values. */
  valuesOf(patch: Patch): Float64Array {
    const out = this.take();
    this.spread(this.evaluate(patch, this.window(Infinity), out), out);
    this.give(out);
    return this.heap.doubles.slice(out >> 3, (out + this.bytes) >> 3);
  }

  tabulate(patch: Patch): Table {
    const columns = this.valuesOf(patch);
    let [min, max] = [Infinity, -Infinity];
    for (let n = 0; n < this.count; n++) {
      if (columns[n] < min) min = columns[n];
      if (columns[n] > max) max = columns[n];
    }
    // The last vector of an odd batch must stay within the bounds too.
    columns[columns.length - 1] = columns[this.count - 1];
    return { columns, min, max };
  }
}

export function patchOfTable(node: Node, { columns, min, max }: Table): Patch {
  const patch = new Patch(node, node.parameters, []);
  patch.columns = columns;
  patch.min = min;
  patch.max = max;
  return patch;
}

/** The patches under a root that vary with height, each once and after its inputs. */
export function listVarying(root: Patch): Patch[] {
  const found = new Set<Patch>();
  function visit(patch: Patch): void {
    if (patch.node.isFlat || found.has(patch)) return;
    for (const input of patch.inputs) visit(input);
    found.add(patch);
  }
  visit(root);
  return [...found];
}
