import { button as plainButton } from '../../../render/element.js';

/** `label` is its tooltip, and its name for a screen reader. */
export const button = (text: string, label: string, press: () => void): HTMLButtonElement =>
  Object.assign(plainButton('map-button', text, press), { title: label, ariaLabel: label });
