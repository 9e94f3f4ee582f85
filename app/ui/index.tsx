import { signal, type Signal } from '@preact/signals';
import { render } from 'preact';
import type { PanelContext } from '../../systems/input/view-plugin.js';
import { Frames, type FrameWork } from '../../systems/ui/frames.js';
import { GameContext } from '../../systems/ui/game.js';
import { LayerStack, type Layer } from '../../systems/ui/layers.js';
import { Notices } from '../../systems/ui/notices.js';
import { InputOwner } from '../../systems/ui/owner.js';
import { Shell } from '../../systems/ui/shell.js';
import { Hud, type HudOptions } from './hud.js';
import { Message } from './message.js';
import { styles } from './styles.generated.js';

/** Builds the canvas and all that lies over it, inside `parent`, until `stop` aborts. */
export function createInterface(parent: HTMLElement, options: HudOptions, stop: AbortSignal) {
  const root = Object.assign(document.createElement('div'), {
    className: 'hadal-game hadal-kit',
    tabIndex: 0,
    role: 'application',
    ariaLabel: 'Hadal',
  });
  parent.append(root);
  const [layers, notices] = [new LayerStack(), new Notices()];
  const owner = new InputOwner(root, layers, stop);
  const frames: FrameWork = new Set();
  /** Absent until the world has opened. */
  const game: Signal<PanelContext | undefined> = signal();

  const App = () => (
    <GameContext.Provider value={game.value}>
      <Frames.Provider value={frames}>
        <style>{styles}</style>
        <Shell layers={layers} notices={notices} onDrawn={owner.followLayers}>
          <canvas class="hadal-canvas" />
          <Hud {...options} game={game.value} notices={notices} layers={layers} />
        </Shell>
      </Frames.Provider>
    </GameContext.Provider>
  );
  render(<App />, root);
  stop.addEventListener('abort', () => (render(null, root), root.remove()));

  const text = signal('');
  const message: Layer = {
    name: 'Stopped',
    look: 'screen',
    View: () => <Message text={text.value} onMenu={options.onMenu} />,
  };

  /** Covers the game with a message, or uncovers it. */
  function showMessage(said: string | undefined): void {
    if (said === undefined) return layers.close(message);
    text.value = said;
    layers.open(message);
  }

  return { root, canvas: root.querySelector('canvas')!, layers, notices, owner, frames, game, showMessage };
}

export type GameInterface = ReturnType<typeof createInterface>;
