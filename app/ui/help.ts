import { resource } from '../../src/ecs/index.js';
import type { Binding } from '../../systems/input/bindings.js';
import { Devices, type DeviceKind } from '../../systems/input/devices.js';
import { Views } from '../../systems/input/gather-views.js';
import { controlNames } from '../../systems/input/key-names.js';
import { preferencesOf } from '../../systems/input/preferences.js';
import { chosenTool, TOOL_KEYS_LABEL } from '../../systems/input/toolbox.js';
import type { Panel, Tool } from '../../systems/input/view-plugin.js';
import { element } from '../../systems/render/element.js';

/** One line a label. */
export function helpLines(bindings: readonly Binding[], device?: DeviceKind): { label: string; keys: string[] }[] {
  return [...new Set(bindings.map(({ label }) => label))].map((label) => ({
    label,
    keys: controlNames(
      bindings.filter((binding) => binding.label === label),
      device,
    ),
  }));
}

/** What the mouse, or the trigger, does with this tool in hand. */
function toolLines(tool: Tool | undefined, device: DeviceKind) {
  if (!tool) return [];
  const { label, settings = [] } = tool;
  if (device === 'gamepad') return tool.press ? [{ label, keys: ['RT'] }] : [];
  if (!tool.press) return [{ label: 'Click to steer, Esc to let go', keys: ['Mouse'] }];
  const wheeled = settings.filter((setting) => 'wheel' in setting && setting.wheel);
  return [
    { label, keys: ['Click', 'Drag'] },
    ...wheeled.map(({ label }) => ({ label, keys: ['Wheel'] })),
    { label: 'Steer', keys: ['Right drag'] },
  ];
}

function fillHelp(list: HTMLElement, tool: Tool | undefined, bindings: readonly Binding[], device: DeviceKind): void {
  // Chords are second names for keys already listed, a tool in hand takes the mouse buttons,
  // and the toolbar shows the tools' own keys.
  const isListed = (code: string) => !code.includes('+') && !(tool?.press && code.startsWith('Mouse'));
  const listed = bindings
    .filter(({ label, pad }) => pad || label !== TOOL_KEYS_LABEL)
    .map((binding) => ({ ...binding, codes: binding.codes.filter(isListed) }));
  list.replaceChildren(
    ...[...toolLines(tool, device), ...helpLines(listed, device)].flatMap(({ label, keys }) => [
      element('dt', 'keys', ...keys.map((key) => element('kbd', 'key', key))),
      element('dd', 'action', label),
    ]),
  );
}

/** Lists the controls, as they are with the chosen tool, the player's keys and the device in use. */
export const helpPanel: Panel = {
  name: 'help',
  dock: 'left',
  toggle: { codes: ['KeyH'], label: 'Hide this help' },
  create({ world }) {
    // It scrolls in a short window, so the keyboard must be able to reach it.
    const node = Object.assign(element('dl', 'help'), { tabIndex: 0 });
    let described: unknown[] = [];

    function show(): void {
      const tool = chosenTool(world);
      const device = resource(world, Devices).latest;
      const subject = [tool, device, preferencesOf(world).keys];
      if (subject.every((part, n) => part === described[n])) return;
      described = subject;
      fillHelp(node, tool, resource(world, Views).keys, device);
    }

    return { node, show };
  },
};
