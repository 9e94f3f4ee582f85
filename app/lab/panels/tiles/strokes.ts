import { isOnMap, type Point } from './drawing.js';
import { look, paint, work } from './state.js';

const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

interface Surface {
  /** The point of the map under the pointer, if there is one. */
  pointAt(event: PointerEvent, isFirst: boolean): Point | undefined;
  onStroke?(isUnderWay: boolean): void;
}

/**
 * Dragging paints, and with the right button erases. The middle button and the Move tool are left to the view.
 * Gives whether a stroke is under way.
 */
export function paintByPointer(canvas: HTMLCanvasElement, surface: Surface): () => boolean {
  let stroke: { pointerId: number; last: Point; isErasing: boolean } | undefined;

  function start(event: PointerEvent): void {
    if (stroke || event.button === MIDDLE_BUTTON || look.value.tool === 'move') return;
    const point = surface.pointAt(event, true);
    if (!point || !isOnMap(work.value.map, point)) return;
    stroke = { pointerId: event.pointerId, last: point, isErasing: event.button === RIGHT_BUTTON };
    surface.onStroke?.(true);
    canvas.setPointerCapture(event.pointerId);
    paint(point, point, stroke.isErasing);
  }
  // Before a camera hears of it.
  canvas.addEventListener('pointerdown', start, { capture: true });
  canvas.addEventListener('pointermove', (event) => {
    if (stroke?.pointerId !== event.pointerId) return;
    const point = surface.pointAt(event, false) ?? stroke.last;
    paint(stroke.last, point, stroke.isErasing);
    stroke.last = point;
  });
  canvas.addEventListener('lostpointercapture', ({ pointerId }) => {
    if (stroke?.pointerId !== pointerId) return;
    stroke = undefined;
    work.endGesture();
    surface.onStroke?.(false);
  });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  return () => stroke !== undefined;
}
