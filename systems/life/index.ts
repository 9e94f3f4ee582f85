export { positionsOf } from '../../src/life/shoal.js';
export { defineSpecies, type SpeciesDefinition } from '../../src/life/species.js';
export { addShoal, AddShoal, type ShoalRequest } from './commands.js';
export { Shoal, Shoals } from './components.js';
