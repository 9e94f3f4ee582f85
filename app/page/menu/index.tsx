import { examples } from '../../../examples/index.js';
import { Button } from '../../../systems/ui/controls.js';
import type { Layer } from '../../../systems/ui/layers.js';
import type { Page } from '../page.js';
import { NewWorldForm } from './new-world-form.js';
import { Sharing } from './sharing.js';
import { WorldList } from './world-list.js';

function Menu({ page }: { page: Page }) {
  const { worlds } = page;
  return (
    <div class="hadal-menu">
      <WorldList page={page} />
      <h3>New world</h3>
      <NewWorldForm create={(name, origin) => page.runAndClose(() => worlds.create(name, origin))} />
      <h3>Share</h3>
      <Sharing page={page} />
      <h3>Examples</h3>
      <ul class="hadal-examples">
        {examples.map(({ name, label, summary }) => (
          <li>
            <Button onPress={() => page.runAndClose(() => worlds.create('', { example: name }))}>{label}</Button>
            <span class="hadal-detail">{summary}</span>
          </li>
        ))}
      </ul>
      <p class="hadal-detail">
        <a href="lab.html">Open the lab</a> to design terrain and tile maps.
      </p>
    </div>
  );
}

export const createMenu = (page: Page): Layer => ({ name: 'Worlds', look: 'dialog', View: () => <Menu page={page} /> });
