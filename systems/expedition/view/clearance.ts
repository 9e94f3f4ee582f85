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
const REACH = { side: 3, up: 1.3, down: 3 };
/** Shares of the way out from the middle. Any nearer, and the marker would lie on the submarine. */
const [STEP, NEAREST] = [0.02, 0.24];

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

/** The first place on the way to the middle that is in no box, or else `place` itself. */
export function clearOf(boxes: readonly Box[], place: Place): Place {
  for (let share = 1; share >= NEAREST; share -= STEP) {
    const [x, y] = [place.x * share, place.y * share];
    if (!boxes.some(({ left, right, bottom, top }) => x > left && x < right && y > bottom && y < top)) return { x, y };
  }
  return place;
}
