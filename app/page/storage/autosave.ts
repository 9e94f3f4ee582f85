import type { Saver } from './saver.js';

const AUTOSAVE_MILLISECONDS = 3000;

/** For the life of the page, saves whichever world is open: every few seconds, and when the tab is hidden or closes. */
export function startAutosave(currentSaver: () => Saver | undefined): void {
  async function saveAndWait(): Promise<void> {
    await currentSaver()?.save();
    setTimeout(() => void saveAndWait(), AUTOSAVE_MILLISECONDS);
  }
  void saveAndWait();
  document.addEventListener('visibilitychange', () => document.hidden && void currentSaver()?.saveNow());
  addEventListener('pagehide', () => void currentSaver()?.saveNow());
}
