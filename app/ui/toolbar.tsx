import { EditRefused, LatestStrokes } from '../../components/edits.js';
import { events, isDeclared, resource } from '../../src/ecs/index.js';
import { canRewind, rewind } from '../../systems/edits/view/history.js';
import { GEAR_BUTTON, gearCode } from '../../systems/input/bindings.js';
import { deviceInUse, Devices } from '../../systems/input/devices.js';
import { Views } from '../../systems/input/gather-views.js';
import { controlNames, toolKeyNames } from '../../systems/input/key-names.js';
import { preferencesOf } from '../../systems/input/preferences.js';
import { isGearAllowed } from '../../systems/input/read-input.js';
import { chooseTool, isPutAway, startUsing, Toolbox } from '../../systems/input/toolbox.js';
import type { Tool } from '../../systems/input/view-plugin.js';
import { Button, Icon, type ButtonProps } from '../../systems/ui/controls.js';
import { useFrame, usePolled } from '../../systems/ui/frames.js';
import { definePanel, noticesOf, useGame } from '../../systems/ui/game.js';
import { useFinger } from './finger.js';
import { ToolSetting } from './tool-setting.js';

const PLAIN_ICON = 'M12 4l8 8-8 8-8-8z';
const REWINDS = [
  { way: 'undo', label: 'Undo', icon: 'M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4' },
  { way: 'redo', label: 'Redo', icon: 'M16 5l5 5-5 5M21 10H9a5 5 0 0 0 0 10h4' },
] as const;
const FULL = 'This world has no room for more changes to its rock. You can still explore, undo and save.';

const Face = ({ icon = PLAIN_ICON, label, shortcut }: { icon?: string; label?: string; shortcut?: string }) => (
  <>
    <Icon path={icon} />
    <span class="hadal-caption">{label}</span>
    <kbd>{shortcut}</kbd>
  </>
);

const ToolButton = ({ icon, ...rest }: ButtonProps & { icon?: string }) => (
  <Button {...rest} look="quiet" class="hadal-tool">
    <Face icon={icon} label={rest.label} shortcut={rest.shortcut} />
  </Button>
);

/** It works from the moment that it goes down, and leaves the focus and the other hand's controls as they are. */
function GearButton({ gear, isChosen }: { gear: Tool; isChosen: boolean }) {
  const { world } = useGame();
  const { held } = resource(world, Devices);
  const [isOn, device] = usePolled(() => [gear.isOn?.(world), deviceInUse(world)] as const);
  const use = () => isGearAllowed(world) && startUsing(world, gear);
  const handlers = useFinger(
    ({ type }) => type === 'pointerdown' && (held.add(gearCode(gear.name)), use()),
    () => held.delete(gearCode(gear.name)),
  );
  const [key] = toolKeyNames(world, gear);
  const padButton = isChosen ? GEAR_BUTTON : undefined;
  return (
    <button
      type="button"
      class="hadal-button hadal-tool hadal-gear"
      data-look="quiet"
      data-chosen={isChosen || undefined}
      aria-label={gear.label}
      aria-pressed={isOn}
      aria-keyshortcuts={key}
      {...handlers}
      onClick={({ detail }) => detail === 0 && use()}
    >
      <Face icon={gear.icon} label={gear.label} shortcut={device === 'gamepad' ? padButton : key} />
    </button>
  );
}

function Toolbar() {
  const { world } = useGame();
  const { tools, keys } = resource(world, Views);
  const ways = isDeclared(world, LatestStrokes) ? REWINDS : [];
  const [chosen, away, possible] = usePolled(
    () =>
      [
        resource(world, Toolbox).chosen,
        tools.map((tool) => isPutAway(world, tool)),
        ways.map(({ way }) => canRewind(world, way)),
        preferencesOf(world).keys,
      ] as const,
  );
  useFrame(() => events(world, EditRefused).length > 0 && noticesOf(world).show('full', FULL, { seconds: 6 }));
  if (tools.length === 0) return null;
  const { name, settings = [] } = tools[chosen];
  return (
    <>
      <div class="hadal-tools" role="group" aria-label="Tools">
        {tools.map((tool, place) =>
          away[place] ? null : tool.use ? (
            <GearButton gear={tool} isChosen={place === chosen} />
          ) : (
            <ToolButton
              {...{ label: tool.label, icon: tool.icon }}
              shortcut={toolKeyNames(world, tool)[0]}
              isPressed={place === chosen}
              onPress={() => chooseTool(world, place)}
            />
          ),
        )}
        <span class="hadal-divider" />
        <span class="hadal-rewinds">
          {ways.map(({ way, label, icon }, n) => (
            <ToolButton
              {...{ label, icon }}
              shortcut={controlNames(keys.filter(({ name }) => name === label))[0]}
              isDisabled={!possible[n]}
              onPress={() => rewind(world, way)}
            />
          ))}
        </span>
      </div>
      {settings.length > 0 && (
        <div class="hadal-settings" key={name}>
          {settings.map((setting) => (
            <ToolSetting setting={setting} />
          ))}
        </div>
      )}
    </>
  );
}

/** Every plugin's tools, the chosen one's settings, undo and redo. */
export const toolbarPanel = definePanel({ name: 'toolbar', dock: 'top', class: 'hadal-toolbar', View: Toolbar });
