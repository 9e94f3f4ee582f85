// A column is the vertical line of cells at one x and z, held as a stack of layers: rock, ambient or a liquid.
// Heights are whole units, and cell y runs from y * UNITS up to (y + 1) * UNITS. A deep pool is one layer a column,
// so work grows with a liquid's area and not its volume.
import { ROCK, UNITS, type Fluid } from './kinds.js';

export const heightOf = (metres: number): number => Math.floor((metres + 0.5) * UNITS);
export const metresOf = (height: number): number => height / UNITS - 0.5;
export const cellOf = (height: number): number => Math.floor(height / UNITS);

/** The same number, as an int32 if it fits. Storing one double would make V8 box the heights of every layer. */
export const unboxed = (height: number): number => ((height | 0) === height ? height | 0 : height);

export class Layer {
  bottom = 0;
  top = 0;
  above: Layer | undefined = undefined;
  below: Layer | undefined = undefined;
  /** False once it has been painted over or merged into another. */
  isAttached = true;
  /** Scratch: the last search that visited it, and its index in that search. */
  stamp = 0;
  slot = 0;
  /** Units that it has sunk or risen since it last rested. */
  drift = 0;
  /** Steps for which it has been cooling. */
  chill = 0;

  constructor(
    readonly column: Column,
    public fluid: Fluid,
    bottom: number,
    top: number,
  ) {
    this.bottom = unboxed(bottom);
    this.top = unboxed(top);
  }
}

/** Whether a layer of liquid has nothing lighter under it and nothing heavier on it. */
export const isAtRest = ({ fluid, above, below }: Layer): boolean =>
  !(below!.fluid.density < fluid.density) && !(above!.fluid.density > fluid.density);

/** Counts changes to the liquid in a group of columns. */
interface Revised {
  revision: number;
}

export class Column {
  /** The bottom of the stack. Undefined until the column's rock is first read. */
  lowest: Layer | undefined = undefined;
  /** A range in which the rock has been read, so that most checks need not walk the stack. */
  knownBottom = 0;
  knownTop = 0;
  /** Neighbours toward +x, -x, +z and -z, linked on first use. Fields are quicker to reach than an array. */
  east: Column | undefined = undefined;
  west: Column | undefined = undefined;
  south: Column | undefined = undefined;
  north: Column | undefined = undefined;
  /** A shortcut: the column's only layer of liquid, if it is known to be at rest and not cooling. */
  restingLayer: Layer | undefined = undefined;
  /** Half-steps for which it must yet stay unchanged before it sleeps. */
  untilSleep = 0;
  isAwake = false;
  /** Whether a pour or an edit woke it. If so, it is simulated at any distance from the players. */
  isDriven = false;
  stamp = 0;

  constructor(
    readonly tile: Revised,
    readonly x: number,
    readonly z: number,
    /** The height of the sea's surface. */
    private readonly waterline: number,
  ) {}

  layerAt(height: number): Layer {
    let layer = this.lowest!;
    while (layer.top <= height) layer = layer.above!;
    return layer;
  }

  get highest(): Layer | undefined {
    let layer = this.lowest;
    while (layer?.above) layer = layer.above;
    return layer;
  }

  /** Lengthens the stack to cover a range, with `filler` in what is new. */
  extend(bottom: number, top: number, filler: Fluid): void {
    const lowest = (this.lowest ??= new Layer(this, filler, bottom, top));
    const highest = this.highest!;
    if (bottom < lowest.bottom) this.link((this.lowest = new Layer(this, filler, bottom, lowest.bottom)), lowest);
    if (top > highest.top) this.link(highest, new Layer(this, filler, highest.top, top));
  }

  private link(lower: Layer, upper: Layer | undefined): void {
    lower.above = upper;
    if (upper) upper.below = lower;
  }

  /** The layer that begins at a height, splitting one if needed; undefined at the very top. */
  private cut(from: Layer, height: number): Layer | undefined {
    let layer: Layer | undefined = from;
    while (layer && layer.top <= height) layer = layer.above;
    if (!layer || layer.bottom === height) return layer;
    const upper = new Layer(this, layer.fluid, height, layer.top);
    upper.drift = layer.drift;
    upper.chill = layer.chill;
    layer.top = upper.bottom;
    this.link(upper, layer.above);
    this.link(layer, upper);
    return upper;
  }

  private joins(layer: Layer | undefined, fluid: Fluid, boundary: number): layer is Layer {
    return layer?.fluid === fluid && !(fluid.floats && boundary === this.waterline);
  }

  private absorbAbove(lower: Layer): Layer {
    const upper = lower.above!;
    upper.isAttached = false;
    lower.top = upper.top;
    lower.drift = Math.max(lower.drift, upper.drift);
    lower.chill = Math.max(lower.chill, upper.chill);
    this.link(lower, upper.above);
    return lower;
  }

  /** Overwrites a range inside the stack with one fluid, and returns the layer that then holds it. */
  paint(bottom: number, top: number, fluid: Fluid): Layer {
    const old = this.layerAt(bottom);
    // Nearly every change only moves the boundary between two layers.
    if (bottom === old.bottom && top < old.top && this.joins(old.below, fluid, bottom)) {
      old.below.top = old.bottom = unboxed(top);
      return old.below;
    }
    if (bottom > old.bottom && top === old.top && this.joins(old.above, fluid, top)) {
      old.above.bottom = old.top = unboxed(bottom);
      return old.above;
    }
    const layer = this.cut(old, bottom)!;
    const end = this.cut(layer, top);
    for (let covered = layer.above; covered !== end; covered = covered!.above) covered!.isAttached = false;
    this.link(layer, end);
    layer.fluid = fluid;
    layer.top = unboxed(top);
    layer.drift = layer.chill = 0;
    if (this.joins(layer.above, fluid, top)) this.absorbAbove(layer);
    return this.joins(layer.below, fluid, bottom) ? this.absorbAbove(layer.below) : layer;
  }

  /** The parts of layers inside a known range, as copies that stay valid while the column changes. */
  slices(bottom: number, top: number): { fluid: Fluid; bottom: number; top: number }[] {
    const found = [];
    for (let layer: Layer | undefined = this.layerAt(bottom); layer && layer.bottom < top; layer = layer.above) {
      found.push({ fluid: layer.fluid, bottom: Math.max(bottom, layer.bottom), top: Math.min(top, layer.top) });
    }
    return found;
  }

  isRock(cell: number): boolean {
    return this.layerAt(cell * UNITS).fluid === ROCK;
  }

  /** Its layers of liquid, lowest first. */
  liquids(): Layer[] {
    const found = [];
    for (let layer = this.lowest; layer; layer = layer.above) if (layer.fluid.kind) found.push(layer);
    return found;
  }
}
