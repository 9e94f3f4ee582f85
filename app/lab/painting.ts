import { clamp } from '../../src/math/vector.js';
import type { GridSize } from '../kernels.js';
import { MARGIN } from './square-drawing.js';

const KEY_MOVES: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/**
 * Lets a pointer or the keyboard paint a grid of values from -1 to 1, in place. A stroke that starts on an empty sample
 * adds, and one that starts on a solid sample removes. Gives the brush, whose radius in cells may be changed.
 */
export function paintOn(
  canvas: HTMLCanvasElement,
  values: Float32Array,
  [width, height]: GridSize,
  onChange: () => void,
) {
  const brush = { x: width >> 1, y: height >> 1, radius: 1.5 };
  let sign = 1;

  function moveTo(x: number, y: number): void {
    brush.x = clamp(x, 0, width - 1);
    brush.y = clamp(y, 0, height - 1);
  }

  function dab(): void {
    values.forEach((value, n) => {
      const depth = Math.min(1, brush.radius - Math.hypot((n % width) - brush.x, Math.floor(n / width) - brush.y));
      values[n] = sign * Math.max(sign * value, depth);
    });
  }

  function startStroke(): void {
    sign = values[Math.round(brush.x) + width * Math.round(brush.y)] >= 0 ? -1 : 1;
    dab();
    onChange();
  }

  const placeOf = ({ offsetX, offsetY }: PointerEvent): [number, number] => [
    (offsetX / canvas.clientWidth) * (width - 1 + 2 * MARGIN) - MARGIN,
    (1 - offsetY / canvas.clientHeight) * (height - 1 + 2 * MARGIN) - MARGIN,
  ];

  canvas.tabIndex = 0;
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    moveTo(...placeOf(event));
    startStroke();
  };
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    const [x, y] = placeOf(event);
    // Dabs half a cell apart, so that a quick stroke has no gaps.
    for (let left = Math.ceil(2 * Math.hypot(x - brush.x, y - brush.y)); left > 0; left--) {
      moveTo(brush.x + (x - brush.x) / left, brush.y + (y - brush.y) / left);
      dab();
    }
    onChange();
  };
  canvas.onkeydown = (event) => {
    const move = KEY_MOVES[event.key];
    if (!move && event.key !== ' ') return;
    event.preventDefault();
    if (!move) return startStroke();
    moveTo(Math.round(brush.x) + move[0], Math.round(brush.y) + move[1]);
    onChange();
  };
  canvas.onfocus = canvas.onblur = onChange;
  return brush;
}
