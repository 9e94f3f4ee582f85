import { messageOf } from '../../src/validation/parse.js';
import { element } from '../../systems/render/element.js';
import { createMenu } from './menu/index.js';
import { createNotices } from './menu/notices.js';
import { styles } from './menu/styles.js';
import { Screen } from './screen.js';
import { WorldStore } from './storage/store.js';
import { Worlds } from './worlds.js';

const screen = new Screen(document.querySelector('main')!, () => menu.open());
const notices = createNotices();
const worlds = new Worlds(new WorldStore(), screen, notices, run);
const menu = createMenu({ worlds, screen, notices, run });
document.body.append(element('style', '', styles), ...menu.nodes, notices.node);

let lastAction = worlds.begin().catch((error) => screen.showFailure(messageOf(error)));

/** Actions take turns, with the game paused so that nothing is done in a world between saving and leaving it. */
function run(action: () => Promise<unknown>): void {
  lastAction = lastAction.then(async () => {
    const release = screen.hold();
    notices.hide('action');
    document.body.ariaBusy = 'true';
    try {
      await action();
    } catch (error) {
      notices.show('action', messageOf(error));
    }
    document.body.ariaBusy = null;
    release();
  });
}

addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
addEventListener('drop', (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  menu.importFile(file);
});
