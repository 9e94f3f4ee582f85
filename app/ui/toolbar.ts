import { EditRefused, LatestStrokes } from '../../components/edits.js';
import { events, isDeclared, resource, type World } from '../../src/ecs/index.js';
import { canRewind, rewind } from '../../systems/edits/view/history.js';
import { Views } from '../../systems/input/gather-views.js';
import { controlNames } from '../../systems/input/key-names.js';
import { preferencesOf } from '../../systems/input/preferences.js';
import { chooseTool, isPutAway, Toolbox } from '../../systems/input/toolbox.js';
import type { Panel } from '../../systems/input/view-plugin.js';
import { element, setAttribute } from '../../systems/render/element.js';
import { icon } from './icon.js';
import { createSettings } from './tool-settings.js';

const PLAIN_ICON = 'M12 4l8 8-8 8-8-8z';
const REWINDS = [
  { way: 'undo', label: 'Undo', icon: 'M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4' },
  { way: 'redo', label: 'Redo', icon: 'M16 5l5 5-5 5M21 10H9a5 5 0 0 0 0 10h4' },
] as const;
const FULL = 'This world has no room for more changes to its rock. You can still explore, undo and save.';
const FULL_SECONDS = 6;

function createButton(label: string, path: string, onClick: () => void): HTMLButtonElement {
  const button = element('button', 'tool', icon(path), element('span', 'caption', label), element('kbd', ''));
  button.type = 'button';
  button.ariaLabel = button.title = label;
  button.addEventListener('click', onClick);
  return button;
}

function showKey(world: World, button: HTMLElement, action: string): void {
  const [key] = controlNames(resource(world, Views).keys.filter(({ name }) => name === action));
  button.querySelector('kbd')!.textContent = button.ariaKeyShortcuts = key ?? null;
}

function createToolbar(world: World) {
  const { tools } = resource(world, Views);
  const buttons = tools.map(({ label, icon = PLAIN_ICON }, place) =>
    createButton(label, icon, () => chooseTool(world, place)),
  );
  const ways = isDeclared(world, LatestStrokes) ? REWINDS : [];
  const rewinds = ways.map(({ way, label, icon }) => createButton(label, icon, () => rewind(world, way)));
  const settings = tools.map((tool) => createSettings(world, tool.settings ?? []));
  const row = element('div', 'tools', ...buttons, element('span', 'divider'), ...rewinds);
  const refusal = Object.assign(element('p', 'edit-refusal', FULL), { role: 'alert', hidden: true });
  const node = element('div', 'toolbar', row, ...settings.map(({ node }) => node), refusal);
  row.hidden = tools.length === 0;
  node.role = 'group';
  node.ariaLabel = 'Tools';

  // After the mouse has been here, Space must still drill and the arrows steer.
  node.addEventListener('mousedown', (event) => event.target instanceof HTMLInputElement || event.preventDefault());
  node.addEventListener('pointerup', () => node.closest<HTMLElement>('.hadal-game')?.focus({ preventScroll: true }));

  let shownKeys: unknown;
  let refusedAt = -Infinity;
  function show(): void {
    if (events(world, EditRefused).length > 0) refusedAt = world.frame.elapsed;
    refusal.toggleAttribute('hidden', world.frame.elapsed > refusedAt + FULL_SECONDS);
    if (shownKeys !== preferencesOf(world).keys) {
      shownKeys = preferencesOf(world).keys;
      buttons.forEach((button, place) => showKey(world, button, `Tool ${place + 1}`));
      rewinds.forEach((button, n) => showKey(world, button, REWINDS[n].label));
    }
    const { chosen } = resource(world, Toolbox);
    tools.forEach((tool, place) => {
      setAttribute(buttons[place], 'aria-pressed', String(place === chosen));
      buttons[place].toggleAttribute('hidden', isPutAway(world, tool));
      settings[place].node.toggleAttribute('hidden', place !== chosen || !tool.settings?.length);
    });
    settings.at(chosen)?.show();
    ways.forEach(({ way }, n) => setAttribute(rewinds[n], 'aria-disabled', String(!canRewind(world, way))));
  }

  show();
  return { node, show };
}

/** Every plugin's tools, the chosen one's settings, undo and redo. */
export const toolbarPanel: Panel = { name: 'toolbar', dock: 'top', create: ({ world }) => createToolbar(world) };
