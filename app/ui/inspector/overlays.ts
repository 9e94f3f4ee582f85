import { resource, type World } from '../../../src/ecs/index.js';
import { element } from '../../../systems/render/element.js';
import { Stage } from '../../../systems/render/stage.js';
import { CHUNK_STATES, createChunkBorders } from './chunk-borders.js';
import { createSwitch } from './controls.js';

function createLegend(): HTMLElement {
  const entries = CHUNK_STATES.map(({ name, colour }) => {
    const entry = element('span', '', `■ ${name}`);
    entry.style.color = colour;
    return entry;
  });
  return Object.assign(element('div', 'inspector-legend', ...entries), { hidden: true });
}

/** The switches for what is drawn into the scene. All of it goes when `signal` aborts. */
export function createOverlays(world: World, signal: AbortSignal) {
  const { rock } = resource(world, Stage);
  const legend = createLegend();
  let borders: ReturnType<typeof createChunkBorders> | undefined;

  function setBorders(isOn: boolean): void {
    borders?.dispose();
    borders = isOn ? createChunkBorders(world) : undefined;
    legend.hidden = !isOn;
  }

  function setWireframe(isOn: boolean): void {
    rock.material.wireframe = rock.paintedMaterial.wireframe = isOn;
  }

  signal.addEventListener('abort', () => {
    setBorders(false);
    setWireframe(false);
  });
  const switches = [createSwitch('Chunk borders', setBorders), createSwitch('Wireframe', setWireframe)];
  return {
    node: element('div', 'inspector-bar', ...switches, legend),
    noteEdits: () => borders?.noteEdits(),
    update: () => borders?.update(),
  };
}
