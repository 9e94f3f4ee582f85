import { signal } from '@preact/signals';
import { TICKS_PER_SECOND } from '../../src/ecs/index.js';
import type { ViewPlugin } from '../../systems/input/view-plugin.js';
import { Button, Progress } from '../../systems/ui/controls.js';
import { usePolled } from '../../systems/ui/frames.js';
import { definePanel, useGame } from '../../systems/ui/game.js';
import type { Replay } from '../saves/replay.js';

type Playback = Replay['playback'];

function clock(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

function verdictOf({ divergedAt, rulesChanged, startTick, isFinished }: Playback): string {
  if (rulesChanged) return 'Another version of the game recorded this, so it may play out differently.';
  if (divergedAt !== undefined) {
    return `Diverged from the recording by ${clock(divergedAt - startTick)} (tick ${divergedAt}).`;
  }
  return isFinished ? 'Finished: it matched the recording.' : '';
}

function WatchBar({ name, playback, leave }: { name: string; playback: Playback; leave: () => unknown }) {
  const { world } = useGame();
  const length = playback.endTick - playback.startTick;
  const [time, percent, verdict] = usePolled(() => {
    const played = world.tick - playback.startTick;
    return [clock(played), length > 0 ? Math.floor((100 * played) / length) : 100, verdictOf(playback)] as const;
  });
  return (
    <section aria-label="Recording">
      <div class="hadal-row">
        <span class="hadal-name">
          Watching “<bdi>{name}</bdi>”
        </span>
        <span class="hadal-detail">
          {time} / {clock(length)}
        </span>
        <Button onPress={leave}>Back to my world</Button>
      </div>
      <Progress label="Progress" share={percent / 100} />
      <div class="hadal-verdict" role="status">
        {verdict}
      </div>
    </section>
  );
}

/** A plugin whose panel shows a recording's progress and verdict, once `playback` has been set. */
export function createWatchBar(name: string, leave: () => unknown) {
  const playback = signal<Playback | undefined>();
  const View = () => playback.value && <WatchBar name={name} playback={playback.value} leave={leave} />;
  const panel = definePanel({ name: 'hadal:watch', dock: 'top', class: 'hadal-watch', View });
  return { playback, plugin: { name: 'hadal:watch', view: { panels: [panel] } } satisfies ViewPlugin };
}
