import type { Schedule } from '../src/ecs/schedule.js';

/** Every built-in system, in the order it runs. A world skips those that its plugins do not bring. */
export const schedule: Schedule = {
  // Each tick, 64 times a second.
  first: ['rememberVisuals', 'ageBricks', 'senseTerrain', 'senseSight', 'applyCommands'],
  update: [
    'steerSubmarine',
    'buoySubmarine',
    'editTerrain',
    'moveSubmarine',
    'wellUpLiquids',
    'flowLiquids',
    'packIdleLiquid',
    'quenchLava',
    'echoFinds',
    'takeFinds',
    'strainHull',
    'teachControls',
  ],
  last: ['stockFish', 'swimFish', 'ageFog', 'sweepSonar', 'streamChunks'],

  // Each frame: input, then the ticks that are due, then view and draw.
  input: ['readInput', 'useTool', 'pingWhileMoving'],
  view: [
    'meshChunks',
    'prefetchPing',
    'prefetchPools',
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
