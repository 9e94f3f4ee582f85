// Everything that lies over the picture has a cell of one grid, in hud.css, so nothing can cover anything else.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isGuestCopy } from '../../components/player.js';
import type { PanelContext } from '../../systems/input/view-plugin.js';
import { deviceInUse } from '../../systems/input/devices.js';
import { setPause } from '../../systems/input/pause.js';
import { Button, Icon, Progress } from '../../systems/ui/controls.js';
import { usePolled } from '../../systems/ui/frames.js';
import type { LayerStack } from '../../systems/ui/layers.js';
import { NoticeList, type Notices } from '../../systems/ui/notices.js';
import { openSettings } from './settings/keys.js';
import { TouchControls } from './touch-controls.js';

export interface HudOptions {
  /** Opens the host page's own menu. Given this, the corner and the pause screen have a button for it. */
  onMenu?: () => void;
  /** With `false` there are no built-in panels, tools, keys, touch controls or pause screen. Your plugins' remain. */
  interface?: boolean;
}

const PAUSE_ICON = 'M9 6v12M15 6v12';
const SETTINGS_ICON = 'M4 7h16M4 12h16M4 17h16M9 5v4M16 10v4M7 15v4';

/** The pointer goes through a dock, except while it holds more than it has room for, and so must scroll. */
function Dock({ side, children }: { side: string; children?: ComponentChildren }) {
  const dock = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const node = dock.current!;
    const observer = new ResizeObserver(() => {
      if (node.scrollHeight > node.clientHeight + 1) node.tabIndex = 0;
      else node.removeAttribute('tabindex');
    });
    for (const each of [node, ...node.children]) observer.observe(each);
    return () => observer.disconnect();
  }, []);
  return (
    <div class={`hadal-dock hadal-${side}`} ref={dock} role="group" aria-label={`Panels, ${side}`}>
      <div class="hadal-panels" data-dock={side} />
      <div class="hadal-panels">{children}</div>
    </div>
  );
}

/** Shows until the first view has loaded. */
function Loading({ game }: { game: PanelContext | undefined }) {
  const most = useRef(1);
  const isDone = useRef(false);
  const percent = usePolled(() => {
    if (!game?.world.frame.elapsed && !game?.world.tick) return 0;
    const pending = isDone.current ? 0 : (game.stats().pendingChunks ?? 0);
    isDone.current = pending === 0;
    return Math.floor(100 * (1 - pending / (most.current = Math.max(most.current, pending))));
  });
  if (percent === 100) return null;
  return (
    <div class="hadal-progress">
      <span class="hadal-label">Sounding the deep</span>
      <Progress label="Loading terrain" share={percent / 100} />
    </div>
  );
}

interface HudProps extends HudOptions {
  game: PanelContext | undefined;
  layers: LayerStack;
  notices: Notices;
}

export function Hud({ game, layers, notices, onMenu, interface: hasInterface = true }: HudProps) {
  const world = hasInterface ? game?.world : undefined;
  const isTouching = usePolled(() => world !== undefined && deviceInUse(world) === 'touch');
  return (
    <>
      <div class="hadal-hud" data-touching={isTouching || undefined}>
        <Dock side="top">
          {!layers.top && <NoticeList notices={notices} />}
          {hasInterface && <Loading game={game} />}
        </Dock>
        <Dock side="left" />
        <Dock side="right" />
        {world && (
          <div class="hadal-corner">
            <Button label="Pause" onPress={() => setPause(world, true)}>
              <Icon path={PAUSE_ICON} />
            </Button>
            <Button label="Settings" onPress={() => openSettings(world)}>
              <Icon path={SETTINGS_ICON} />
            </Button>
          </div>
        )}
        {world && onMenu && (
          <Button class="hadal-opener" onPress={onMenu}>
            {isGuestCopy(world) ? 'Players' : 'Worlds'}
          </Button>
        )}
        {isTouching && <TouchControls />}
      </div>
      <div class="hadal-over" data-dock="over" />
    </>
  );
}
