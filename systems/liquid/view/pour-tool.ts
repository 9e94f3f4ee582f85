import * as z from 'zod/mini';
import { defineResource, resource, send, TICKS_PER_SECOND, type World } from '../../../src/ecs/index.js';
import { BUILT_IN_LIQUIDS, liquidSchema } from '../../../src/liquid/kinds.js';
import { along, clamp, perAxis, type Vec3 } from '../../../src/math/vector.js';
import { WORLD_REACH } from '../../../src/validation/fields.js';
import { TOOL_INTERVAL } from '../../input/use-tool.js';
import type { Aim, Choice, Slider, Tool, ViewPlugin } from '../../input/view-plugin.js';
import { fluidNamed, Pour } from '../commands.js';

/** It pours at every third application of the tool, which is every 18 ticks. */
const APPLICATIONS_PER_POUR = 3;
const SECONDS_PER_POUR = (APPLICATIONS_PER_POUR * TOOL_INTERVAL) / TICKS_PER_SECOND;
/** Metres: off the rock that is pointed at, and from the camera where there is none. */
const STAND_OFF = 2;
const OPEN_REACH = 24;

const PourSettings = defineResource({
  name: 'pourSettings',
  saved: false,
  create: () => ({ liquid: 'brine', rate: 20 }),
});
const settingsOf = (world: World) => resource(world, PourSettings);

const rate: Slider = {
  label: 'Rate',
  min: 5,
  max: 100,
  step: 5,
  wheel: true,
  format: (value) => `${value} m³/s`,
  get: (world) => settingsOf(world).rate,
  set: (world, value) => (settingsOf(world).rate = value),
};

function spoutOf({ from, direction, hit }: Aim): Vec3 {
  const point = hit ? along(hit.point, hit.normal, STAND_OFF) : along(from, direction, OPEN_REACH);
  return perAxis((axis) => clamp(Math.round(point[axis]), -WORLD_REACH, WORLD_REACH) + 0);
}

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
    press(world) {
      let applications = 0;
      return (aim) => {
        if (applications++ % APPLICATIONS_PER_POUR !== 0) return;
        const { liquid, rate } = settingsOf(world);
        send(world, Pour, { liquid, at: spoutOf(aim), volume: rate * SECONDS_PER_POUR });
      };
    },
    preview(world, { hit }) {
      const { liquid, rate } = settingsOf(world);
      // The ball that one second of pouring would fill.
      const radius = Math.cbrt((3 * rate) / (4 * Math.PI));
      return (
        hit && { center: hit.point, radius, softness: 0.5, colour: fluidNamed(world, 'pour', liquid).kind!.colour }
      );
    },
  };
}
