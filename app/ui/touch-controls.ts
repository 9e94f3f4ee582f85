import { resource, type World } from '../../src/ecs/index.js';
import { touchCode } from '../../systems/input/bindings.js';
import { Devices, type DeviceState, type Sticks } from '../../systems/input/devices.js';
import { withoutDeadZone } from '../../systems/input/gamepad.js';
import { Views } from '../../systems/input/gather-views.js';
import { TOOL_KEYS_LABEL } from '../../systems/input/toolbox.js';
import { button, element } from '../../systems/render/element.js';

/** Calls `move` for one finger from when it lands on `node`, wherever it goes, and `end` when it lifts. */
function followFinger(node: HTMLElement, move: (event: PointerEvent) => void, end: () => void): void {
  let finger: number | undefined;
  node.addEventListener('pointerdown', (event) => {
    if (finger !== undefined) return;
    node.setPointerCapture((finger = event.pointerId));
    move(event);
  });
  node.addEventListener('pointermove', (event) => event.pointerId === finger && move(event));
  for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
    node.addEventListener(type, ({ pointerId }) => {
      if (pointerId !== finger) return;
      finger = undefined;
      end();
    });
  }
}

function createStick(devices: DeviceState, side: keyof Sticks, caption: string): HTMLElement {
  const knob = element('span', 'knob', caption);
  const node = Object.assign(element('div', 'stick', knob), { role: 'img', ariaLabel: `${caption} stick` });

  function move({ clientX, clientY }: PointerEvent): void {
    const { left, top, width } = node.getBoundingClientRect();
    // Hard over a little inside the rim, where the thumb still covers the knob.
    const reach = width * 0.36;
    const [x, y] = [clientX - left - width / 2, clientY - top - width / 2];
    const shown = Math.min(1, reach / Math.hypot(x, y));
    knob.style.translate = `${x * shown}px ${y * shown}px`;
    devices.touchSticks[side] = withoutDeadZone(x / reach, -y / reach);
  }

  followFinger(node, move, () => {
    knob.style.translate = '';
    delete devices.touchSticks[side];
  });
  return node;
}

function createButton({ held, presses }: DeviceState, caption: string, code: string): HTMLElement {
  const node = button('touch-button', caption);
  function hold({ type }: PointerEvent): void {
    if (type !== 'pointerdown') return;
    held.add(code);
    presses.push(code);
  }
  followFinger(node, hold, () => held.delete(code));
  // A screen reader or a keyboard clicks with no pointer.
  node.addEventListener('click', ({ detail }) => detail === 0 && presses.push(code));
  return node;
}

/** Two sticks and the bindings' buttons, which show from the first touch until another device is used. */
export function createTouchControls(world: World, root: HTMLElement) {
  const devices = resource(world, Devices);
  const bindings = resource(world, Views).keys.map((binding, place) => ({ ...binding, code: touchCode(place) }));
  const buttons = bindings.flatMap(({ touch, code }) => (touch ? createButton(devices, touch, code) : []));

  // Every other key, a plugin's included, is in a list.
  const others = bindings.filter(({ touch, press, label }) => press && !touch && label !== TOOL_KEYS_LABEL);
  const options = others.map(({ name, label, code }) => new Option(name ?? label, code));
  const more = Object.assign(element('select', 'touch-button', new Option('More', ''), ...options), {
    ariaLabel: 'More actions',
  });
  more.addEventListener('change', () => {
    const code = more.value;
    more.value = '';
    // First, because a change of focus drops the presses that are waiting.
    root.focus({ preventScroll: true });
    devices.presses.push(code);
  });

  const [move, look] = [createStick(devices, 'move', 'Drive'), createStick(devices, 'look', 'Aim')];
  const node = element('div', 'touch', move, element('div', 'touch-buttons', ...buttons, more), look);
  Object.assign(node, { role: 'group', ariaLabel: 'Touch controls', hidden: true });
  // Taking the focus would let go of whatever the other thumb holds.
  node.addEventListener('pointerdown', (event) => event.target === more || event.preventDefault());
  node.addEventListener('mousedown', (event) => event.target === more || event.preventDefault());
  node.addEventListener('contextmenu', (event) => event.preventDefault());
  root.append(node);
  if (matchMedia('(pointer: coarse)').matches) devices.latest = 'touch';

  function show(): void {
    const isHidden = devices.latest !== 'touch';
    if (node.hidden === isHidden) return;
    node.hidden = isHidden;
    root.classList.toggle('hadal-touching', !isHidden);
  }

  return { show };
}
