import { resource } from '../../../../src/ecs/index.js';
import { clamp, type Vec3 } from '../../../../src/math/vector.js';
import { Views } from '../../../input/gather-views.js';
import { element, setAttribute, setText } from '../../../render/element.js';
import { shownPose } from '../../../render/pose.js';
import type { Readings } from '../../../render/show-display.js';
import { AutoPing } from '../ping-while-moving.js';
import { sendPing } from '../pings.js';
import { pixelsPerMetre, type Viewpoint } from '../viewport.js';
import { button } from './button.js';
import { DEPTH_STEP, keyActions, listenToPointer, ZOOM_STEP, type MapControls } from './gestures.js';
import { createLegend } from './legend.js';
import { createMarkerList } from './marker-list.js';
import { createSurface, type MapContext } from './surface.js';

/** Actions whose keys reach the game through the open map. */
const PASSED_ON = ['Ping', 'Auto ping', 'Pause'];

/** Metres along the longer side. */
const [MIN_SPAN, FIRST_SPAN, MAX_SPAN] = [48, 280, 1024];
const HINT = 'Drag or arrows: pan · Wheel or + −: zoom · E Q: depth · Double click or Enter: marker · C: chart';

/** The map that covers the game. It follows the submarine until it is moved, and keeps the keyboard while open. */
export function createFullMap(context: MapContext, root: HTMLElement) {
  const { world } = context;
  const { canvas, size, show: showSurface } = createSurface(context, { isDetailed: true });
  const view: Viewpoint = { x: 0, y: 0, z: 0, span: FIRST_SPAN, isChart: false };
  let isFollowing = true;

  function goTo([x, y, z]: Vec3): void {
    isFollowing = false;
    Object.assign(view, { x, y, z });
  }

  const middle = (): Vec3 => [view.x, view.y, view.z];
  const markers = createMarkerList(world, { middle, goTo, refocus: () => canvas.focus() });
  const controls: MapControls = {
    viewport: () => ({ ...view, ...size }),
    move: (x, y, z) => goTo([view.x + x, view.y + y, view.z + z]),
    zoom: (factor) => (view.span = clamp(view.span * factor, MIN_SPAN, MAX_SPAN)),
    mark: (x, z) => markers.place([x, view.y, z]),
    follow: () => (isFollowing = true),
    switchView: () => (view.isChart = !view.isChart),
  };

  const auto = resource(world, AutoPing);
  const depth = element('output', 'map-depth');
  const switches = [
    { node: button('Chart', 'Chart of the seabed', () => controls.switchView()), isOn: () => view.isChart },
    { node: button('Follow', 'Follow the submarine', () => (isFollowing = !isFollowing)), isOn: () => isFollowing },
    { node: button('Auto ping', 'Auto ping while moving', () => (auto.isOn = !auto.isOn)), isOn: () => auto.isOn },
  ];
  const bar = element(
    'div',
    'map-bar',
    button('Close', 'Close the map', toggle),
    button('▲', 'Shallower', () => controls.move(0, DEPTH_STEP, 0)),
    depth,
    button('▼', 'Deeper', () => controls.move(0, -DEPTH_STEP, 0)),
    button('+', 'Zoom in', () => controls.zoom(1 / ZOOM_STEP)),
    button('−', 'Zoom out', () => controls.zoom(ZOOM_STEP)),
    ...switches.map(({ node }) => node),
    button('Ping', 'Ping', () => sendPing(world)),
  );
  const legend = createLegend(world);
  const foot = element('div', 'map-foot', legend.node, element('div', 'map-hint', HINT));
  const node = element('div', 'map', canvas, element('div', 'map-cross'), bar, markers.node, foot);
  Object.assign(node, { role: 'dialog', ariaLabel: 'Map', hidden: true, tabIndex: -1 });
  Object.assign(canvas, { tabIndex: 0, ariaLabel: HINT });
  root.append(node);

  function toggle(): void {
    node.hidden = !node.hidden;
    isFollowing = true;
    if (root.contains(document.pointerLockElement)) document.exitPointerLock();
    (node.hidden ? root : canvas).focus({ preventScroll: true });
  }

  const actions = keyActions(controls);
  const actionOf = (code: string) => resource(world, Views).keys.find(({ codes }) => codes.includes(code))?.name ?? '';
  function actionFor({ code, target, repeat }: KeyboardEvent): (() => void) | undefined {
    if (code === 'Escape') return toggle;
    if (target instanceof HTMLInputElement) return undefined;
    if (actionOf(code) === 'Map') return repeat ? undefined : toggle;
    return code === 'Enter' && target === canvas && !repeat ? () => markers.place(middle()) : actions.get(code);
  }

  listenToPointer(canvas, controls);
  node.addEventListener('cancel', toggle);
  node.addEventListener('keydown', (event) => {
    if (PASSED_ON.includes(actionOf(event.code))) return;
    event.stopPropagation();
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event);
    if (action) event.preventDefault();
    action?.();
  });

  function show(readings: Readings): void {
    const { position } = shownPose(world);
    if (isFollowing) [view.x, view.y, view.z] = position;
    const surface = readings.depth + position[1];
    const metres = Math.round(surface - view.y);
    setText(depth, `${metres < 0 ? 'Height' : 'Depth'} ${Math.abs(metres)} m`);
    for (const { node, isOn } of switches) setAttribute(node, 'aria-pressed', String(isOn()));
    legend.show(view, pixelsPerMetre(controls.viewport()));
    markers.show();
    showSurface(view);
  }

  return { node, toggle, show };
}
