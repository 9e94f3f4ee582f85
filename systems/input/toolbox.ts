import { defineResource, resource, type World } from '../../src/ecs/index.js';
import type { Binding } from './bindings.js';
import { Views } from './gather-views.js';
import type { Aim, Tool } from './view-plugin.js';

interface ToolboxState {
  /** The chosen tool's place in the list. */
  chosen: number;
  /** While the button is down: what the tool's `press` returned, and the tick from which it is next due. */
  stroke?: { apply(aim: Aim): void; dueAt: number };
}

export const Toolbox = defineResource({ name: 'toolbox', saved: false, create: (): ToolboxState => ({ chosen: 0 }) });

/** The names of tools that are off the toolbar for now. */
const HiddenTools = defineResource({ name: 'hiddenTools', saved: false, create: () => new Set<string>() });

export const isPutAway = (world: World, { name }: Tool): boolean => resource(world, HiddenTools).has(name);

/** Takes tools off the toolbar and out of the player's hand, or with `isAway` false gives them back. */
export function putToolsAway(world: World, names: readonly string[], isAway = true): void {
  for (const name of names) resource(world, HiddenTools)[isAway ? 'add' : 'delete'](name);
  const inHand = chosenTool(world);
  if (inHand && isPutAway(world, inHand)) chooseTool(world, 0);
}

export const chosenTool = (world: World): Tool | undefined =>
  resource(world, Views).tools[resource(world, Toolbox).chosen];

/** The button must be pressed afresh before the tool does any more. */
export function endStroke(world: World): void {
  resource(world, Toolbox).stroke = undefined;
}

/** Does nothing if the toolbar has no such place, or its tool is put away. */
export function chooseTool(world: World, place: number): void {
  const tool = resource(world, Views).tools[place];
  if (!tool || isPutAway(world, tool)) return;
  endStroke(world);
  resource(world, Toolbox).chosen = place;
}

/** The digits in the order that they lie on the keyboard, which is the order of the first ten tools. */
const TOOL_DIGITS = [...'1234567890'];

export const TOOL_KEYS_LABEL = 'Choose a tool';

const stepTool = (step: number) => (world: World) => {
  const places = resource(world, Views).tools.flatMap((tool, place) => (isPutAway(world, tool) ? [] : place));
  chooseTool(world, places.at((places.indexOf(resource(world, Toolbox).chosen) + step) % places.length) ?? 0);
};

export const toolKeys: readonly Binding[] = [
  { codes: ['BracketLeft'], name: 'Previous tool', label: TOOL_KEYS_LABEL, pad: 'Left', press: stepTool(-1) },
  { codes: ['BracketRight'], name: 'Next tool', label: TOOL_KEYS_LABEL, pad: 'Right', press: stepTool(1) },
  ...TOOL_DIGITS.map((digit, place) => ({
    codes: [`Digit${digit}`],
    name: `Tool ${place + 1}`,
    label: TOOL_KEYS_LABEL,
    press: (world: World) => chooseTool(world, place),
  })),
];
