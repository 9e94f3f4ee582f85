export { ChooseMode, SkipLessons } from './commands.js';
export { Expedition, Find, FindLocated, FindTaken, HullFailed, HullState, hullStateOf } from './components.js';
export { findsLeft, nextFind } from './finds.js';
