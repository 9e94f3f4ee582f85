import { Clock } from '../../../components/clock.js';
import { resource, type World } from '../../../src/ecs/index.js';
import { registryOf, type Registry } from '../../../src/ecs/registry.js';
import { element } from '../../../systems/render/element.js';
import { Displays } from '../../../systems/render/show-display.js';
import { Stage } from '../../../systems/render/stage.js';
import { createButton } from './controls.js';
import { createEntitySheet } from './entities.js';
import { createOverlays } from './overlays.js';
import { createResourceSheet } from './resources.js';
import { showRows, type Sheet } from './rows.js';
import { styles } from './styles.js';
import { createSystemSheet } from './systems.js';
import { createTransport } from './transport.js';

/** Seconds between readings: slow enough to read. */
const INTERVAL = 0.25;

function createTabs(sheets: readonly Sheet[]) {
  const controls = element('div', 'inspector-bar');
  const list = element('div', 'inspector-list');
  const buttons = sheets.map((sheet) => createButton(sheet.title, () => choose(sheet)));
  let chosen = sheets[0];

  function choose(sheet: Sheet): void {
    chosen = sheet;
    buttons.forEach((button, index) => (button.ariaPressed = String(sheets[index] === sheet)));
    controls.replaceChildren(...sheet.controls);
    list.scrollTop = 0;
  }

  choose(chosen);
  controls.addEventListener('change', () => (list.scrollTop = 0));
  const nodes = [element('div', 'inspector-tabs', ...buttons), controls, list];
  return { nodes, update: () => showRows(list, chosen.read()) };
}

/** Wraps every system's run, around any probe already there, until `signal` aborts. */
function probeSystems(world: World, signal: AbortSignal, probe: NonNullable<Registry['probe']>): void {
  const registry = registryOf(world);
  const earlier = registry.probe;
  registry.probe = (system, run) => probe(system, earlier ? () => earlier(system, run) : run);
  signal.addEventListener('abort', () => (registry.probe = earlier));
}

/** Lays the inspector over the game and keeps it current, until `opened` is aborted. */
export function openInspector(world: World, opened: AbortController, closeKey: string): void {
  const { signal } = opened;
  const canvas = resource(world, Stage).scene.getEngine().getRenderingCanvas()!;
  const root = canvas.parentElement!;
  const transport = createTransport(world, signal);
  const overlays = createOverlays(world, signal);
  const systems = createSystemSheet(world);
  const tabs = createTabs([createEntitySheet(world), createResourceSheet(world), systems]);
  probeSystems(world, signal, (system, run) => {
    if (system.name === 'meshChunks') overlays.noteEdits();
    systems.time(system, run);
  });
  const close = createButton('×', () => opened.abort(), 'Close the inspector');
  const header = element('div', 'inspector-bar', ...transport.nodes, close);
  const node = element('section', 'inspector', element('style', '', styles), header, overlays.node, ...tabs.nodes);
  node.ariaLabel = 'Inspector';

  let lastRead = { tick: 0, elapsed: 0 };
  function read(): void {
    lastRead = { tick: world.tick, elapsed: world.frame.elapsed };
    transport.update();
    tabs.update();
  }

  function show(): void {
    overlays.update();
    const wasStepped = resource(world, Clock).isPaused && world.tick !== lastRead.tick;
    if (wasStepped || world.frame.elapsed - lastRead.elapsed >= INTERVAL) read();
  }

  for (const type of ['click', 'change']) node.addEventListener(type, read, { signal });
  // The game leaves keys alone while a control has the focus.
  node.addEventListener('keydown', (event) => {
    if (event.code !== closeKey) return;
    event.stopPropagation();
    opened.abort();
  });

  const displays = resource(world, Displays);
  displays.push(show);
  signal.addEventListener('abort', () => {
    displays.splice(displays.indexOf(show), 1);
    if (node.matches(':focus-within')) root.focus({ preventScroll: true });
    node.remove();
  });

  read();
  root.append(node);
  if (root.ownerDocument.pointerLockElement === canvas) root.ownerDocument.exitPointerLock();
}
