// Which faces of a liquid are drawn. Air shows only against the sea, so that a dry place has no lid. What joins the sea
// shows against everything else, so that no wall stands in a breach.
import { cellOf, heightOf, SIDE_X, SIDE_Z } from '../column.js';
import { UNITS, type LiquidKind } from '../kinds.js';
import { columnKey, isShaping, LAYER_LENGTH, type RockSampler, type TileSnapshot } from './snapshot.js';
import type { Span } from './spans.js';

/** `inside` is rock, or more of the same liquid. `other` is the sky, or another liquid. */
type Neighbour = 'sea' | 'inside' | 'other';

export interface Borders {
  /** Whether any of these spans has a face to draw. */
  showsAny(spans: readonly Span[]): boolean;
  /** The face at a span's top (1) or bottom (-1). */
  showsEnd(span: Span, way: number): boolean;
  /** Its face toward the sample at x, y, z. */
  showsSide(span: Span, x: number, y: number, z: number): boolean;
}

const ALL_SHOWN: Borders = { showsAny: () => true, showsEnd: () => true, showsSide: () => true };

export function findBorders(
  { layers, waterline }: TileSnapshot,
  index: number,
  { joins }: LiquidKind,
  rock: RockSampler,
): Borders {
  if (!joins) return ALL_SHOWN;
  const lowest = new Map<number, number>();
  for (let at = layers.length - LAYER_LENGTH; at >= 0; at -= LAYER_LENGTH)
    lowest.set(columnKey(layers[at], layers[at + 1]), at);

  /** Where in `layers` the layer at a height is. */
  function layerAt(x: number, z: number, height: number): number | undefined {
    let at = lowest.get(columnKey(x, z)) ?? layers.length;
    for (; layers[at] === x && layers[at + 1] === z && layers[at + 3] <= height; at += LAYER_LENGTH)
      if (height < layers[at + 4]) return at;
    return undefined;
  }

  function neighbourAt(x: number, z: number, height: number): Neighbour {
    const at = layerAt(x, z, height);
    if (at !== undefined) return layers[at + 2] === index ? 'inside' : 'other';
    if (rock(x, cellOf(height), z) >= 0) return 'inside';
    return height < waterline ? 'sea' : 'other';
  }

  const beyondEnd = ({ x, z, bottom, top }: Span, way: number) => neighbourAt(x, z, way > 0 ? top : bottom - 1);

  function touchesSea(span: Span): boolean {
    if (beyondEnd(span, 1) === 'sea' || beyondEnd(span, -1) === 'sea') return true;
    return SIDE_X.some((dx, side) => {
      const [x, z] = [span.x + dx, span.z + SIDE_Z[side]];
      for (let height = span.bottom; height < span.top && isShaping(x) && isShaping(z);) {
        if (neighbourAt(x, z, height) === 'sea') return true;
        const at = layerAt(x, z, height);
        height = at === undefined ? (cellOf(height) + 1) * UNITS : layers[at + 4];
      }
      return false;
    });
  }

  function shows(span: Span, neighbour: Neighbour): boolean {
    if (joins === 'sea') return neighbour !== 'sea';
    // The buried faces of a dry place would show through rock that is drawn coarsely.
    if (neighbour === 'inside') return beyondEnd(span, 1) !== 'other' && beyondEnd(span, -1) !== 'other';
    return neighbour === 'sea';
  }

  return {
    showsAny: (spans) => joins === 'sea' || spans.some(touchesSea),
    showsEnd: (span, way) => shows(span, beyondEnd(span, way)),
    showsSide(span, x, y, z) {
      const isBeside = Math.abs(x - span.x) + Math.abs(z - span.z) === 1;
      const height = Math.max(span.bottom, Math.min(span.top - 1, heightOf(y)));
      return shows(span, isBeside ? neighbourAt(x, z, height) : 'inside');
    },
  };
}
