import { useState } from 'preact/hooks';
import { Button, FileButton, TextField } from '../../../systems/ui/controls.js';
import type { Page } from '../page.js';

const COPIED = 'Link copied. It shares the seed and terrain, not your digging.';
const NOT_COPIED = 'The browser did not allow copying. Copy the link from its field.';

export function Sharing({ page }: { page: Page }) {
  const { worlds, screen, layers } = page;
  const shown = screen.shown.value;
  /** It is of the game that was on show. */
  const [link, setLink] = useState<{ of: unknown; address: string; outcome: string }>();

  async function copyLink(): Promise<void> {
    const address = worlds.link();
    const copy = async () => (await navigator.clipboard.writeText(address), COPIED);
    setLink({ of: shown, address, outcome: await copy().catch(() => NOT_COPIED) });
  }

  async function chooseRegion(): Promise<void> {
    const { createSurroundingsLayer } = await import('../surroundings/layer.js');
    layers.open(createSurroundingsLayer(page, screen.shown.peek()!.game.sim, worlds.saver?.name ?? 'Recording'));
  }

  return (
    <>
      <div class="hadal-row">
        <Button isDisabled={!worlds.saver} onPress={() => page.run(copyLink)}>
          Copy link
        </Button>
        <Button isDisabled={!worlds.saver} onPress={() => page.run(() => worlds.exportRecording())}>
          Export recording
        </Button>
        <Button isDisabled={!shown} onPress={() => page.run(chooseRegion)}>
          Export surroundings…
        </Button>
        <FileButton onFiles={page.importFiles}>Import files…</FileButton>
      </div>
      <div role="status">
        {link && link.of === shown && (
          <>
            <TextField label="Link" isBare isReadOnly value={link.address} onChange={() => {}} />
            <p class="hadal-detail">{link.outcome}</p>
          </>
        )}
      </div>
      <p class="hadal-detail">You can also drop worlds, heightmaps, a model, a recording or a tile map on the page.</p>
    </>
  );
}
