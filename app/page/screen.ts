import { element } from '../../systems/render/element.js';
import { startGame, type Game } from '../game/index.js';
import { loadExample, withExample, type LoadedExample, type PageOptions } from './examples.js';
import { pagePlugins } from './plugins.js';
import { preferenceOptions } from './preferences.js';
import { qualityOptions } from './quality.js';

declare global {
  interface Window {
    /** The running game, once its first terrain is drawn. */
    hadal?: Game;
  }
}

/** A game with an element of its own, so that the next one can start, or fail to, without disturbing it. */
export interface Showing {
  readonly game: Game;
  readonly node: HTMLElement;
  readonly example?: LoadedExample;
  /** A system threw. Such a game is never resumed. */
  readonly hasStopped: () => boolean;
}

/** Shows one game at a time. */
export class Screen {
  private shown: Showing | undefined;
  private holds = 0;

  constructor(
    private readonly main: HTMLElement,
    private readonly onMenu: () => void,
  ) {}

  /** Starts a game over the one shown, and leaves it paused, for `show`. */
  async start(options: PageOptions): Promise<Showing> {
    const example = await loadExample(options);
    const node = this.main.appendChild(element('div', ''));
    let hasStopped = false;
    function onStop(error: Error): void {
      hasStopped = true;
      options.onStop?.(error);
    }
    try {
      const game = await startGame(node, {
        ...withExample({ ...options, plugins: pagePlugins }, example),
        onStop,
        onMenu: this.onMenu,
        ...qualityOptions(),
        ...preferenceOptions(),
        compute: (new URLSearchParams(location.search).get('compute') || undefined) as PageOptions['compute'],
      });
      game.pause();
      return { game, node, example, hasStopped: () => hasStopped };
    } catch (error) {
      node.remove();
      throw error;
    }
  }

  show(showing: Showing | undefined): void {
    this.shown?.game.pause();
    this.shown = showing;
    window.hadal = showing?.game;
    // Moving a node would take the focus and the captured mouse from it.
    for (const child of [...this.main.children]) if (child !== showing?.node) child.remove();
    if (showing && !showing.node.isConnected) this.main.append(showing.node);
    this.runIfFree();
  }

  /** In place of a game, when none could start. */
  showFailure(text: string): void {
    this.main.replaceChildren(Object.assign(element('p', '', text), { role: 'alert' }));
  }

  /** Pauses whatever is shown until the returned function has been called, once. */
  hold(): () => void {
    this.holds++;
    this.shown?.game.pause();
    return () => {
      this.holds--;
      this.runIfFree();
    };
  }

  private runIfFree(): void {
    if (this.holds > 0 || !this.shown || this.shown.hasStopped()) return;
    this.shown.game.resume();
    this.shown.node.querySelector<HTMLElement>('[role=application]')?.focus();
  }
}
