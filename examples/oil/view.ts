import { headingOf, positionOf, Pour, send, vec, type World } from 'hadal';
import type { GameOptions } from 'hadal/game';
import { canopy, oil } from './plugin.js';

function spill(world: World): void {
  send(world, Pour, { liquid: 'oil', at: vec.along(positionOf(world), headingOf(world), 10), volume: 40 });
}

export const options: GameOptions = {
  terrain: canopy,
  spawn: canopy.spawn,
  plugins: [{ ...oil, view: { keys: [{ codes: ['KeyO'], label: 'Spill oil', press: spill }] } }],
};
