export { AMBIENCE } from '../../systems/expedition/view/scene/sounds/ambience.js';
export { EFFECTS, GEAR_LOOPS } from '../../systems/expedition/view/scene/sounds/effects.js';
export { VOICES } from '../../systems/expedition/view/scene/sounds/voices.js';
