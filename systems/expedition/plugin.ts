import type { Plugin } from '../public.js';
import { ChooseMode, SkipLessons } from './commands.js';
import { Expedition, Find, HullState, Training } from './components.js';
import { echoFinds } from './echo-finds.js';
import { limitGuests } from './limit-guests.js';
import { strainHull } from './strain-hull.js';
import { equip, takeFinds } from './take-finds.js';
import { teachControls } from './teach-controls.js';

/** Finds, the hull's rating and the first lessons. It does nothing until `ChooseMode` begins an expedition. */
export const expedition: Plugin = {
  name: 'expedition',
  needs: ['edits', 'liquid', 'submarine', 'sonar'],
  components: [Find, HullState],
  resources: [Expedition, Training],
  commands: [ChooseMode, SkipLessons],
  systems: [echoFinds, takeFinds, strainHull, teachControls],
  hooks: [limitGuests],
  setupPlayer: equip,
};
