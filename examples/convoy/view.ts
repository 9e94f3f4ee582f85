import { playerOf, send, store, type World } from 'hadal';
import type { GameOptions } from 'hadal/game';
import { convoy, Escort, escortsOf, FormUp } from './plugin.js';

function changeFormation(world: World): void {
  const [first] = escortsOf(world, playerOf(world));
  send(world, FormUp, { formation: store(world, Escort).right[first] === 0 ? 'wedge' : 'file' });
}

// The game draws every submarine, so this needs no visual.
export const options: GameOptions = {
  plugins: [{ ...convoy, view: { keys: [{ codes: ['KeyK'], label: 'Change formation', press: changeFormation }] } }],
};
