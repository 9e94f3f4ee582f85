// Turns one kind's layers, which lie in whole cells, into the stretches of each column that are drawn.
import { clamp } from '../../math/vector.js';
import { cellOf, metresOf } from '../column.js';
import { UNITS, type LiquidKind } from '../kinds.js';
import { CHILL_STAGES, columnKey, isShaping, POOL_SEARCH, LAYER_LENGTH, type RockSampler } from './snapshot.js';

/** Metres. Falling layers nearer together than this are one stream. */
const STREAM_GAP = 2.5;
/** A rising layer of gas thinner than this, in metres, breaks into bubbles. */
const LARGEST_BUBBLE = 24;
/** Metres: a film any thinner would flicker against the rock. */
const THINNEST_FILM = 0.1;
/** Units by which the columns of a level pool may differ. */
const LEVEL_TOLERANCE = 3;
/** Flowing liquid moves in parcels. A face is drawn as the mean of those within so many columns and units of it. */
const RIPPLES = { columns: 2, units: 128 };

interface Layer {
  x: number;
  z: number;
  bottom: number;
  top: number;
  isMoving: boolean;
  chill: number;
  /** Units of liquid, which in a stream is less than its length. */
  amount: number;
}

export interface Span {
  readonly x: number;
  readonly z: number;
  /** Those of its layer, in units. */
  readonly bottom: number;
  readonly top: number;
  /** The lowest and highest samples inside it. */
  readonly first: number;
  readonly last: number;
  /** Heights of its free faces in metres; infinite where it ends in rock. */
  readonly low: number;
  readonly high: number;
  /** A cap on its samples: 1 fills the cell, and less draws a narrower stream. */
  readonly width: number;
  /** As in `LiquidMesh.traits`. */
  readonly traits: readonly [chill: number, motion: number, depth: number];
}

export interface Bubble {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** Cubic metres. */
  readonly volume: number;
}

function readColumns(layers: Float64Array, index: number, { surface }: LiquidKind) {
  const columns = new Map<number, Layer[]>();
  const bubbles: Bubble[] = [];
  for (let at = 0; at < layers.length; at += LAYER_LENGTH) {
    if (layers[at + 2] !== index) continue;
    const [x, z, , bottom, top, moving, chill] = layers.subarray(at, at + LAYER_LENGTH);
    const amount = top - bottom;
    if (moving && surface === 'mirror' && amount < LARGEST_BUBBLE * UNITS) {
      const count = Math.ceil((1.5 * amount) / UNITS);
      for (let n = 0.5; n < count; n++)
        bubbles.push({ x, y: metresOf(bottom + (amount * n) / count), z, volume: amount / UNITS / count });
      continue;
    }
    const stack = columns.get(columnKey(x, z)) ?? [];
    columns.set(columnKey(x, z), stack);
    const under = stack.at(-1);
    if (moving && under?.isMoving && bottom - under.top < STREAM_GAP * UNITS) {
      under.top = top;
      under.amount += amount;
    } else stack.push({ x, z, bottom, top, isMoving: moving === 1, chill: chill / CHILL_STAGES, amount });
  }
  return { columns, bubbles };
}

/** Whether one of a layer's faces is level with that of a deeper layer nearby. */
function isEdgeOfPool(columns: Map<number, Layer[]>, layer: Layer, face: 'top' | 'bottom'): boolean {
  const isPool = (other: Layer) =>
    other.amount > layer.amount + UNITS / 2 && Math.abs(other[face] - layer[face]) <= LEVEL_TOLERANCE;
  for (let z = layer.z - POOL_SEARCH; z <= layer.z + POOL_SEARCH; z++) {
    for (let x = layer.x - POOL_SEARCH; x <= layer.x + POOL_SEARCH; x++) {
      if (columns.get(columnKey(x, z))?.some(isPool)) return true;
    }
  }
  return false;
}

/** Metres: a layer's thickness blended with those beside it, which rounds the edge and the steps of a creeping film. */
function blendedThickness(columns: Map<number, Layer[]>, layer: Layer): number {
  const isBeside = (other: Layer) => !other.isMoving && Math.abs(other.bottom - layer.bottom) <= 2 * UNITS;
  let units = 3 * layer.amount;
  for (let n = 0; n < 9; n++) {
    const other = columns.get(columnKey(layer.x + (n % 3) - 1, layer.z + Math.floor(n / 3) - 1))?.find(isBeside);
    units += Math.min(other?.amount ?? 0, 2 * layer.amount);
  }
  return units / 12 / UNITS;
}

/** Units. It keeps some of the layer's thickness, so that no hole opens. */
function smoothedFace(columns: Map<number, Layer[]>, layer: Layer, face: 'top' | 'bottom'): number {
  let [sum, count] = [0, 0];
  for (let z = layer.z - RIPPLES.columns; z <= layer.z + RIPPLES.columns; z++) {
    for (let x = layer.x - RIPPLES.columns; x <= layer.x + RIPPLES.columns; x++) {
      for (const other of columns.get(columnKey(x, z)) ?? []) {
        if (other.isMoving || Math.abs(other[face] - layer[face]) > RIPPLES.units) continue;
        sum += other[face];
        count++;
      }
    }
  }
  const most = 0.75 * layer.amount;
  return layer[face] + clamp(sum / count - layer[face], -most, most);
}

function streamSpan({ x, z, bottom, top, amount, chill }: Layer): Span {
  // Lengthened at both ends, so that it reaches its lip and what it lands on.
  const [low, high] = [metresOf(bottom) - 0.6, metresOf(top) + 0.6];
  const width = clamp(Math.sqrt(amount / UNITS / (high - low)), 0.3, 1);
  return {
    x,
    z,
    bottom,
    top,
    first: Math.ceil(low),
    last: Math.floor(high),
    low,
    high,
    width,
    traits: [chill, 1, width],
  };
}

function restingSpan(columns: Map<number, Layer[]>, layer: Layer, kind: LiquidKind, rock: RockSampler): Span {
  const { x, z, bottom, top } = layer;
  const [floor, roof] = [cellOf(bottom - 1), cellOf(top)];
  const [isOnRock, isUnderRock] = [rock(x, floor, z) >= 0, rock(x, roof, z) >= 0];
  const thickness = (top - bottom) / UNITS;
  let low = metresOf(isUnderRock && !isOnRock ? smoothedFace(columns, layer, 'bottom') : bottom);
  let high = metresOf(isOnRock && !isUnderRock ? smoothedFace(columns, layer, 'top') : top);

  /** Where the rock is drawn, between a sample of it and the next one up or down. */
  const rockFace = (y: number, way: number) =>
    y + way * (rock(x, y, z) / Math.max(1, rock(x, y, z) - rock(x, y + way, z)));
  if (isOnRock) low = rockFace(floor, 1);
  if (isUnderRock) high = rockFace(roof, -1);

  // A film follows the drawn rock, which would otherwise hide half of it. A pool keeps its true level.
  const drape = clamp(2 - thickness / (1.5 * kind.film), 0, 1);
  if (drape > 0 && isOnRock !== isUnderRock && !isEdgeOfPool(columns, layer, isOnRock ? 'top' : 'bottom')) {
    const film = Math.max(blendedThickness(columns, layer), THINNEST_FILM);
    if (isOnRock) high += drape * (low + film - high);
    else low += drape * (high - film - low);
  }

  const traits = [layer.chill, 0, Math.max(0, high - low)] as const;
  let [first, last] = [isOnRock ? floor : Math.ceil(low), isUnderRock ? roof : Math.floor(high)];
  if (isOnRock) low = -Infinity;
  if (isUnderRock) high = Infinity;
  // A sheet on another fluid may lie between two samples. It takes the one behind the face that is seen.
  if (first > last && kind.surface === 'mirror') [last, high] = [first, Infinity];
  if (first > last) [first, low] = [last, -Infinity];
  return { x, z, bottom, top, first, last, low, high, width: 1, traits };
}

export function findSpans(layers: Float64Array, index: number, kind: LiquidKind, rock: RockSampler) {
  const { columns, bubbles } = readColumns(layers, index, kind);
  const spans = [...columns.values()]
    .flat()
    .filter(({ x, z }) => isShaping(x) && isShaping(z))
    .map((layer) => (layer.isMoving ? streamSpan(layer) : restingSpan(columns, layer, kind, rock)));
  return { spans, bubbles };
}
