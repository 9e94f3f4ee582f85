// A column is the vertical line of cells at one x and z. It holds only its layers of liquid: between them is rock, sea
// or sky. Heights are whole units, and cell y runs from y * UNITS up to (y + 1) * UNITS. A deep pool is one layer a
// column, so work grows with a liquid's area and not its volume.
import type { BodyOf, BoundaryOf } from './body.js';
import { ROCK, UNITS, type Fluid } from './kinds.js';
import type { WorkingTile } from './working-tile.js';

export const heightOf = (metres: number): number => Math.floor((metres + 0.5) * UNITS);
export const metresOf = (height: number): number => height / UNITS - 0.5;
export const cellOf = (height: number): number => Math.floor(height / UNITS);

/** The same number, as an int32 if it fits. Storing one double would make V8 box the heights of every layer. */
export const unboxed = (height: number): number => ((height | 0) === height ? height | 0 : height);

/** A column's four sides, toward +x, -x, +z and -z, and then its two ends. */
export const SIDES = 4;
export const ABOVE = 4;
export const BELOW = 5;
export const SIDE_X = [1, -1, 0, 0];
export const SIDE_Z = [0, 0, 1, -1];

export type Body = BodyOf<Layer>;
export type Boundary = BoundaryOf<Layer>;

export class Layer {
  /** The column's next layers of liquid, which it need not touch. */
  above: Layer | undefined = undefined;
  below: Layer | undefined = undefined;
  /** Units that it has sunk or risen since it last rested. */
  drift = 0;
  /** Steps for which it has been cooling. */
  chill = 0;
  /** The step at which it last gained liquid or spilled, give or take two. Those that have waited longest spill first. */
  turn = 0;
  /** The rest is derived, by bodies.ts. Only a layer at rest has a body. */
  body: Body | undefined = undefined;
  /** The sea or sky that its free face meets, if it meets one. */
  facing: Fluid | undefined = undefined;
  /** The last search that visited it. */
  stamp = 0;

  constructor(
    readonly column: Column,
    readonly fluid: Fluid,
    public bottom: number,
    public top: number,
  ) {}
}

/** A stretch of a column that holds one thing. */
export interface Run {
  column: Column;
  fluid: Fluid;
  /** For a liquid: the layer that it is part of. */
  layer: Layer | undefined;
  bottom: number;
  top: number;
}

export type Span = Pick<Run, 'column' | 'bottom' | 'top'>;

export const thickness = ({ bottom, top }: Span): number => top - bottom;

export const volumeOf = (spans: readonly Span[]): number =>
  spans.reduce((sum, { bottom, top }) => sum + top - bottom, 0);

export const blankRun = (): Run => ({ column: undefined!, fluid: ROCK, layer: undefined, bottom: 0, top: 0 });

/** Bits of `Column.flags`. The lowest two count the half-steps for which it must yet stay unchanged before it sleeps. */
export const UNTIL_SLEEP = 3;
/** A pour or an edit woke it, so it is simulated at any distance from the players. */
export const DRIVEN = 4;
export const AWAKE = 8;
/** The bodies have yet to hear of a change in it. */
export const STALE = 16;
/** That change was more than a face moving up or down. */
export const RESTACKED = 32;
/** It was not only sea or sky giving way to liquid. */
export const EXPOSED = 64;
/** It has been taken out of the field's checksum, to be put back as it will be. */
export const UNHASHED = 128;
/** The bits from this one up hold a stale column's place in the list of them. */
export const SLOT_SHIFT = 8;

export class Column {
  lowest: Layer | undefined = undefined;
  flags = 0;
  /** The last search that visited it. */
  stamp = 0;

  constructor(
    readonly tile: WorkingTile<Column>,
    readonly x: number,
    readonly z: number,
  ) {}

  get isDriven(): boolean {
    return (this.flags & DRIVEN) !== 0;
  }

  /** The lowest layer that reaches above a height. */
  layerFrom(height: number): Layer | undefined {
    let layer = this.lowest;
    while (layer && layer.top <= height) layer = layer.above;
    return layer;
  }

  /** The highest layer that lies wholly under a height. */
  layerUnder(height: number): Layer | undefined {
    let under: Layer | undefined;
    for (let layer = this.lowest; layer && layer.top <= height; layer = layer.above) under = layer;
    return under;
  }

  private link(lower: Layer | undefined, upper: Layer | undefined): void {
    if (lower) lower.above = upper;
    else this.lowest = upper;
    if (upper) upper.below = lower;
  }

  insert(layer: Layer, under = this.layerUnder(layer.bottom)): Layer {
    this.link(layer, under ? under.above : this.lowest);
    this.link(under, layer);
    return layer;
  }

  /** A layer that has been removed has no thickness. */
  remove(layer: Layer): void {
    this.link(layer.below, layer.above);
    layer.top = layer.bottom;
  }

  /** Its layers, lowest first. */
  liquids(): Layer[] {
    const found = [];
    for (let layer = this.lowest; layer; layer = layer.above) found.push(layer);
    return found;
  }
}
