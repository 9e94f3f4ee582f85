import type { Schedule } from '../src/ecs/schedule.js';

/**
 * Every built-in system, in the order it runs. A world skips those that its plugins do not bring.
 * A new name starts with `hadal:`, since a user's plugin may own the plain one.
 */
export const schedule: Schedule = {
  // Each tick, 64 times a second.
  first: ['rememberVisuals', 'hadal:ageBricks', 'senseTerrain', 'hadal:senseSight', 'applyCommands'],
  update: [
    'steerSubmarine',
    'buoySubmarine',
    'editTerrain',
    'hadal:loosenRock',
    'hadal:wakeBodies',
    'hadal:moveBodies',
    'moveSubmarine',
    'hadal:settleRock',
    'hadal:fillPools',
    'wellUpLiquids',
    'flowLiquids',
    'hadal:packIdleLiquid',
    'quenchLava',
    'echoFinds',
    'takeFinds',
    'strainHull',
    'teachControls',
  ],
  last: ['stockFish', 'swimFish', 'hadal:ageFog', 'sweepSonar', 'streamChunks'],

  // Each frame: input, then the ticks that are due, then view and draw.
  input: ['readInput', 'hadal:sendControls', 'useTool', 'pingWhileMoving'],
  view: [
    'meshChunks',
    'hadal:prefetchPing',
    'hadal:prefetchPools',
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
    'hadal:showDryPlaces',
    'lightLiquids',
    'hadal:reportPumping',
    'previewTool',
    'hadal:previewDrop',
    'throwDebris',
    'showFish',
    'showPlants',
    'hadal:showBodies',
    'hadal:showPieces',
    'hadal:showTethers',
    'hadal:showStrikes',
    'hadal:showRockfall',
    'showVisuals',
    'showDisplay',
    'hadal:soundSubmarine',
    'hadal:soundPings',
    'playSounds',
  ],
  draw: ['renderScene'],
};
