import { resource, type World } from '../../../src/ecs/index.js';
import { Views } from '../../../systems/view/gather-views.js';
import type { Panel } from '../../../systems/view/plugin.js';
import { canRewind, rewind } from '../../../systems/view/tools/history.js';
import { chooseTool, TOOL_DIGITS, Toolbox } from '../../../systems/view/tools/toolbox.js';
import { element, setAttribute } from './element.js';
import { createSettings } from './settings.js';

const SVG = 'http://www.w3.org/2000/svg';
const PLAIN_ICON = 'M12 4l8 8-8 8-8-8z';
const REWINDS = [
  { way: 'undo', label: 'Undo', key: 'Z', icon: 'M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4' },
  { way: 'redo', label: 'Redo', key: 'Y', icon: 'M16 5l5 5-5 5M21 10H9a5 5 0 0 0 0 10h4' },
] as const;

function createButton(label: string, key: string | undefined, icon: string, onClick: () => void): HTMLButtonElement {
  const picture = document.createElementNS(SVG, 'svg');
  picture.setAttribute('viewBox', '0 0 24 24');
  picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', icon);
  const button = element('button', 'tool', picture, element('span', 'caption', label), element('kbd', '', key ?? ''));
  button.type = 'button';
  button.ariaLabel = button.title = label;
  button.ariaKeyShortcuts = key ?? null;
  button.addEventListener('click', onClick);
  return button;
}

function createToolbar(world: World) {
  const { tools } = resource(world, Views);
  const buttons = tools.map(({ label, icon = PLAIN_ICON }, place) =>
    createButton(label, TOOL_DIGITS[place], icon, () => chooseTool(world, place)),
  );
  const rewinds = REWINDS.map(({ way, label, key, icon }) => createButton(label, key, icon, () => rewind(world, way)));
  const settings = tools.map((tool) => createSettings(world, tool.settings ?? []));
  const row = element('div', 'tools', ...buttons, element('span', 'divider'), ...rewinds);
  const node = element('div', 'toolbar', row, ...settings.map(({ node }) => node));
  node.role = 'group';
  node.ariaLabel = 'Tools';

  // After the mouse has been here, Space must still drill and the arrows steer.
  node.addEventListener('mousedown', (event) => event.target instanceof HTMLInputElement || event.preventDefault());
  node.addEventListener('pointerup', () => node.closest<HTMLElement>('.hadal-game')?.focus({ preventScroll: true }));

  function show(): void {
    const { chosen } = resource(world, Toolbox);
    tools.forEach((tool, place) => {
      setAttribute(buttons[place], 'aria-pressed', String(place === chosen));
      settings[place].node.toggleAttribute('hidden', place !== chosen || !tool.settings?.length);
    });
    settings[chosen].show();
    REWINDS.forEach(({ way }, n) => setAttribute(rewinds[n], 'aria-disabled', String(!canRewind(world, way))));
  }

  show();
  return { node, show };
}

/** Every plugin's tools, the chosen one's settings, undo and redo. */
export const toolbarPanel: Panel = { name: 'toolbar', dock: 'top', create: ({ world }) => createToolbar(world) };
