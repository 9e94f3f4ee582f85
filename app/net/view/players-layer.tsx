import type { ComponentType } from 'preact';
import { useState } from 'preact/hooks';
import { Button, ConfirmButton, TextField } from '../../../systems/ui/controls.js';
import { usePolled } from '../../../systems/ui/frames.js';
import { useGame } from '../../../systems/ui/game.js';
import type { Layer } from '../../../systems/ui/layers.js';
import type { Stay } from '../guest/join.js';
import { crewOf, describeRange } from './crew.js';

const COPIED = 'Link copied. Anyone who has it can join.';
const NOT_COPIED = 'The browser did not allow copying. Copy the link from its field.';

function Roll({ stay }: { stay: Stay }) {
  const { world } = useGame();
  const rows = usePolled(() =>
    crewOf(world)
      .sort((a, b) => Number(b.isLocal) - Number(a.isLocal) || Number(a.isAway) - Number(b.isAway))
      .map(({ name, range, isAway, isLocal }) => {
        const line =
          stay.state === 'playing' ? `${10 * Math.ceil(stay.roundTrip / 10)} ms to the host and back` : 'not connected';
        return [name, isLocal ? `You · ${line}` : isAway ? 'Away' : describeRange(range)];
      }),
  );
  return (
    <ul class="hadal-roll" aria-label="Players">
      {rows.map(([name, detail]) => (
        <li>
          <bdi>{name}</bdi>
          <span>{detail}</span>
        </li>
      ))}
    </ul>
  );
}

/** The link shows only when asked for, since a screen may be shared. */
function Invitation({ stay }: { stay: Stay }) {
  const [outcome, setOutcome] = useState<string>();
  const url = usePolled(() => stay.url);
  const copy = async () => (await navigator.clipboard.writeText(url), COPIED);
  return (
    <>
      <div class="hadal-row">
        <Button onPress={async () => setOutcome(await copy().catch(() => NOT_COPIED))}>Copy invitation</Button>
      </div>
      <div role="status">
        {outcome === NOT_COPIED && <TextField label="Invitation" isBare isReadOnly value={url} onChange={() => {}} />}
        {outcome && <p class="hadal-detail">{outcome}</p>}
      </div>
    </>
  );
}

/** A guest's menu. The world runs on under it. `Extras` is the page's own part. */
export const createPlayersLayer = (stay: Stay, Extras?: ComponentType): Layer => ({
  name: 'Players',
  look: 'dialog',
  View: () => (
    <div class="hadal-players">
      <Roll stay={stay} />
      <h3>Invite</h3>
      <Invitation stay={stay} />
      {Extras && <Extras />}
      <h3>Leave</h3>
      <div class="hadal-row">
        <Button onPress={() => stay.close()}>Leave for now</Button>
        <ConfirmButton
          question="Give up your submarine and your undo?"
          answer="Give them up"
          onPress={() => stay.leave()}
        >
          Leave for good
        </ConfirmButton>
      </div>
      <p class="hadal-detail">What you dug stays. Your submarine waits for you, unless you leave for good.</p>
    </div>
  ),
});
