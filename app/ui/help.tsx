import { resource } from '../../src/ecs/index.js';
import { GEAR_BUTTON, type Binding } from '../../systems/input/bindings.js';
import { Devices, type DeviceKind } from '../../systems/input/devices.js';
import { Views } from '../../systems/input/gather-views.js';
import { controlNames } from '../../systems/input/key-names.js';
import { preferencesOf } from '../../systems/input/preferences.js';
import { chosenTool, TOOL_KEYS_LABEL } from '../../systems/input/toolbox.js';
import type { Tool } from '../../systems/input/view-plugin.js';
import { Keys } from '../../systems/ui/controls.js';
import { usePolled } from '../../systems/ui/frames.js';
import { definePanel, useGame } from '../../systems/ui/game.js';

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
  if (device === 'gamepad' && tool.use) return [{ label, keys: [GEAR_BUTTON] }];
  if (device === 'gamepad') return tool.press ? [{ label, keys: ['RT'] }] : [];
  if (!tool.press) return [{ label: 'Click to steer, Esc to let go', keys: ['Mouse'] }];
  const wheeled = settings.filter((setting) => 'wheel' in setting && setting.wheel);
  return [
    { label, keys: ['Click', 'Drag'] },
    ...wheeled.map(({ label }) => ({ label, keys: ['Wheel'] })),
    { label: 'Steer', keys: ['Right drag'] },
  ];
}

function Help() {
  const { world } = useGame();
  const tool = chosenTool(world);
  const device = resource(world, Devices).latest;
  usePolled(() => [chosenTool(world)?.name, resource(world, Devices).latest, preferencesOf(world).keys]);
  // Chords are second names for keys already listed, a tool in hand takes the mouse buttons,
  // and the toolbar shows the tools' own keys.
  const isListed = (code: string) => !code.includes('+') && !(tool?.press && code.startsWith('Mouse'));
  const listed = resource(world, Views)
    .keys.filter(({ label, pad }) => pad || label !== TOOL_KEYS_LABEL)
    .filter(({ pad }) => !(device === 'gamepad' && tool?.use && pad === GEAR_BUTTON))
    .map((binding) => ({ ...binding, codes: binding.codes.filter(isListed) }));
  const lines = [...toolLines(tool, device), ...helpLines(listed, device)].filter(({ keys }) => keys.length > 0);
  return (
    // It scrolls in a short window, so the keyboard must be able to reach it.
    <div tabIndex={0} role="group" aria-label="Controls">
      <dl>
        {lines.map(({ label, keys }) => (
          <>
            <dt>
              <Keys names={keys} />
            </dt>
            <dd>{label}</dd>
          </>
        ))}
      </dl>
    </div>
  );
}

/** Lists the controls, as they are with the chosen tool, the player's keys and the device in use. */
export const helpPanel = definePanel({
  name: 'help',
  dock: 'left',
  toggle: { codes: ['KeyH'], label: 'Hide this help' },
  class: 'hadal-help',
  View: Help,
});
