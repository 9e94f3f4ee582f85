import type { Binding } from '../../input/bindings.js';
import type { Tool, ViewPlugin } from '../../input/view-plugin.js';
import { lightLamps } from './light-lamps.js';
import { sendControls } from './send-controls.js';
import { soundSubmarine } from './sound-submarine.js';
import { submarineVisual } from './visual.js';

export const steeringBindings: readonly Binding[] = [
  { codes: ['KeyW'], name: 'Ahead', label: 'Ahead, astern', hold: { throttle: 1 } },
  { codes: ['KeyS'], name: 'Astern', label: 'Ahead, astern', hold: { throttle: -1 } },
  { codes: ['KeyA', 'ArrowLeft'], name: 'Turn left', label: 'Turn', hold: { yaw: -1 } },
  { codes: ['KeyD', 'ArrowRight'], name: 'Turn right', label: 'Turn', hold: { yaw: 1 } },
  { codes: ['ArrowUp'], name: 'Nose up', label: 'Nose up, down', hold: { pitch: 1 } },
  { codes: ['ArrowDown'], name: 'Nose down', label: 'Nose up, down', hold: { pitch: -1 } },
  { codes: ['KeyE'], name: 'Rise', label: 'Rise, sink', pad: 'RB', touch: 'Rise', hold: { lift: 1 } },
  { codes: ['KeyQ'], name: 'Sink', label: 'Rise, sink', pad: 'LB', touch: 'Sink', hold: { lift: -1 } },
  { codes: ['Space', 'Mouse0'], label: 'Drill', pad: 'RT', touch: 'Drill', hold: { drill: 1 } },
  { codes: ['KeyF', 'Mouse2'], label: 'Deposit rock', pad: 'LT', touch: 'Deposit', hold: { deposit: 1 } },
];

/** It has no `press`, so the mouse steers, drills and deposits. */
const pilot: Tool = {
  name: 'pilot',
  label: 'Pilot',
  icon: 'M5 14c0-6 17-6 17 0s-17 6-17 0l-3-3v6zM12 9V5h4M17 14h.1M13 14h.1',
};

/** Draws every submarine, and steers the local player's. */
export const submarineView: ViewPlugin = {
  name: 'hadal:submarineView',
  needs: ['submarine'],
  systems: [sendControls, lightLamps, soundSubmarine],
  view: { tools: [pilot], keys: steeringBindings, visuals: [submarineVisual] },
};
