// A patch is an expression specialised to a box: it has bounds there, and has lost the branches that cannot matter.
//
// Patches are evaluated a batch of points at a time, and each point comes with a window: the range of values that could
// still matter to the caller. Inside the window a value is exact. Outside it, any value within the patch's bounds and
// beyond the same end will do, which lets noise stop early and lets whole branches be skipped.
import type { Box } from '../../math/box.js';
import type { Heap } from '../../wasm/heap.js';
import type { Grid } from '../grid.js';
import type { Shader } from '../shader.js';
import type { Kernels } from '../simd.generated.js';

/** Of an operand on the heap: see simd/operands.ts. */
export type Address = number;

/** The points that are wanted, in bytes from the batch's first, and their windows. */
export interface Window {
  readonly from: number;
  readonly to: number;
  readonly low: Address;
  readonly high: Address;
}

export interface Interval {
  readonly min: number;
  readonly max: number;
}

/** The points being evaluated: loose ones, or a level of a grid with x fastest. */
export interface Batch {
  readonly heap: Heap<Kernels>;
  readonly kernels: Kernels;
  readonly count: number;
  /** By axis. */
  readonly coordinates: readonly Address[];
  readonly grid: Grid | undefined;
  /** Of the grid's level, in metres. */
  readonly height: number;
  /** An operand of one value, which lasts until the next level. */
  uniform(value: number): Address;
  /** Room for an operand. Unless it is given back, it lasts for the whole grid. */
  take(): Address;
  give(address: Address): void;
  /** Gives where the values are, which may be `out` and must not be written otherwise. */
  evaluate(patch: Patch, window: Window, out: Address): Address;
}

export interface Operation<Parameters = unknown> {
  /** The interval rule. Given inputs of one value each, it gives just what the kernel does. */
  bounds(inputs: readonly Interval[], parameters: Parameters, box: Box): Interval;
  /** Writes its values to `out`, evaluating its inputs within whatever windows it can show to be enough. */
  evaluate(batch: Batch, patch: Patch<Parameters>, window: Window, out: Address): void;
  /** An f32 expression of its inputs' expressions. Undefined if the GPU cannot do it. */
  wgsl(inputs: readonly string[], node: Node<Parameters>, shader: Shader): string | undefined;
  /** The input that it equals, if bounds show that. It is asked as each input becomes known. */
  choose?(inputs: readonly Interval[], parameters: Parameters, box: Box): number | undefined;
  /** Gives its parameters for one box, in place of the expression's. */
  prepare?(parameters: Parameters, box: Box): Parameters;
  /** Whether it varies with height, whatever its inputs do. */
  usesHeight?(parameters: Parameters): boolean;
  /** Its bounds are loose, so where it is flat it is worth evaluating first, for exact ones. */
  readonly isIrregular?: boolean;
  /** Its own work is costly enough to be worth windows. */
  readonly isCostly?: boolean;
}

/** An expression with what is known of it everywhere. */
export interface Node<Parameters = unknown> {
  /** Counts from 0 within a terrain. */
  readonly id: number;
  readonly operation: Operation<Parameters>;
  readonly parameters: Parameters;
  readonly inputs: readonly Node[];
  readonly isFlat: boolean;
  /** It, or something under it, is. */
  readonly isIrregular: boolean;
  /** Several nodes take it as an input. */
  isShared: boolean;
  /** Its values are kept: for a level if it is shared, and for all levels if it is flat. */
  isKept: boolean;
  /** For a constant: its patch, which serves every box. */
  fixed: Patch | undefined;
}

export class Patch<Parameters = unknown> implements Interval {
  min = NaN;
  max = NaN;
  /** It ignores the windows, so the caller need not work them out. */
  isExact = true;
  /** The input that it equals on the current level, if bounds show that. */
  chosen: Patch | undefined = undefined;
  /** The values of a flat patch that has been evaluated ahead. */
  columns: Float64Array | undefined = undefined;
  /** Where its kept values are, and the level that they are of. */
  address: Address = 0;
  level = -1;
  /** Whatever its operation keeps from level to level. */
  state: unknown = undefined;

  constructor(
    readonly node: Node<Parameters>,
    readonly parameters: Parameters,
    readonly inputs: readonly Patch[],
  ) {}

  /** Works out its bounds from those of its inputs. */
  bound(box: Box): void {
    const { min, max } = this.chosen ?? this.node.operation.bounds(this.inputs, this.parameters, box);
    this.min = min;
    this.max = max;
  }
}
