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
  input: ['readInput', 'hadal:sendControls', 'useTool', 'pingWhileMoving'],
  view: [
    'meshChunks',
    'prefetchPing',
    'prefetchPools',
    'hideSealedCaves',
    'fadeChunks',
    'meshLiquids',
    'showLiquids',
    'hadal:updateCamera',
    'followCamera',
    'hadal:streamAroundCamera',
    'drawFogIn',
    'lightWater',
    'hadal:lightLamps',
    'lightShadows',
    'lightLiquids',
    'previewTool',
    'throwDebris',
    'showFish',
    'showPlants',
    'showVisuals',
    'showDisplay',
    'hadal:soundSubmarine',
    'hadal:soundPings',
    'playSounds',
  ],
  draw: ['renderScene'],
};
