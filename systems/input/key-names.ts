// The one place where controls get the names that a player reads.
import { resource, type World } from '../../src/ecs/index.js';
import { GEAR_BUTTON, type Binding } from './bindings.js';
import { Devices, type DeviceKind } from './devices.js';
import { Views } from './gather-views.js';
import { actionFor } from './toolbox.js';
import type { Tool } from './view-plugin.js';

const KEY_NAMES = new Map(
  Object.entries({
    ...{ ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→', Mouse0: 'Click', Mouse2: 'Right click' },
    ...{ BracketLeft: '[', BracketRight: ']', Comma: ',', Period: '.', Slash: '/', Backslash: '\\' },
    ...{ Semicolon: ';', Quote: "'", Backquote: '`', Minus: '-', Equal: '=' },
  }),
);

/** What is printed on the key at that place on a US keyboard. */
export const keyName = (code: string): string =>
  KEY_NAMES.get(code) ?? code.replace(/(^|\+)(Key|Digit)/, '$1').replace(/([a-z])([A-Z\d])/, '$1 $2');

export const TOUCH_STICKS = { move: 'Drive', look: 'Aim' };
const PAD_STICKS = { move: 'Left stick', look: 'Right stick' };

function stickName({ hold }: Binding, names: typeof PAD_STICKS): string | undefined {
  if (hold?.throttle || hold?.yaw) return names.move;
  return hold?.pitch ? names.look : undefined;
}

/** What works these bindings on a device. First choices of key come before second choices: A D ← →. */
export function controlNames(bindings: readonly Binding[], device: DeviceKind = 'keyboard'): string[] {
  const keys = bindings
    .flatMap(({ codes }) => codes.map((code, choice) => ({ code, choice })))
    .sort((a, b) => a.choice - b.choice)
    .map(({ code }) => keyName(code));
  if (device === 'keyboard') return keys;
  const names = bindings.flatMap((binding) =>
    device === 'gamepad'
      ? (binding.pad ?? stickName(binding, PAD_STICKS) ?? [])
      : (binding.touch ?? stickName(binding, TOUCH_STICKS) ?? 'More'),
  );
  return names.length > 0 ? [...new Set(names)] : keys;
}

const bindingsFor = (world: World, action: string): Binding[] =>
  resource(world, Views).keys.filter(({ name, label }) => name === action || label === action);

/** The keys that choose a tool, or use gear. */
export const toolKeyNames = (world: World, tool: Tool): string[] =>
  controlNames(bindingsFor(world, actionFor(world, tool)));

/**
 * What to press for the bindings with this `name` or `label`, or for the gear with this `name`: as the player has bound
 * them, on the device in use.
 */
export function controlsFor(world: World, action: string): string[] {
  const device = resource(world, Devices).latest;
  const gear = resource(world, Views).tools.find((tool) => tool.use && tool.name === action);
  if (!gear) return controlNames(bindingsFor(world, action), device);
  return device === 'keyboard' ? toolKeyNames(world, gear) : [device === 'touch' ? gear.label : GEAR_BUTTON];
}
