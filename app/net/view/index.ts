/**
 * The game, as a guest in a host's world.
 * @module hadal/net/game
 */
import type { ComponentType } from 'preact';
import { localPlayerId } from '../../../components/player.js';
import { refuse } from '../../../src/validation/parse.js';
import type { ViewPlugin } from '../../../systems/input/view-plugin.js';
import { layersOf, noticesOf } from '../../../systems/ui/game.js';
import { Notices } from '../../../systems/ui/notices.js';
import { startGame, type Game, type GameOptions } from '../../game/index.js';
import { readInvitation } from '../guest/connection.js';
import { readGuestOptions, stayOf, type GuestOptions, type Stay } from '../guest/join.js';
import { openWebSocket } from '../guest/socket-web.js';
import { Visit, type Arrival, type GuestState } from '../guest/visit.js';
import { releaseControls } from '../release-controls.js';
import { crewPanel } from './crew-panel.js';
import { nameTagsPanel } from './name-tags.js';
import { createPlayersLayer } from './players-layer.js';

export { JoinError } from '../join-error.js';
export type { GuestState };

type WorldMaking = 'save' | 'recording' | 'mode' | 'seed' | 'seaLevel' | 'spawn' | 'without' | 'load' | 'plugins';

/** As for `startGame`, without what makes a world. */
export interface JoinGameOptions extends GuestOptions, Omit<GameOptions, WorldMaking> {
  /** Or a function that fetches them, given the names of the host's. */
  plugins?: readonly ViewPlugin[] | ((names: string[]) => Promise<readonly ViewPlugin[]>);
  /** Drawn in the menu of players. */
  MenuExtras?: ComponentType;
  /** Called with each game that starts: the first, and one for each resync. */
  onGame?: (game: Game) => void;
}

/** A place in a hosted world, with the game that shows it. */
export interface JoinedGame extends Stay {
  /** A resync replaces it, so do not keep it. */
  readonly game: Game;
}

const REFUSAL_SECONDS = 6;

const STATE_NOTICES: Partial<Record<GuestState, string>> = {
  reconnecting: 'The connection to the host was lost. Trying again…',
  resyncing: 'Fetching the world from the host again…',
};

const crewView: ViewPlugin = { name: 'hadal:crewView', view: { panels: [nameTagsPanel, crewPanel] } };

/** Fills `element` with a game in a host's world, and resolves once its first terrain is drawn. It stores nothing. */
export async function joinGame(
  element: HTMLElement,
  url: string | URL,
  options: JoinGameOptions = {},
): Promise<JoinedGame> {
  if (!(element instanceof HTMLElement)) refuse('joinGame', 'element', element, 'an HTML element');
  const invitation = readInvitation(url);
  const [own, { plugins: given = [], MenuExtras, onGame, ...gameOptions }] = readGuestOptions('joinGame', options);
  const notices = new Notices();
  const holder = element.appendChild(document.createElement('div'));
  holder.style.cssText = 'position: relative; width: 100%; height: 100%';
  let plugins: readonly ViewPlugin[] = [];
  let shown: { game: Game; node: HTMLElement } | undefined;
  let starting: Promise<unknown> = Promise.resolve();

  const openMenu = () =>
    gameOptions.onMenu ? gameOptions.onMenu() : shown && layersOf(shown.game.sim.world).open(menu);
  const hasInterface = gameOptions.interface !== false;

  const letGo = () =>
    shown && visit.state !== 'ended' && releaseControls(shown.game.sim.world, localPlayerId(shown.game.sim.world));
  const listeners = new AbortController();
  // A hidden tab gets no frame in which to send that its keys have come up.
  document.addEventListener('visibilitychange', () => document.hidden && letGo(), { signal: listeners.signal });

  /** The next game starts under the last, which stays in sight until then. */
  async function start({ save, without, load }: Arrival): Promise<void> {
    const node = holder.insertBefore(document.createElement('div'), holder.firstChild);
    Object.assign(node, { inert: shown !== undefined }).style.cssText = 'position: absolute; inset: 0';
    shown?.game.pause();
    letGo();
    const game = await startGame(node, {
      ...gameOptions,
      save,
      without,
      load,
      plugins: hasInterface ? [...plugins, crewView] : plugins,
      onMenu: openMenu,
      onPreferencesChange: (chosen) => ((gameOptions.preferences = chosen), options.onPreferencesChange?.(chosen)),
      onQualityChange: (chosen) => ((gameOptions.quality = chosen), options.onQualityChange?.(chosen)),
    });
    const earlier = shown;
    const hadFocus = earlier?.node.contains(document.activeElement);
    shown = { game, node: Object.assign(node, { inert: false }) };
    noticesOf(game.sim.world).guest.value = notices;
    earlier?.node.remove();
    if (hadFocus) node.querySelector<HTMLElement>('[role=application]')?.focus({ preventScroll: true });
    onGame?.(game);
    await earlier?.game.dispose();
  }

  async function release(): Promise<void> {
    listeners.abort();
    holder.remove();
    await starting;
    await shown?.game.dispose();
  }

  const visit: Visit = new Visit(invitation, {
    ...own,
    open: openWebSocket,
    terrain: gameOptions.terrain,
    pluginsFor: async (offer) =>
      (plugins = typeof given === 'function' ? await given(offer.plugins.map(([name]) => name)) : given),
    enter(arrival) {
      const started = start(arrival);
      starting = started.catch(() => {});
      return started;
    },
    onState(state) {
      const text = STATE_NOTICES[state];
      if (text) notices.warn('connection', text);
      else notices.hide('connection');
      own.onState(state);
    },
    onRefusal(text) {
      notices.show('refusal', text, { seconds: REFUSAL_SECONDS });
      own.onRefusal(text);
    },
  });
  const stay = stayOf(visit, own.key, release);
  const menu = createPlayersLayer(stay, MenuExtras);
  void visit.ended.then(({ message }) => notices.show('connection', message));
  holder.addEventListener('keydown', (event) => {
    if (hasInterface && event.code === 'Escape' && !event.repeat && !event.defaultPrevented) openMenu();
  });

  await visit.entered.catch((error: unknown) => {
    void release();
    throw error;
  });
  return Object.defineProperty(stay as JoinedGame, 'game', { get: () => shown!.game });
}
