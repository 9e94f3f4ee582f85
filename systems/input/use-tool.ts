import { defineSystem, resource, type World } from '../../src/ecs/index.js';
import { clamp } from '../../src/math/vector.js';
import { aimOf } from './aim.js';
import { Devices } from './devices.js';
import { Pause } from './pause.js';
import { chosenTool, endStroke, Toolbox } from './toolbox.js';
import { maxOf, type Tool } from './view-plugin.js';

/** Ticks between applications: nearly 11 a second. */
export const TOOL_INTERVAL = 6;
/** A slow frame makes up for what it missed, as far as the ticks that one frame can run. */
const MOST_PER_FRAME = 3;

function turnWheel(world: World, tool: Tool | undefined, notches: number): void {
  for (const setting of tool?.settings ?? []) {
    if ('choices' in setting || !setting.wheel) continue;
    setting.set(world, clamp(setting.get(world) + notches * setting.step, setting.min, maxOf(world, setting)));
  }
}

/** Applies the chosen tool at a steady rate while the button is down, and gives it the wheel. */
export const useTool = defineSystem({
  name: 'useTool',
  phase: 'input',
  after: ['readInput'],
  run(world) {
    const devices = resource(world, Devices);
    const toolbox = resource(world, Toolbox);
    const tool = chosenTool(world);
    devices.isPointing = tool?.press !== undefined;

    const notches = Math.trunc(devices.wheel);
    devices.wheel -= notches;
    if (notches !== 0) turnWheel(world, tool, notches);

    if (devices.wasToolPressed && tool?.press) toolbox.stroke = { apply: tool.press(world), dueAt: world.tick };
    devices.wasToolPressed = false;
    const { stroke } = toolbox;
    if (!stroke) return;

    stroke.dueAt = Math.max(stroke.dueAt, world.tick - MOST_PER_FRAME * TOOL_INTERVAL + 1);
    const aim = stroke.dueAt <= world.tick && aimOf(world);
    for (; stroke.dueAt <= world.tick; stroke.dueAt += TOOL_INTERVAL) if (aim) stroke.apply(aim);
    if (devices.isToolHeld) return;
    endStroke(world);
    const last = tool?.release && !resource(world, Pause).isOn && aimOf(world);
    if (last) tool.release?.(world, last);
  },
});
