import { isGuestCopy } from '../../components/player.js';
import { resource, type World } from '../../src/ecs/index.js';
import { deviceInUse } from '../../systems/input/devices.js';
import { controlsFor } from '../../systems/input/key-names.js';
import { Pause, setPause } from '../../systems/input/pause.js';
import { Button } from '../../systems/ui/controls.js';
import { usePolled } from '../../systems/ui/frames.js';
import { layersOf } from '../../systems/ui/game.js';
import type { Layer } from '../../systems/ui/layers.js';
import { useLayer } from '../../systems/ui/shell.js';
import { openSettings, settingsLayer } from './settings/keys.js';

function PauseCard({ world, onMenu }: { world: World; onMenu?: () => void }) {
  const resume = useLayer({ key: ({ code }) => code === 'Escape' && onMenu !== undefined && (onMenu(), true) });
  const [key] = usePolled(() => (deviceInUse(world) === 'touch' ? [] : controlsFor(world, 'Pause')));
  return (
    <div class="hadal-pause">
      <h2>Paused</h2>
      {isGuestCopy(world) && <p class="hadal-detail">The others dive on</p>}
      <Button look="primary" isFirst onPress={resume}>
        Resume
      </Button>
      <Button onPress={() => openSettings(world)}>Settings</Button>
      {onMenu && <Button onPress={onMenu}>{isGuestCopy(world) ? 'Players' : 'World menu'}</Button>}
      <p class="hadal-detail">{key ? `Press ${key} to go on` : 'Tap anywhere to go on'}</p>
    </div>
  );
}

/** Gives a function to call each frame, which shows the pause card while the game is paused. */
export function createPauseScreen(world: World, onMenu?: () => void): () => void {
  const layers = layersOf(world);
  const layer: Layer = {
    name: 'Paused',
    look: 'card',
    passes: [],
    View: () => <PauseCard world={world} onMenu={onMenu} />,
    onClose: () => setPause(world, false),
  };
  return () => {
    if (!resource(world, Pause).isOn) layers.close(layer);
    // The settings pause the game too, and say so well enough.
    else if (!layers.isOpen(layer) && !layers.isOpen(settingsLayer(world))) layers.open(layer);
  };
}
