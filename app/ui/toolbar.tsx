import { EditRefused, LatestStrokes } from '../../components/edits.js';
import { events, isDeclared, resource } from '../../src/ecs/index.js';
import { canRewind, rewind } from '../../systems/edits/view/history.js';
import { Views } from '../../systems/input/gather-views.js';
import { controlNames } from '../../systems/input/key-names.js';
import { preferencesOf } from '../../systems/input/preferences.js';
import { chooseTool, isPutAway, Toolbox } from '../../systems/input/toolbox.js';
import { Button, Icon, type ButtonProps } from '../../systems/ui/controls.js';
import { useFrame, usePolled } from '../../systems/ui/frames.js';
import { definePanel, noticesOf, useGame } from '../../systems/ui/game.js';
import { ToolSetting } from './tool-setting.js';

const PLAIN_ICON = 'M12 4l8 8-8 8-8-8z';
const REWINDS = [
  { way: 'undo', label: 'Undo', icon: 'M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4' },
  { way: 'redo', label: 'Redo', icon: 'M16 5l5 5-5 5M21 10H9a5 5 0 0 0 0 10h4' },
] as const;
const FULL = 'This world has no room for more changes to its rock. You can still explore, undo and save.';

function ToolButton({ action, icon = PLAIN_ICON, ...rest }: ButtonProps & { action: string; icon?: string }) {
  const [key] = controlNames(resource(useGame().world, Views).keys.filter(({ name }) => name === action));
  return (
    <Button {...rest} look="quiet" class="hadal-tool" shortcut={key}>
      <Icon path={icon} />
      <span class="hadal-caption">{rest.label}</span>
      <kbd>{key}</kbd>
    </Button>
  );
}

function Toolbar() {
  const { world } = useGame();
  const { tools } = resource(world, Views);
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
        {tools.map(
          ({ label, icon }, place) =>
            !away[place] && (
              <ToolButton
                {...{ label, icon }}
                action={`Tool ${place + 1}`}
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
              action={label}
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
