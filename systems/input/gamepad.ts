import { CHOSEN_GEAR, GEAR_BUTTON } from './bindings.js';
import type { DeviceState, Stick, Sticks } from './devices.js';
import { PAD_BUTTONS, padCode, type PadButton } from './pad-buttons.js';

/** The share of a stick's travel that is ignored. Worn sticks rest up to about 0.15 off centre. */
const DEAD_ZONE = 0.18;

/** Takes out a round dead zone and stretches the rest, so that the output rises from 0 with no jump. */
export function withoutDeadZone(right: number, up: number): Stick {
  const travel = Math.hypot(right, up);
  if (!(travel > DEAD_ZONE)) return { right: 0, up: 0 };
  const gain = (Math.min(travel, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / travel;
  return { right: right * gain, up: up * gain };
}

export type Pad = Pick<Gamepad, 'mapping' | 'axes'> & { buttons: readonly { pressed: boolean }[] };

export const standardPads = (connected: readonly (Pad | null)[]): Pad[] =>
  connected.filter((pad): pad is Pad => pad?.mapping === 'standard');

export function stickOf(pads: readonly Pad[], stick: keyof Sticks): Stick | undefined {
  const axis = stick === 'move' ? 0 : 2;
  return pads.map(({ axes }) => withoutDeadZone(axes[axis], -axes[axis + 1])).find(({ right, up }) => right || up);
}

export const isPressed = (pads: readonly Pad[], button: PadButton): boolean =>
  pads.some(({ buttons }) => buttons[PAD_BUTTONS.indexOf(button)]?.pressed);

/**
 * Call once a frame with every connected pad. They act as one, and one that is unplugged lets go.
 * A menu that has `taken` any buttons has the sticks too. Those buttons reach the game only when pressed anew after it.
 */
export function readGamepads(
  state: DeviceState,
  connected: readonly (Pad | null)[],
  taken: readonly PadButton[] = [],
): void {
  const pads = standardPads(connected);
  const [move, look] = [stickOf(pads, 'move'), stickOf(pads, 'look')];
  state.padSticks = taken.length > 0 ? {} : { move, look };
  if (move || look) state.latest = 'gamepad';

  PAD_BUTTONS.forEach((button) => {
    const isDown = isPressed(pads, button);
    if (isDown === state.padButtons.has(button)) return;
    if (isDown) {
      state.padButtons.add(button);
      state.latest = 'gamepad';
    } else {
      state.padButtons.delete(button);
    }
    if (isDown && taken.includes(button)) return;
    const worksTool = button === 'RT' && state.isPointing;
    if (worksTool) state.isToolHeld = state.wasToolPressed = isDown;
    const worksGear = button === GEAR_BUTTON && state.isGearChosen;
    if (!isDown) state.held.delete(padCode(button));
    if (!isDown && button === GEAR_BUTTON) state.held.delete(CHOSEN_GEAR);
    if (!isDown || worksTool) return;
    const code = worksGear ? CHOSEN_GEAR : padCode(button);
    state.held.add(code);
    state.presses.push(code);
  });
  // A pad has no pointer, so its tools work at the middle of the picture.
  if (state.latest === 'gamepad' && state.isPointing) state.pointer = { right: 0, up: 0 };
}

export function connectedPads(): (Gamepad | null)[] {
  try {
    return document.hasFocus() ? navigator.getGamepads() : [];
  } catch {
    // Insecure pages lack the function, and a host page's permissions policy can forbid it.
    return [];
  }
}
