import { resource } from '../../src/ecs/index.js';
import { Devices, listenToDevices } from '../../systems/input/devices.js';
import { Views } from '../../systems/input/gather-views.js';
import { Displays } from '../../systems/render/show-display.js';
import type { Simulation } from '../simulation.js';
import type { Interface } from './index.js';

/** Joins the plugins' panels, the keys and the mouse to a world. Returns where to note what the last frame cost. */
export function connectPanels(sim: Simulation, ui: Interface, signal: AbortSignal) {
  const { world } = sim;
  const { keys, panels } = resource(world, Views);
  const displays = resource(world, Displays);
  const timing = { busyMilliseconds: 0 };
  const context = { world, stats: () => sim.stats(), busyMilliseconds: () => timing.busyMilliseconds };

  for (const panel of panels) {
    const view = panel.create(context);
    const { node } = view;
    node.classList.add('hadal-panel');
    node.hidden = panel.hidden ?? false;
    ui.docks[panel.dock ?? 'right'].append(node);
    signal.addEventListener('abort', () => node.remove());
    if (panel.toggle) keys.push({ ...panel.toggle, press: () => (node.hidden = !node.hidden) });
    displays.push((readings) => node.hidden || view.show?.(readings));
  }

  const devices = resource(world, Devices);
  const mouse = listenToDevices(devices, keys, { root: ui.root, canvas: ui.canvas, signal });
  displays.push(mouse.matchMode);
  // Take the keyboard only if nothing on the host page has it.
  if (document.activeElement === document.body) ui.root.focus({ preventScroll: true });

  let mostPending = 1;
  displays.push(() => {
    if (ui.progress.node.hidden) return;
    const { pendingChunks = 0 } = sim.stats();
    mostPending = Math.max(mostPending, pendingChunks);
    ui.progress.show(1 - pendingChunks / mostPending);
  });
  return timing;
}
