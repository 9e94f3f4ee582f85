// Panning, zooming and choosing depth on the full map, by pointer and by key.
import { clamp } from '../../../../src/math/vector.js';
import { toMetres, type Viewport } from '../viewport.js';

export interface MapControls {
  viewport(): Viewport;
  /** Metres. */
  move(x: number, y: number, z: number): void;
  /** Multiplies the span. */
  zoom(factor: number): void;
  mark(x: number, z: number): void;
  follow(): void;
  switchView(): void;
}

export const ZOOM_STEP = 1.4;
/** Metres. */
export const DEPTH_STEP = 2;
/** Of the span, for a press of a key. */
const PAN_STEP = 1 / 16;

export function listenToPointer(canvas: HTMLElement, controls: MapControls): void {
  const under = ({ offsetX, offsetY }: MouseEvent) => toMetres(controls.viewport(), offsetX, offsetY);
  const bringUnder = (event: MouseEvent, [x, z]: [number, number]) => {
    const [nowX, nowZ] = under(event);
    controls.move(x - nowX, 0, z - nowZ);
  };
  let grabbed: [number, number] | undefined;

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    grabbed = under(event);
  });
  canvas.addEventListener('pointermove', (event) => grabbed && event.isPrimary && bringUnder(event, grabbed));
  canvas.addEventListener('lostpointercapture', () => (grabbed = undefined));
  canvas.addEventListener('dblclick', (event) => controls.mark(...under(event)));
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const notches = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / 100 : event.deltaY;
    const point = under(event);
    controls.zoom(ZOOM_STEP ** clamp(notches, -1, 1));
    bringUnder(event, point);
  });
}

/** By `KeyboardEvent.code`. */
export function keyActions(controls: MapControls): Map<string, () => void> {
  const pan = (x: number, z: number) => () => {
    const step = controls.viewport().span * PAN_STEP;
    controls.move(x * step, 0, z * step);
  };
  const actions: [string[], () => void][] = [
    [['ArrowLeft', 'KeyA'], pan(-1, 0)],
    [['ArrowRight', 'KeyD'], pan(1, 0)],
    [['ArrowUp', 'KeyW'], pan(0, -1)],
    [['ArrowDown', 'KeyS'], pan(0, 1)],
    [['Equal', 'NumpadAdd'], () => controls.zoom(1 / ZOOM_STEP)],
    [['Minus', 'NumpadSubtract'], () => controls.zoom(ZOOM_STEP)],
    [['KeyE', 'PageUp'], () => controls.move(0, DEPTH_STEP, 0)],
    [['KeyQ', 'PageDown'], () => controls.move(0, -DEPTH_STEP, 0)],
    [['Home'], () => controls.follow()],
    [['KeyC'], () => controls.switchView()],
  ];
  return new Map(actions.flatMap(([codes, action]) => codes.map((code) => [code, action])));
}
