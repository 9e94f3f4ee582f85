import { ChooseMode, gamePlugins, SkipLessons } from '../../../../app/index.js';
import { grant } from '../../../../systems/expedition/base/workshop.js';
import { adviceNow } from '../../../../systems/expedition/view/guide/guidance.js';
import { gameWithoutScreen } from '../../../support/game-without-screen.js';

/** An Expedition after its lessons, with these upgrades built. */
export function expeditionWith(upgrades, { plugins = [], seed = 7 } = {}) {
  const game = gameWithoutScreen({ seed, plugins: [...gamePlugins, ...plugins], viewDistance: 32 });
  game.stage.scene.render = () => undefined;
  game.sim.send(ChooseMode, { mode: 'expedition' });
  game.sim.send(SkipLessons, {});
  game.sim.step(1);
  for (const name of upgrades) grant(game.sim.world, name);
  game.sim.frame(0);
  return game;
}

/** What the guide says, with each control in brackets. */
export const wordsOf = (world) =>
  adviceNow(world)
    .prompt.map((part) => (typeof part === 'string' ? part : `[${part.controls}]`))
    .join('');
