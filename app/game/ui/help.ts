import { resource } from '../../../src/ecs/index.js';
import { Views } from '../../../systems/view/gather-views.js';
import type { Binding } from '../../../systems/view/input/bindings.js';
import type { Panel, Tool } from '../../../systems/view/plugin.js';
import { chosenTool, TOOL_DIGITS, toolKeys } from '../../../systems/view/tools/toolbox.js';
import { element } from './element.js';

const KEY_NAMES: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Mouse0: 'Click',
  Mouse2: 'Right click',
};

const keyName = (code: string) => KEY_NAMES[code] ?? code.replace(/^(Key|Digit)/, '');

/** One line a label. First choices of key come before second choices: A D ← →. */
export function helpLines(bindings: readonly Binding[]): { label: string; keys: string[] }[] {
  return [...new Set(bindings.map(({ label }) => label))].map((label) => ({
    label,
    keys: bindings
      .filter((binding) => binding.label === label)
      .flatMap(({ codes }) => codes.map((code, choice) => ({ code, choice })))
      .sort((a, b) => a.choice - b.choice)
      .map(({ code }) => keyName(code)),
  }));
}

/** What the mouse does with this tool in hand. */
function mouseLines(tool: Tool) {
  const { label, settings = [] } = tool;
  if (!tool.press) return [{ label: 'Click to steer, Esc to let go', keys: ['Mouse'] }];
  const wheeled = settings.filter((setting) => 'wheel' in setting && setting.wheel);
  return [
    { label, keys: ['Click', 'Drag'] },
    ...wheeled.map(({ label }) => ({ label, keys: ['Wheel'] })),
    { label: 'Steer', keys: ['Right drag'] },
  ];
}

function fillHelp(list: HTMLElement, tool: Tool, bindings: readonly Binding[]): void {
  // Chords are second names for keys already listed, and a tool in hand takes the mouse buttons.
  const isListed = (code: string) => !code.includes('+') && !(tool.press && code.startsWith('Mouse'));
  const listed = bindings.map((binding) => ({ ...binding, codes: binding.codes.filter(isListed) }));
  list.replaceChildren(
    ...[...mouseLines(tool), ...helpLines(listed)].flatMap(({ label, keys }) => [
      element('dt', 'keys', ...keys.map((key) => element('kbd', 'key', key))),
      element('dd', 'action', label),
    ]),
  );
}

/** Lists the controls, as they are with the chosen tool. */
export const helpPanel: Panel = {
  name: 'help',
  dock: 'left',
  toggle: { codes: ['KeyH'], label: 'Hide this help' },
  create({ world }) {
    const node = element('dl', 'help');
    let described: Tool | undefined;

    function show(): void {
      const tool = chosenTool(world);
      if (!tool || tool === described) return;
      const { tools, keys } = resource(world, Views);
      const digits = { label: toolKeys[0].label, codes: [`1–${TOOL_DIGITS.slice(0, tools.length).at(-1)}`] };
      const bindings = [digits, ...keys.filter((key) => !toolKeys.includes(key))];
      fillHelp(node, (described = tool), bindings);
    }

    return { node, show };
  },
};
