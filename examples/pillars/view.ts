import type { GameOptions } from 'hadal/game';
import { pillars, temple } from './plugin.js';

export const options: GameOptions = { terrain: temple, spawn: temple.spawn, plugins: [pillars] };
