import { Expedition, Find, HullState, Training } from '../components/expedition.js';
import type { Plugin } from '../src/ecs/index.js';
import { ChooseMode, SkipLessons } from '../systems/actions/choose-mode.js';
import { echoFinds } from '../systems/sim/echo-finds.js';
import { strainHull } from '../systems/sim/strain-hull.js';
import { takeFinds } from '../systems/sim/take-finds.js';
import { teachControls } from '../systems/sim/teach-controls.js';

/** Finds, the hull's rating and the first lessons. It does nothing until `ChooseMode` begins an expedition. */
export const expedition: Plugin = {
  name: 'expedition',
  components: [Find],
  resources: [Expedition, HullState, Training],
  commands: [ChooseMode, SkipLessons],
  systems: [echoFinds, takeFinds, strainHull, teachControls],
};
