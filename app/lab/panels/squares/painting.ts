import { signal } from '@preact/signals';
import { clamp } from '../../../../src/math/vector.js';
import type { GridSize } from '../../../kernels.js';
import type { History } from '../../history.js';
import { MARGIN } from './drawing.js';

type Place = readonly [x: number, y: number];

const KEY_MOVES: Partial<Record<string, Place>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/**
 * Gives a canvas the handlers by which a pointer or the keyboard paints a grid of values from -1 to 1. A stroke that
 * starts on an empty sample adds, and one that starts on a solid sample removes. The radius is in cells.
 */
export function createPainter(
  work: History<{ values: Float32Array }>,
  [width, height]: GridSize,
  radius: () => number,
) {
  const brush = signal<Place>([width >> 1, height >> 1]);
  let sign = 1;

  function moveTo([x, y]: Place): void {
    brush.value = [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
  }

  /** Dabs half a cell apart, so that a quick stroke has no gaps. */
  function strokeTo(place: Place): void {
    const from = brush.value;
    moveTo(place);
    const to = brush.value;
    const dabs = Math.ceil(2 * Math.hypot(to[0] - from[0], to[1] - from[1])) || 1;
    const [values, reach] = [work.value.values.slice(), radius()];
    for (let dab = 1; dab <= dabs; dab++) {
      const [x, y] = [0, 1].map((axis) => from[axis] + ((to[axis] - from[axis]) * dab) / dabs);
      values.forEach((value, n) => {
        const depth = Math.min(1, reach - Math.hypot((n % width) - x, Math.floor(n / width) - y));
        values[n] = sign * Math.max(sign * value, depth);
      });
    }
    work.set({ values }, 'stroke');
  }

  function startStroke(): void {
    const [x, y] = brush.value.map(Math.round);
    sign = work.value.values[x + width * y] >= 0 ? -1 : 1;
    strokeTo(brush.value);
  }

  type OnCanvas = PointerEvent & { currentTarget: HTMLCanvasElement };
  const placeOf = ({ offsetX, offsetY, currentTarget }: OnCanvas): Place => [
    (offsetX / currentTarget.clientWidth) * (width - 1 + 2 * MARGIN) - MARGIN,
    (1 - offsetY / currentTarget.clientHeight) * (height - 1 + 2 * MARGIN) - MARGIN,
  ];

  const handlers = {
    onPointerDown(event: OnCanvas): void {
      if (event.button !== 0 || !event.isPrimary) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      moveTo(placeOf(event));
      startStroke();
    },
    onPointerMove(event: OnCanvas): void {
      if (event.isPrimary && event.currentTarget.hasPointerCapture(event.pointerId)) strokeTo(placeOf(event));
    },
    onLostPointerCapture: work.endGesture,
    onKeyDown(event: KeyboardEvent): void {
      const move = KEY_MOVES[event.key];
      if (!move && event.key !== ' ') return;
      event.preventDefault();
      const [x, y] = brush.value.map(Math.round);
      if (move) return moveTo([x + move[0], y + move[1]]);
      startStroke();
      work.endGesture();
    },
  };
  return { brush, handlers };
}
