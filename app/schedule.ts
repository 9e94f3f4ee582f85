import type { Outline } from '../src/ecs/order.js';

/** Every built-in system, in the order it runs. A world skips those that its plugins do not bring. */
export const schedule: Outline = {
  // Each tick, 64 times a second.
  first: ['rememberVisuals', 'senseTerrain', 'applyCommands'],
  update: [
    'steerSubmarine',
    'buoySubmarine',
    'editTerrain',
    'moveSubmarine',
    'wellUpLiquids',
    'flowLiquids',
    'quenchLava',
    'echoFinds',
    'takeFinds',
    'strainHull',
    'teachControls',
  ],
  last: ['stockFish', 'swimFish', 'sweepSonar', 'streamChunks'],

  // Each frame: input, then the ticks that are due, then view and draw.
  input: ['readInput', 'useTool', 'pingWhileMoving'],
  view: [
    'meshChunks',
    'readAhead',
    'hideSealedCaves',
    'fadeChunks',
    'meshLiquids',
    'showLiquids',
    'poseSubmarine',
    'followCamera',
    'drawFogIn',
    'lightWater',
    'lightShadows',
    'lightLiquids',
    'previewTool',
    'blowBubbles',
    'throwDebris',
    'showFish',
    'showPlants',
    'showPing',
    'showVisuals',
    'showDisplay',
    'playSounds',
  ],
  draw: ['renderScene'],
};
