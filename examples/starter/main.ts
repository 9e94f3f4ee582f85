import { BRUSH_TOOLS, playerOf, store, vec, velocityOf } from 'hadal';
import { definePanel, defineVisual, putToolsAway, startGame, useGame, usePolled, type ViewPlugin } from 'hadal/game';
import { Eel } from './eel.js';
import { cobaltRun } from './game.js';
import { Cargo, GOAL } from './mining.js';

const eelModel = defineVisual({
  component: Eel,
  model: new URL('./eel.glb', import.meta.url),
  scale: 0.7,
  clip: (_fields, { world, entity }) => (vec.length(velocityOf(world, entity)) > 0.5 ? 'swim' : 'lurk'),
});

function Score() {
  const { world } = useGame();
  return usePolled(() => {
    const { ore, hasWon } = store(world, Cargo);
    const player = playerOf(world);
    return hasWon[player] ? 'The hold is full. You win!' : `Cobalt: ${Math.floor(ore[player])} of ${GOAL} m³`;
  });
}

const view: ViewPlugin = {
  name: 'cobaltRunView',
  view: { visuals: [eelModel], panels: [definePanel({ name: 'score', View: Score })] },
  // The Sandbox's tools would make it too easy.
  start: (world) =>
    putToolsAway(world, [...BRUSH_TOOLS, 'pour', 'hadal:pump', 'hadal:copy', 'hadal:stamp', 'hadal:drop']),
};

const game = await startGame(document.querySelector('main')!, { ...cobaltRun, plugins: [...cobaltRun.plugins, view] });

// For the browser's console: game.sim.stats()
Object.assign(window, { game });
