import { signal } from '@preact/signals';
import { startGame, type Game } from '../game/index.js';
import { loadExample, withExample, type LoadedExample, type PageOptions } from './examples.js';
import type { OnFault } from './parameters.js';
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
  /** Holds the games' elements. */
  readonly node = Object.assign(document.createElement('div'), { className: 'hadal-games' });
  readonly shown = signal<Showing | undefined>();
  private holds = 0;

  constructor(
    private readonly onMenu: () => void,
    private readonly onFault: OnFault,
  ) {}

  /** What takes the keys for the game on show. */
  get home(): HTMLElement | null {
    return this.shown.peek()?.node.querySelector('[role=application]') ?? null;
  }

  /** Starts a game over the one shown, and leaves it paused, for `show`. */
  async start(options: PageOptions): Promise<Showing> {
    const example = await loadExample(options);
    const node = this.node.appendChild(document.createElement('div'));
    let hasStopped = false;
    function onStop(error: Error): void {
      hasStopped = true;
      options.onStop?.(error);
    }
    try {
      const game = await startGame(node, {
        ...withExample({ ...options, plugins: [...(pagePlugins ?? []), ...(options.plugins ?? [])] }, example),
        onStop,
        onMenu: this.onMenu,
        ...qualityOptions(this.onFault),
        ...preferenceOptions(),
      });
      game.pause();
      return { game, node, example, hasStopped: () => hasStopped };
    } catch (error) {
      node.remove();
      throw error;
    }
  }

  show(showing: Showing | undefined): void {
    this.shown.peek()?.game.pause();
    this.shown.value = showing;
    window.hadal = showing?.game;
    // Moving a node would take the focus and the captured mouse from it.
    for (const child of [...this.node.children]) if (child !== showing?.node) child.remove();
    if (showing && !showing.node.isConnected) this.node.append(showing.node);
    this.runIfFree();
  }

  /** Pauses whatever is shown until the returned function has been called, once. */
  hold(): () => void {
    this.holds++;
    this.shown.peek()?.game.pause();
    return () => {
      this.holds--;
      this.runIfFree();
    };
  }

  private runIfFree(): void {
    const shown = this.shown.peek();
    if (this.holds > 0 || !shown || shown.hasStopped()) return;
    shown.game.resume();
    if (!shown.node.contains(document.activeElement)) this.home?.focus();
  }
}
