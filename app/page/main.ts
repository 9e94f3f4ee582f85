import { startGame, type Game } from '../game/index.js';
import { optionsFromQuery } from './query.js';

declare global {
  interface Window {
    /** The running game, once its first terrain is drawn. */
    hadal?: Game;
  }
}

const main = document.querySelector('main')!;
try {
  window.hadal = await startGame(main, optionsFromQuery(location.search));
} catch (error) {
  const message = document.createElement('p');
  message.role = 'alert';
  message.textContent = error instanceof Error ? error.message : String(error);
  main.replaceChildren(message);
}
