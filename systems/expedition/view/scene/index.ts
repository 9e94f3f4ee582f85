import { findVisual } from './find-visual.js';
import { soundExpedition } from './sound-expedition.js';

export const sceneVisuals = [findVisual];
export const sceneSystems = [soundExpedition];
