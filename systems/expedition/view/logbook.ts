import { deviceInUse, element, setShown, setText, type Panel } from '../../public-view.js';
import {
  defineResource,
  Drill,
  events,
  findPlayer,
  playerOf,
  resource,
  send,
  Sonar,
  store,
  TICKS_PER_SECOND,
  type World,
} from '../../public.js';
import { ChooseMode } from '../commands.js';
import { ECHO, Expedition, FindTaken, hullStateOf } from '../components.js';
import { FIND_NAMES, FINDS, LAST_FIND, type FindName } from '../find-plans.js';
import { findsLeft, isExpedition } from '../finds.js';
import { keysFor } from './keys.js';
import { actionButton, focusGame } from './parts.js';
import { describeReward, ENDING, metres, WHERE } from './wording.js';

/** How a key reaches the logbook, once the panel exists. */
export const LogbookSwitch = defineResource({
  name: 'logbookSwitch',
  saved: false,
  create: () => ({ toggle: () => {} }),
});

function entryFor(world: World, name: FindName): HTMLElement {
  const { title, text, zone, kind, reward, colour } = FINDS[name];
  const taken = resource(world, Expedition).logbook.find((entry) => entry.name === name);
  if (!taken) {
    const find = findsLeft(world).find((each) => each.name === name);
    const hint = find?.echo === ECHO.located ? WHERE[kind] : 'Not yet located';
    return element('li', 'quest-unfound', `${zone} · ${hint}${find?.isTooDeep ? ' · too deep for this hull' : ''}`);
  }
  const entry = element(
    'li',
    '',
    element('strong', '', title),
    element('span', 'unit', ` ${zone}, ${metres(taken.depth)}`),
    element('p', '', text),
    element('p', 'quest-reward', describeReward(reward)),
  );
  entry.style.borderColor = colour;
  return entry;
}

function ending(world: World, close: () => void): HTMLElement[] {
  const { logbook, begunAt = 0 } = resource(world, Expedition);
  const last = logbook.find(({ name }) => name === LAST_FIND);
  if (!last) return [];
  const minutes = Math.ceil((last.tick - begunAt) / TICKS_PER_SECOND / 60);
  const figures = `${metres(last.depth)} down in ${minutes} min · hull failures: ${hullStateOf(world).failures}`;
  const { title, text } = FINDS[LAST_FIND];
  const lines = [element('strong', '', title), element('p', '', text), element('p', '', ENDING)];
  const card = element('div', 'quest-card', ...lines, element('p', 'quest-reward', figures));
  function goOn(): void {
    send(world, ChooseMode, { mode: 'sandbox' });
    close();
  }
  if (isExpedition(world)) card.append(actionButton('Go on in Sandbox, with every tool', goOn));
  return [card];
}

function pages(world: World, close: () => void): HTMLElement[] {
  if (resource(world, Expedition).begunAt === undefined) {
    return [element('p', '', 'This world is a Sandbox. Make a new world as an Expedition to hunt for finds.')];
  }
  const equipment = describeReward({
    hull: hullStateOf(world).rating,
    drill: store(world, Drill).radius[playerOf(world)],
    sonar: store(world, Sonar).range[playerOf(world)],
  });
  const entries = element('ol', '', ...FIND_NAMES.map((name) => entryFor(world, name)));
  return [...ending(world, close), element('p', 'quest-reward', equipment), entries];
}

function createLogbook(world: World) {
  const body = Object.assign(element('div', 'quest-pages'), { tabIndex: 0, role: 'group', ariaLabel: 'Finds' });
  const head = element('div', 'quest-head', element('h2', '', 'Logbook'), actionButton('Close', close));
  const node = Object.assign(element('div', 'quest-logbook', head, body), { role: 'dialog', ariaLabel: 'Logbook' });
  node.hidden = true;
  let hasFreshKey = false;

  function close(): void {
    focusGame(node);
    node.hidden = true;
  }
  function open(): void {
    if (findPlayer(world) === undefined) return;
    body.replaceChildren(...pages(world, close));
    node.hidden = false;
    body.scrollTop = 0;
    hasFreshKey = false;
    document.exitPointerLock?.();
    body.focus({ preventScroll: true });
  }
  // Here the arrows and Space scroll, and Escape closes only this.
  node.addEventListener('keydown', (event) => {
    // The last find opens this with the drill's key still down, which would scroll the ending out of sight.
    hasFreshKey ||= !event.repeat;
    if (!hasFreshKey) event.preventDefault();
    if (/^(Escape|Arrow|Space)/.test(event.code)) event.stopPropagation();
    if (event.code === 'Escape') close();
  });
  node.addEventListener('cancel', close);
  return { node, open, toggle: () => (node.hidden ? open() : close()) };
}

/** The hull's rating, and the button that opens the logbook. The last find opens it too, at the ending. */
export const logbookPanel: Panel = {
  name: 'logbook',
  create({ world }) {
    const logbook = createLogbook(world);
    resource(world, LogbookSwitch).toggle = logbook.toggle;
    const [rating, button] = [element('span', ''), actionButton('Logbook', logbook.toggle)];
    const status = element('div', 'quest-status', rating, button);
    const node = element('div', 'quest', status);
    function show(): void {
      if (!logbook.node.isConnected) node.closest('.hadal-game')?.append(logbook.node);
      setShown(status, isExpedition(world) && findPlayer(world) !== undefined);
      if (status.hidden) return;
      if (events(world, FindTaken).some(({ isLast }) => isLast)) logbook.open();
      const key = deviceInUse(world) === 'touch' ? '' : keysFor(world, 'Logbook').join();
      setText(rating, `Hull to ${metres(hullStateOf(world).rating)}`);
      setText(
        button,
        `Logbook ${resource(world, Expedition).logbook.length}/${FIND_NAMES.length}${key && ` (${key})`}`,
      );
    }
    return { node, show };
  },
};
