import type { Page } from '@playwright/test';
import { PAD_BUTTONS, type PadButton } from '../../systems/input/pad-buttons.js';

declare global {
  const pad: { axes: number[]; buttons: { pressed: boolean }[] };
}

/** Call before the page loads. The game reads it only while its own loop runs. */
export async function mockGamepad(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    const pad = { id: 'mock', index: 1, mapping: 'standard', axes: [0, 0, 0, 0], buttons };
    Object.assign(window, { pad });
    navigator.getGamepads = () => [null, pad as unknown as Gamepad];
  });
}

/** Each button is down for one frame and up for one. */
export async function tap(page: Page, ...buttons: PadButton[]): Promise<void> {
  await page.evaluate(
    async (places) => {
      for (const place of places) {
        for (const pressed of [false, true]) {
          pad.buttons[place].pressed = pressed;
          await new Promise(requestAnimationFrame);
        }
        pad.buttons[place].pressed = false;
      }
      await new Promise(requestAnimationFrame);
    },
    buttons.map((button) => PAD_BUTTONS.indexOf(button)),
  );
}
