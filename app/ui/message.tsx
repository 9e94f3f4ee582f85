import { isGuestCopy } from '../../components/player.js';
import { Button } from '../../systems/ui/controls.js';
import { useGame } from '../../systems/ui/game.js';
import { useLayer } from '../../systems/ui/shell.js';

/** Why the game cannot go on. The player cannot close it, only leave by the host's menu. */
export function Message({ text, onMenu }: { text: string; onMenu?: () => void }) {
  useLayer({ key: ({ code }) => code === 'Escape' && (onMenu?.(), true), pad: (press) => press === 'B' });
  const { world } = useGame();
  return (
    <div class="hadal-message">
      <p role="alert">{text}</p>
      {onMenu && <Button onPress={onMenu}>{isGuestCopy(world) ? 'Players' : 'Worlds'}</Button>}
    </div>
  );
}
