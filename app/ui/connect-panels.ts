import { resource } from '../../src/ecs/index.js';
import { Devices, listenToDevices } from '../../systems/input/devices.js';
import { Views } from '../../systems/input/gather-views.js';
import { Displays } from '../../systems/render/show-display.js';
import { runFrameWork } from '../../systems/ui/frames.js';
import { Interface } from '../../systems/ui/game.js';
import type { Simulation } from '../simulation.js';
import type { GameInterface } from './index.js';

/** Joins the plugins' panels, the keys and the mouse to a world. Returns where to note what the last frame cost. */
export function connectPanels(sim: Simulation, ui: GameInterface, signal: AbortSignal) {
  const { world } = sim;
  const { root, canvas, layers, notices } = ui;
  const { keys, panels } = resource(world, Views);
  const displays = resource(world, Displays);
  const timing = { busyMilliseconds: 0 };
  const context = { world, stats: () => sim.stats(), busyMilliseconds: () => timing.busyMilliseconds };
  Object.assign(resource(world, Interface), { layers, notices });
  ui.game.value = context;

  for (const panel of panels) {
    const view = panel.create(context);
    const [{ node }, { dock = 'right' }] = [view, panel];
    node.classList.toggle('hadal-panel', dock !== 'over');
    node.hidden = panel.hidden ?? false;
    root.querySelector(`[data-dock=${dock}]`)!.append(node);
    signal.addEventListener('abort', () => node.remove());
    if (panel.toggle) keys.push({ ...panel.toggle, press: () => (node.hidden = !node.hidden) });
    displays.push((readings) => node.hidden || view.show?.(readings));
  }

  const devices = resource(world, Devices);
  devices.allows = (binding) => layers.allows(binding);
  displays.push(listenToDevices(devices, keys, { root, canvas, signal }).matchMode);
  displays.push(() => {
    notices.prune();
    runFrameWork(ui.frames, world.frame);
  });
  // Take the keyboard only if nothing on the host page has it.
  if (document.activeElement === document.body) root.focus({ preventScroll: true });
  return timing;
}
