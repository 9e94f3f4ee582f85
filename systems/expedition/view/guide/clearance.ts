// Keeps a mark at the picture's edge off the panels. Places run from -1 to 1, rightward and upward.

export interface Place {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** Ems that the gold marker and its label reach from their place. */
const REACH = { side: 4, up: 1.3, down: 3 };
/** Any nearer the middle, and the marker would lie on the submarine. */
const NEAREST = 0.3;
/** Any further up or down, and its label would leave the picture. */
const FURTHEST = 0.8;

/** Where in `picture` the marker would touch a panel or a touch control. This makes the browser lay out the page. */
export function measurePanels(picture: HTMLElement): Box[] {
  const frame = picture.getBoundingClientRect();
  const em = parseFloat(getComputedStyle(picture).fontSize);
  const across = (pixels: number) => (2 * (pixels - frame.left)) / frame.width - 1;
  const up = (pixels: number) => 1 - (2 * (pixels - frame.top)) / frame.height;
  return [...picture.closest('.hadal-game')!.querySelectorAll('.hadal-panel, .hadal-notice, .hadal-touch > *')]
    .map((panel) => panel.getBoundingClientRect())
    .filter(({ width }) => width > 0)
    .map(({ left, right, top, bottom }) => ({
      left: across(left - REACH.side * em),
      right: across(right + REACH.side * em),
      top: up(top - REACH.down * em),
      bottom: up(bottom + REACH.up * em),
    }));
}

/** The nearest place straight across, up or down that is in no box, or else `place` itself. */
export function clearOf(boxes: readonly Box[], place: Place): Place {
  const isFree = ({ x, y }: Place) =>
    !boxes.some(({ left, right, bottom, top }) => x > left && x < right && y > bottom && y < top);
  if (isFree(place)) return place;
  const { x, y } = place;
  const distanceTo = (other: Place) => Math.hypot(other.x - x, other.y - y);
  const isOnItsSide = (other: Place) => (other.x * x + other.y * y) / Math.hypot(x, y) > NEAREST;
  const [nearest = place] = boxes
    .flatMap(({ left, right, bottom, top }) => [
      { x: left, y },
      { x: right, y },
      { x, y: bottom },
      { x, y: top },
    ])
    .filter((other) => Math.abs(other.x) < 1 && Math.abs(other.y) < FURTHEST && isOnItsSide(other) && isFree(other))
    .sort((a, b) => distanceTo(a) - distanceTo(b));
  return nearest;
}
