import type { TargetedPointerEvent } from 'preact';
import { useRef } from 'preact/hooks';

export type Touch = TargetedPointerEvent<HTMLElement>;

/** Handlers that call `move` for one finger from when it lands, wherever it goes, and `end` when it lifts. */
export function useFinger(move: (event: Touch) => void, end: () => void) {
  const finger = useRef<number | undefined>(undefined);
  function lift({ pointerId }: Touch): void {
    if (pointerId !== finger.current) return;
    finger.current = undefined;
    end();
  }
  // Taking the focus would let go of whatever the other thumb holds.
  const keepFocus = (event: Event) => event.preventDefault();
  return {
    onPointerDown(event: Touch): void {
      keepFocus(event);
      if (finger.current !== undefined) return;
      event.currentTarget.setPointerCapture((finger.current = event.pointerId));
      move(event);
    },
    onPointerMove: (event: Touch) => event.pointerId === finger.current && move(event),
    ...{ onPointerUp: lift, onPointerCancel: lift, onLostPointerCapture: lift },
    ...{ onMouseDown: keepFocus, onContextMenu: keepFocus },
  };
}
