import type { Scene } from '@babylonjs/core/scene.js';
import { resource } from '../../src/ecs/index.js';
import { listenToDevices } from '../../systems/view/input/devices.js';
import { Bindings, Devices } from '../../systems/view/read-input.js';
import { Panels } from '../../systems/view/show-display.js';
import type { Simulation } from '../simulation.js';
import { fillHelp } from './ui/help.js';
import type { Interface } from './ui/index.js';

/** Joins the page's panels, keys and mouse to a world. Returns where to note what the last frame cost. */
export function connectInterface(sim: Simulation, scene: Scene, ui: Interface, signal: AbortSignal) {
  const toggle = (panel: HTMLElement) => () => (panel.hidden = !panel.hidden);
  const bindings = resource(sim.world, Bindings);
  bindings.push(
    { codes: ['KeyI', 'F3'], label: 'Statistics', press: toggle(ui.statistics.node) },
    { codes: ['KeyH'], label: 'Hide this help', press: toggle(ui.help) },
  );
  fillHelp(ui.help, bindings);
  listenToDevices(resource(sim.world, Devices), bindings, { root: ui.root, canvas: ui.canvas, signal });
  // Take the keyboard only if nothing on the host page has it.
  if (document.activeElement === document.body) ui.root.focus({ preventScroll: true });

  function readStatistics() {
    const { chunks, pendingChunks, entities, triangles, bytes, edits } = sim.stats();
    return {
      tick: sim.tick,
      position: sim.submarine.position.map(Math.round).join(' '),
      chunks,
      'chunks waiting': pendingChunks,
      entities,
      triangles,
      'triangles drawn': scene.getActiveIndices() / 3,
      'meshes drawn': scene.getActiveMeshes().length,
      'terrain MB': Math.round(bytes / 1e6),
      edits,
    };
  }

  let mostPending = 1;
  function showProgress(): void {
    const { pendingChunks } = sim.stats();
    mostPending = Math.max(mostPending, pendingChunks);
    ui.progress.show(1 - pendingChunks / mostPending);
  }

  const timing = { busyMilliseconds: 0 };
  resource(sim.world, Panels).push({
    show(readings) {
      ui.gauges.show(readings);
      if (!ui.progress.node.hidden) showProgress();
      ui.statistics.countFrame(sim.world.frame.seconds, timing.busyMilliseconds, readStatistics);
    },
  });
  return timing;
}
