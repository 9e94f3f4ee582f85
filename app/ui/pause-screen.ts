import { resource, type World } from '../../src/ecs/index.js';
import { Devices } from '../../systems/input/devices.js';
import { controlsFor } from '../../systems/input/key-names.js';
import { Pause, setPause } from '../../systems/input/pause.js';
import { button, element, setText } from '../../systems/render/element.js';
import { SettingsSwitch } from './settings/keys.js';
import { icon } from './icon.js';

const PAUSE_ICON = 'M9 6v12M15 6v12';
const SETTINGS_ICON = 'M4 7h16M4 12h16M4 17h16M9 5v4M16 10v4M7 15v4';

const cornerButton = (label: string, path: string, press: () => void) =>
  Object.assign(button('corner-button', icon(path), press), { ariaLabel: label, title: label });

/** The pause and settings buttons, and what covers the game while it is paused. */
export function createPauseScreen(world: World, root: HTMLElement, onMenu?: () => void) {
  const openSettings = () => resource(world, SettingsSwitch).open();
  const corner = element(
    'div',
    'corner',
    cornerButton('Pause', PAUSE_ICON, () => setPause(world, true)),
    cornerButton('Settings', SETTINGS_ICON, openSettings),
  );
  const resume = button('go', 'Resume', () => setPause(world, false));
  const hint = element('p', 'pause-hint');
  const title = element('h2', '', 'Paused');
  const others = [
    button('plain', 'Settings', openSettings),
    ...(onMenu ? [button('plain', 'World menu', onMenu)] : []),
  ];
  const card = element('div', 'pause-card', title, resume, ...others, hint);
  const node = Object.assign(element('div', 'pause', card), { role: 'dialog', ariaLabel: 'Paused', hidden: true });
  node.addEventListener('click', ({ target }) => target === node && setPause(world, false));
  node.addEventListener('cancel', () => setPause(world, false));
  root.append(corner, node);

  let covered: HTMLElement[] = [];
  let hadFocus: Element | null = null;

  function cover(): void {
    hadFocus = document.activeElement;
    if (root.contains(document.pointerLockElement)) document.exitPointerLock();
    covered = [...root.querySelectorAll<HTMLElement>(':scope > :not(.hadal-pause, dialog)')];
    for (const each of covered) each.inert = true;
    // A host page keeps the focus if it has it.
    if (root.contains(hadFocus)) resume.focus({ preventScroll: true });
  }

  function uncover(): void {
    for (const each of covered) each.inert = false;
    // Not back to a button, where Space would press it again and not drill.
    const isInMap = hadFocus instanceof HTMLElement && hadFocus.closest('.hadal-map');
    (isInMap ? (hadFocus as HTMLElement) : root).focus({ preventScroll: true });
  }

  function show(): void {
    const { isOn } = resource(world, Pause);
    if (isOn) {
      const [key] = resource(world, Devices).latest === 'touch' ? [] : controlsFor(world, 'Pause');
      setText(hint, key ? `Press ${key} to go on` : 'Tap anywhere to go on');
    }
    if (node.hidden === !isOn) return;
    node.hidden = !isOn;
    if (isOn) cover();
    else uncover();
  }

  return { show };
}
