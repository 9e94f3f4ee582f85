import { Displaced, installedLiquids, LiquidChunk, Liquids, Springs } from '../../components/liquid.js';
import type { Plugin } from '../../components/plugin.js';
import { BaseTerrain, Materials } from '../../components/terrain.js';
import { resource } from '../../src/ecs/index.js';
import { followAllTerrain } from '../../src/liquid/follow-terrain.js';
import { BUILT_IN_LIQUIDS } from '../../src/liquid/kinds.js';
import { countAwakeCells } from '../../src/liquid/step.js';
import { fluidNamed, Pour, Pump } from './commands.js';
import { fillPools } from './fill-pools.js';
import { flowLiquids, matchLiquidChunks } from './flow-liquids.js';
import { followRock } from './follow-rock.js';
import { meshLiquids } from './mesh-liquids.js';
import { prefetchPools } from './prefetch-pools.js';
import { quenchLava } from './quench-lava.js';
import { wellUpLiquids } from './well-up-liquids.js';

/** Brine, air, lava and whatever else displaces the sea. */
export const liquid: Plugin = {
  name: 'liquid',
  needs: ['terrain', 'edits'],
  components: [LiquidChunk],
  resources: [Liquids, Springs, Displaced],
  systems: [fillPools, wellUpLiquids, flowLiquids, quenchLava, meshLiquids, prefetchPools],
  commands: [Pour, Pump],
  hooks: [followRock],
  liquids: BUILT_IN_LIQUIDS,
  resume: (world) => followAllTerrain(resource(world, Liquids)),
  start(world) {
    for (const { liquid } of resource(world, BaseTerrain).recipe.features)
      fluidNamed(world, 'terrain: features', liquid);
    for (const { name, sets } of installedLiquids(world))
      if (sets?.material) resource(world, Materials).numberOf(sets.material, `liquid "${name}"`, ['sets', 'material']);
    matchLiquidChunks(world);
  },
  stats: (world) => ({ awakeCells: countAwakeCells(resource(world, Liquids)) }),
};
