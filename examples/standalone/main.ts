import { startGame } from 'hadal/game';
import { odometer } from './odometer.js';

const game = await startGame(document.querySelector('main')!, { seed: 7, terrain: 'hills', plugins: [odometer] });

// To try from the browser's console: game.sim.stats().metresTravelled
Object.assign(window, { game });
