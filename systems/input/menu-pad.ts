import { isPressed, standardPads, stickOf, type Pad } from './gamepad.js';

type Direction = 'Up' | 'Down' | 'Left' | 'Right';
export type MenuPress = Direction | 'A' | 'B';

/** What an open menu keeps from the game. */
export const MENU_BUTTONS: readonly MenuPress[] = ['Up', 'Down', 'Left', 'Right', 'A', 'B'];

/** The share of its travel at which the left stick counts as the d-pad. */
const PUSHED = 0.5;
/** Seconds before a held direction repeats, and between repeats. */
const REPEAT_DELAY = 0.4;
const REPEAT_GAP = 0.12;

function pushOf(pads: readonly Pad[]): Direction | undefined {
  const { right = 0, up = 0 } = stickOf(pads, 'move') ?? {};
  if (Math.hypot(right, up) < PUSHED) return undefined;
  if (Math.abs(up) > Math.abs(right)) return up > 0 ? 'Up' : 'Down';
  return right > 0 ? 'Right' : 'Left';
}

/**
 * Gives a function to call once a frame while one menu is open, which lists that frame's presses.
 * What is down as the menu opens was meant for something else, and counts only once it has been let go.
 */
export function createMenuReader() {
  /** Seconds until each held press repeats. */
  const waits = new Map<MenuPress, number>(MENU_BUTTONS.map((press) => [press, Infinity]));

  return function read(connected: readonly (Pad | null)[], seconds: number): MenuPress[] {
    const pads = standardPads(connected);
    const push = pushOf(pads);
    const presses: MenuPress[] = [];
    for (const press of MENU_BUTTONS) {
      const wait = waits.get(press);
      if (press !== push && !isPressed(pads, press)) waits.delete(press);
      else if (wait !== undefined && wait > seconds) waits.set(press, wait - seconds);
      else {
        presses.push(press);
        waits.set(press, press === 'A' || press === 'B' ? Infinity : wait === undefined ? REPEAT_DELAY : REPEAT_GAP);
      }
    }
    return presses;
  };
}
