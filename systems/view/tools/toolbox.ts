import { defineResource, resource, type World } from '../../../src/ecs/index.js';
import { Views } from '../gather-views.js';
import type { Binding } from '../input/bindings.js';
import type { Aim, Tool } from '../plugin.js';

interface ToolboxState {
  /** The chosen tool's place in the list. */
  chosen: number;
  /** While the button is down: what the tool's `press` returned, and the tick from which it is next due. */
  stroke?: { apply(aim: Aim): void; dueAt: number };
}

export const Toolbox = defineResource({ name: 'toolbox', saved: false, create: (): ToolboxState => ({ chosen: 0 }) });

export const chosenTool = (world: World): Tool | undefined =>
  resource(world, Views).tools[resource(world, Toolbox).chosen];

/** The button must be pressed afresh before the tool does any more. */
export function endStroke(world: World): void {
  resource(world, Toolbox).stroke = undefined;
}

/** Does nothing if the toolbar has no such place. */
export function chooseTool(world: World, place: number): void {
  if (!resource(world, Views).tools[place]) return;
  endStroke(world);
  resource(world, Toolbox).chosen = place;
}

/** The digits in the order that they lie on the keyboard, which is the order of the first ten tools. */
export const TOOL_DIGITS = [...'1234567890'];

export const toolKeys: readonly Binding[] = TOOL_DIGITS.map((digit, place) => ({
  codes: [`Digit${digit}`],
  label: 'Choose a tool',
  press: (world) => chooseTool(world, place),
}));
