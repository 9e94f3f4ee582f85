import { playerOf, send, type World } from 'hadal';
import { controlsFor, type GameOptions, type Panel } from 'hadal/game';
import { BAY, crates, cratesInBay, cratesOf, harbour, nearestToHook, Tow, towLineOf } from './plugin.js';

const TOW = 'Hook a crate, or let it go';

function adviceOf(world: World): string {
  const [player, [key = 'no key']] = [playerOf(world), controlsFor(world, TOW)];
  if (towLineOf(world, player) !== undefined) return `${key} lets go`;
  return nearestToHook(world, player) === undefined ? 'Go to a crate' : `${key} hooks`;
}

const tally: Panel = {
  name: 'tally',
  create({ world }) {
    const node = document.createElement('div');
    const show = () =>
      (node.textContent = `${cratesInBay(world).length} of ${cratesOf(world).length} in the bay · ${adviceOf(world)}`);
    return { node, show };
  },
};

// The game draws bodies and tethers, so this needs no visual.
export const options: GameOptions = {
  terrain: harbour,
  spawn: harbour.spawn,
  plugins: [
    {
      ...crates,
      view: {
        keys: [{ codes: ['KeyT'], label: TOW, pad: 'B', touch: 'Tow', press: (world) => send(world, Tow, {}) }],
        panels: [tally],
        mapSymbols: [() => [{ position: BAY.center, colour: '#FF5A36', label: 'Bay', throughFog: true }]],
      },
    },
  ],
};
