/** In the order of the standard mapping's `Gamepad.buttons`, named as on an Xbox pad. */
// prettier-ignore
export const PAD_BUTTONS = [
  'A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'Back', 'Start', 'L3', 'R3', 'Up', 'Down', 'Left', 'Right',
] as const;
export type PadButton = (typeof PAD_BUTTONS)[number];

export const padCode = (button: PadButton): string => `Pad${button}`;
