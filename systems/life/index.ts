export { positionsOf } from '../../src/life/shoal.js';
export { addShoal, AddShoal, type ShoalRequest } from './commands.js';
export { Shoal, Shoals } from './components.js';
