import { defineResource, resource, type World } from '../../src/ecs/index.js';
import type { Binding } from './bindings.js';
import { deviceInUse } from './devices.js';
import { Views } from './gather-views.js';
import type { Aim, Tool } from './view-plugin.js';

interface ToolboxState {
  /** The chosen tool's place in the list. */
  chosen: number;
  /** While the button is down: what the tool's `press` returned, and the tick from which it is next due. */
  stroke?: { apply(aim: Aim): void; dueAt: number };
  /** Gear that is being held, and the tick at which it is next used. */
  repeats: Map<Tool, number>;
}

export const Toolbox = defineResource({
  name: 'toolbox',
  saved: false,
  create: (): ToolboxState => ({ chosen: 0, repeats: new Map() }),
});

/** The names of tools that are off the toolbar for now. */
const HiddenTools = defineResource({ name: 'hiddenTools', saved: false, create: () => new Set<string>() });

export const isPutAway = (world: World, { name }: Tool): boolean => resource(world, HiddenTools).has(name);

/** Takes tools off the toolbar and out of the player's hand, or with `isAway` false gives them back. */
export function putToolsAway(world: World, names: readonly string[], isAway = true): void {
  for (const name of names) resource(world, HiddenTools)[isAway ? 'add' : 'delete'](name);
  const inHand = chosenTool(world);
  if (inHand && isPutAway(world, inHand)) chooseTool(world, 0);
}

/** The tool in the local player's hand, if the game has any. */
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

/** Uses gear, and again at its own rate for as long as `useGear` finds its control held. */
export function startUsing(world: World, gear: Tool): void {
  if (isPutAway(world, gear)) return;
  gear.use?.(world);
  if (gear.repeatTicks) resource(world, Toolbox).repeats.set(gear, world.tick + gear.repeatTicks);
}

/** The digits in the order that they lie on the keyboard, which is the order of the first ten tools. */
const TOOL_DIGITS = [...'1234567890'];

export const TOOL_KEYS_LABEL = 'Choose a tool';

const actionForDigit = (digit: number) => `Tool ${digit + 1}`;

/** The tools that the digits work now. */
function toolsByDigit(world: World): Tool[] {
  const { tools } = resource(world, Views);
  const standInFor = ({ name }: Tool) => tools.find((tool) => tool.standsInFor === name && !isPutAway(world, tool));
  return tools.filter((tool) => !tool.standsInFor).map((tool) => (isPutAway(world, tool) && standInFor(tool)) || tool);
}

/** The name of the binding that chooses a tool or uses gear. There may be no such binding. */
export const actionFor = (world: World, tool: Tool): string => actionForDigit(toolsByDigit(world).indexOf(tool));

function pressDigit(world: World, digit: number): void {
  const tool = toolsByDigit(world).at(digit);
  if (tool?.use) startUsing(world, tool);
  else if (tool) chooseTool(world, resource(world, Views).tools.indexOf(tool));
}

/** Only a gamepad chooses gear. */
const stepTool = (step: number) => (world: World) => {
  const isSkipped = (tool: Tool) => isPutAway(world, tool) || (tool.use && deviceInUse(world) !== 'gamepad');
  const places = resource(world, Views).tools.flatMap((tool, place) => (isSkipped(tool) ? [] : place));
  chooseTool(world, places.at((places.indexOf(resource(world, Toolbox).chosen) + step) % places.length) ?? 0);
};

export const toolKeys: readonly Binding[] = [
  { codes: ['BracketLeft'], name: 'Previous tool', label: TOOL_KEYS_LABEL, pad: 'Left', press: stepTool(-1) },
  { codes: ['BracketRight'], name: 'Next tool', label: TOOL_KEYS_LABEL, pad: 'Right', press: stepTool(1) },
  ...TOOL_DIGITS.map((digit, place) => ({
    codes: [`Digit${digit}`],
    name: actionForDigit(place),
    label: TOOL_KEYS_LABEL,
    press: (world: World) => pressDigit(world, place),
  })),
];
