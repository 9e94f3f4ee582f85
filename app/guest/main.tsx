// The page that an invitation opens: it asks for a name, and then is the game.
import { signal } from '@preact/signals';
import { render } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { MAX_NAME_LENGTH } from '../../src/net/limits.js';
import { tidyPlayerName } from '../../src/net/protocol.js';
import { messageOf } from '../../src/validation/parse.js';
import { Button, Form, Progress, SubmitButton, TextField } from '../../systems/ui/controls.js';
import { readInvitation } from '../net/guest/connection.js';
import { JoinError, joinGame, type JoinedGame } from '../net/view/index.js';
import { preferenceOptions } from '../page/preferences.js';
import { qualityOptions } from '../page/quality.js';
import { exportFile } from '../page/world-files.js';
import { fetchHostModule, withExamples } from './host-plugins.js';
import { keyFor, lastName, nameOfTab, setNameOfTab } from './identity.js';

declare global {
  interface Window {
    /** The connection, once the first terrain is drawn. `hadal` is its game. */
    hadalGuest?: JoinedGame;
  }
}

const dive = Object.assign(document.createElement('div'), { className: 'hadal-dive' });
const name = signal(nameOfTab() ?? lastName.get() ?? '');
const stage = signal<'asking' | 'joining' | 'playing'>('asking');
const outcome = signal<{ text: string; isFault: boolean } | undefined>();

function KeepCopy() {
  const save = async () => exportFile('Shared dive', 'save', await window.hadal!.sim.save());
  return (
    <>
      <h3>Keep a copy</h3>
      <div class="hadal-row">
        <Button onPress={save}>Export world</Button>
      </div>
    </>
  );
}

/** A reload must find the host after it has replaced the secret. */
function followInvitation(): void {
  if (window.hadalGuest) history.replaceState(history.state, '', window.hadalGuest.url + location.search);
}

async function connect(chosen: string): Promise<JoinedGame> {
  const invitation = readInvitation(location.href).href;
  const hostModule = await fetchHostModule(invitation).catch((cause: unknown) => {
    // A browser's own message would show the address, and so the secret.
    const isUnfetched = messageOf(cause).includes(invitation) || /module script failed/.test(messageOf(cause));
    const text = isUnfetched
      ? 'The host cannot be reached, or has replaced this invitation. Reload the page to try again.'
      : `The host's plugins failed in this browser: ${messageOf(cause)}`;
    throw new Error(text, { cause });
  });
  return joinGame(dive, invitation, {
    name: chosen,
    key: keyFor(chosen),
    patience: Infinity,
    plugins: (names) => withExamples(hostModule, names),
    terrain: hostModule.terrain,
    MenuExtras: KeepCopy,
    onGame: (game) => (window.hadal = game),
    onState: followInvitation,
    ...qualityOptions(() => {}),
    ...preferenceOptions(),
  });
}

async function play(): Promise<void> {
  const chosen = tidyPlayerName(name.value) || 'Diver';
  lastName.set(chosen);
  setNameOfTab(chosen);
  [stage.value, outcome.value] = ['joining', undefined];
  try {
    const joined = (window.hadalGuest = await connect(chosen));
    stage.value = 'playing';
    dive.querySelector<HTMLElement>('[role=application]')?.focus();
    const ending = await joined.ended;
    await joined.close();
    throw ending;
  } catch (error) {
    const reason = error instanceof JoinError ? error.reason : undefined;
    const advice = reason === 'incompatible' ? ' If the host has been restarted, reload this page.' : '';
    window.hadal = window.hadalGuest = undefined;
    setNameOfTab(undefined);
    [stage.value, outcome.value] = ['asking', { text: messageOf(error) + advice, isFault: reason !== 'left' }];
  }
}

function NameForm() {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.select(), []);
  useEffect(() => field.current?.focus(), []);
  return (
    <Form class="hadal-new-world" onSubmit={play}>
      <TextField
        label="Your name"
        value={name.value}
        maxLength={MAX_NAME_LENGTH}
        inputRef={field}
        onChange={(text) => (name.value = text)}
      />
      <SubmitButton>Join</SubmitButton>
    </Form>
  );
}

function Lobby() {
  if (stage.value === 'playing') return null;
  return (
    <div class="hadal-lobby">
      <div>
        <h2>Dive together</h2>
        {outcome.value && <p role={outcome.value.isFault ? 'alert' : 'status'}>{outcome.value.text}</p>}
        {stage.value === 'asking' ? <NameForm /> : <Progress label="Joining" />}
        <p class="hadal-detail">
          {stage.value === 'asking'
            ? 'The same name in this browser brings you back to the same submarine.'
            : 'Joining…'}
        </p>
      </div>
    </div>
  );
}

render(
  <>
    <h1>Hadal</h1>
    <div ref={(node) => void node?.append(dive)} />
    <Lobby />
  </>,
  document.querySelector('main')!,
);
if (nameOfTab() !== undefined) void play();
