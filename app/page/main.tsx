import { effect } from '@preact/signals';
import { render } from 'preact';
import { connectedPads, standardPads } from '../../systems/input/gamepad.js';
import { Button } from '../../systems/ui/controls.js';
import { NoticeList } from '../../systems/ui/notices.js';
import { InputOwner } from '../../systems/ui/owner.js';
import { Shell } from '../../systems/ui/shell.js';
import { createLoop } from '../game/loop.js';
import { startSpareWorkers } from '../workers/spawn-web.js';
import { createMenu } from './menu/index.js';
import { Page } from './page.js';

startSpareWorkers(2);
const root = document.querySelector('main')!;
const page = new Page(createMenu);
const { layers, notices, screen, failure } = page;
const home = () => screen.home ?? root.querySelector<HTMLElement>('.hadal-failure [data-first]');
const owner = new InputOwner(root, layers, new AbortController().signal, home);

const holdGames = (base: HTMLElement | null) => void base?.append(screen.node);
const takeFocus = (shown: HTMLElement | null) => void (shown && home()?.focus());

/** In place of a game, when none could start. The stored worlds can still be exported. */
function Failure() {
  if (screen.shown.value || failure.value === undefined) return null;
  return (
    <div class="hadal-failure" ref={takeFocus}>
      {!layers.top && <NoticeList notices={notices} />}
      <p role="alert">{failure.value}</p>
      <Button isFirst onPress={page.openMenu}>
        Worlds
      </Button>
    </div>
  );
}

render(
  <>
    <h1>Hadal</h1>
    <Shell layers={layers} notices={notices} onDrawn={owner.followLayers}>
      <div ref={holdGames} />
      <Failure />
    </Shell>
  </>,
  root,
);

// The game's frames stop while the menu is open, so the page has its own.
const frames = createLoop((seconds) => {
  const pads = standardPads(connectedPads());
  owner.update(pads, pads.length > 0, seconds);
});
effect(() => {
  if (layers.top || !screen.shown.value) return frames.start();
  frames.stop();
  owner.rest();
});
setInterval(() => notices.prune(), 250);

addEventListener('keydown', (event) => {
  if (event.code !== 'Escape' || event.repeat || event.defaultPrevented) return;
  page.openMenu();
});
addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
addEventListener('drop', (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) event.preventDefault();
  page.importFiles(files);
});
