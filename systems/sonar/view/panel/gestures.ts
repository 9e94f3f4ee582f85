// Working the full map by pointer, key and gamepad.
import type { TargetedMouseEvent, TargetedPointerEvent, TargetedWheelEvent } from 'preact';
import { clamp, type Vec3 } from '../../../../src/math/vector.js';
import type { Sticks } from '../../../input/devices.js';
import type { MenuPress } from '../../../input/menu-pad.js';
import { DEPTH_STEP, ZOOM_STEP, type MapNavigator, type Point } from './navigator.js';

/** Shares of the span: for a press of a key, and for a second of a stick held hard over. */
const PAN_STEP = 1 / 16;
const PAN_SPEED = 0.5;
/** The factor for a second of a stick held hard over. */
const ZOOM_SPEED = 3;

/** Handlers for the map's canvas. They remember the fingers that are down. */
export function pointerHandlers(map: MapNavigator, mark: (position: Vec3) => void) {
  const fingers = new Map<number, Point>();
  function pointOf({ offsetX, offsetY, currentTarget }: TargetedMouseEvent<HTMLElement>): Point {
    const scale = map.viewport.width / currentTarget.clientWidth;
    return [offsetX * scale, offsetY * scale];
  }
  return {
    onPointerDown(event: TargetedPointerEvent<HTMLElement>): void {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, pointOf(event));
    },
    onPointerMove(event: TargetedPointerEvent<HTMLElement>): void {
      if (!fingers.has(event.pointerId)) return;
      const before = [...fingers.values()];
      map.drag(before, [...fingers.set(event.pointerId, pointOf(event)).values()]);
    },
    onLostPointerCapture: ({ pointerId }: PointerEvent) => fingers.delete(pointerId),
    onDblClick: (event: TargetedMouseEvent<HTMLElement>) => mark(map.placeAt(pointOf(event))),
    onWheel(event: TargetedWheelEvent<HTMLElement>): void {
      event.preventDefault();
      const notches = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / 100 : event.deltaY;
      map.carry(pointOf(event), pointOf(event), ZOOM_STEP ** clamp(notches, -1, 1));
    },
  };
}

type Action = (map: MapNavigator) => void;

const shallower: Action = (map) => map.rise(DEPTH_STEP);
const deeper: Action = (map) => map.rise(-DEPTH_STEP);

const KEYS: [codes: string[], action: Action][] = [
  [['ArrowLeft', 'KeyA'], (map) => map.pan(-PAN_STEP, 0)],
  [['ArrowRight', 'KeyD'], (map) => map.pan(PAN_STEP, 0)],
  [['ArrowUp', 'KeyW'], (map) => map.pan(0, PAN_STEP)],
  [['ArrowDown', 'KeyS'], (map) => map.pan(0, -PAN_STEP)],
  [['Equal', 'NumpadAdd'], (map) => map.zoom(1 / ZOOM_STEP)],
  [['Minus', 'NumpadSubtract'], (map) => map.zoom(ZOOM_STEP)],
  [['KeyE', 'PageUp'], shallower],
  [['KeyQ', 'PageDown'], deeper],
  [['Home'], (map) => (map.isFollowing = true)],
  [['KeyC'], (map) => map.switchView()],
];

/** By `KeyboardEvent.code`. */
export const keyAction = (code: string): Action | undefined => KEYS.find(([codes]) => codes.includes(code))?.[1];

/** Left and Right are left to reach the buttons. */
export const PAD_ACTIONS: Partial<Record<MenuPress, Action>> = { Up: shallower, Down: deeper };

export function followSticks(map: MapNavigator, { move, look }: Sticks, seconds: number): void {
  if (move) map.pan(move.right * PAN_SPEED * seconds, move.up * PAN_SPEED * seconds);
  if (look) map.zoom(ZOOM_SPEED ** (-look.up * seconds));
}
