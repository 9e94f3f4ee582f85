import { TICKS_PER_SECOND } from '../../../src/ecs/index.js';
import { element, setText } from '../../../systems/render/element.js';
import type { Game } from '../../game/index.js';
import { button } from './controls.js';

const REFRESH_MILLISECONDS = 200;

function clock(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

function verdictOf({ divergedAt, rulesChanged, startTick, isFinished }: NonNullable<Game['playback']>): string {
  if (rulesChanged) return 'Another version of the game recorded this, so it may play out differently.';
  if (divergedAt !== undefined) {
    return `Diverged from the recording by ${clock(divergedAt - startTick)} (tick ${divergedAt}).`;
  }
  return isFinished ? 'Finished: it matched the recording.' : '';
}

/** Shows the progress and verdict of a game that plays a recording. Returns what removes it. */
export function createWatchBar(name: string, game: Game, leave: () => void): () => void {
  const playback = game.playback!;
  const length = playback.endTick - playback.startTick;
  const progress = Object.assign(element('progress', 'grow'), { max: length, ariaLabel: 'Progress' });
  const time = element('span', 'detail');
  const verdict = Object.assign(element('div', 'verdict'), { role: 'status' });
  const title = element('div', 'name', 'Watching “', element('bdi', '', name), '”');
  const bar = element(
    'section',
    'watch',
    title,
    element('div', 'row', progress, time, button('Back to my world', leave)),
    verdict,
  );
  bar.ariaLabel = 'Recording';

  function refresh(): void {
    const played = game.sim.tick - playback.startTick;
    progress.value = played;
    setText(time, `${clock(played)} / ${clock(length)}`);
    setText(verdict, verdictOf(playback));
  }

  refresh();
  const timer = setInterval(refresh, REFRESH_MILLISECONDS);
  document.body.append(bar);
  return () => {
    clearInterval(timer);
    bar.remove();
  };
}
