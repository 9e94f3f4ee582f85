import * as z from 'zod/mini';
import { defineResource, resource, send, type World } from '../../../src/ecs/index.js';
import { BUILT_IN_LIQUIDS, liquidSchema } from '../../../src/liquid/kinds.js';
import type { Choice, Tool, ViewPlugin } from '../../input/view-plugin.js';
import { fluidNamed, Pour } from '../commands.js';
import { atIntervals, createRate, nozzleOf, previewRate } from './hose.js';

const PourSettings = defineResource({ name: 'pourSettings', saved: false, create: () => ({ liquid: 'brine' }) });
const settingsOf = (world: World) => resource(world, PourSettings);

const rate = createRate('hadal:pourRate', { initial: 20, min: 5, max: 100, step: 5 });

/** A tool that pours the built-in liquids and those of `plugins`. */
export function createPourTool(plugins: readonly ViewPlugin[]): Tool {
  // A faulty plugin or liquid is left for the simulation to refuse, which explains it better.
  const kinds = [...BUILT_IN_LIQUIDS, ...[...new Set(plugins)].flatMap((plugin) => plugin?.liquids ?? [])].flatMap(
    (liquid) => z.safeParse(liquidSchema, liquid).data ?? [],
  );
  const liquid: Choice = {
    label: 'Liquid',
    choices: kinds.map(({ name, colour }) => ({ name, colour })),
    get: (world) => settingsOf(world).liquid,
    set: (world, name) => (settingsOf(world).liquid = name),
  };
  return {
    name: 'pour',
    label: 'Pour',
    icon: 'M12 3c3 5 6 8 6 12a6 6 0 0 1-12 0c0-4 3-7 6-12zM9 15a3 3 0 0 0 3 3',
    settings: [liquid, rate],
    press: (world) =>
      atIntervals((aim, seconds) =>
        send(world, Pour, { liquid: liquid.get(world), at: nozzleOf(aim), volume: rate.get(world) * seconds }),
      ),
    preview: (world, aim) =>
      previewRate(aim, rate.get(world), fluidNamed(world, 'pour', liquid.get(world)).kind!.colour),
  };
}
