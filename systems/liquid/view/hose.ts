// What Pour and Pump share.
import { defineResource, resource, TICKS_PER_SECOND } from '../../../src/ecs/index.js';
import { along, clamp, perAxis, type Vec3 } from '../../../src/math/vector.js';
import { WORLD_REACH } from '../../../src/validation/fields.js';
import { TOOL_INTERVAL } from '../../input/use-tool.js';
import type { Aim, Slider } from '../../input/view-plugin.js';
import type { Preview } from '../../render/materials/outline.js';

/** A command goes at every third application of a tool, which is every 18 ticks. */
const APPLICATIONS_PER_COMMAND = 3;
/** Metres: off the rock that is pointed at, and from the camera where there is none. */
const STAND_OFF = 2;
const OPEN_REACH = 24;

/** Cubic metres a second, kept in a resource of this name. */
export function createRate(
  name: string,
  { initial, ...range }: Pick<Slider, 'min' | 'max' | 'step'> & { initial: number },
): Slider {
  const Rate = defineResource({ name, saved: false, create: () => ({ value: initial }) });
  return {
    ...range,
    label: 'Rate',
    wheel: true,
    format: (value) => `${value} m³/s`,
    get: (world) => resource(world, Rate).value,
    set: (world, value) => (resource(world, Rate).value = value),
  };
}

export function nozzleOf({ from, direction, hit }: Aim): Vec3 {
  const point = hit ? along(hit.point, hit.normal, STAND_OFF) : along(from, direction, OPEN_REACH);
  return perAxis((axis) => clamp(Math.round(point[axis]), -WORLD_REACH, WORLD_REACH) + 0);
}

/** For a tool's `press`. `act` is given the seconds that each call stands for. */
export function atIntervals(act: (aim: Aim, seconds: number) => void): (aim: Aim) => void {
  let applications = 0;
  return (aim) => {
    if (applications++ % APPLICATIONS_PER_COMMAND === 0)
      act(aim, (APPLICATIONS_PER_COMMAND * TOOL_INTERVAL) / TICKS_PER_SECOND);
  };
}

/** The ball that one second at a rate would fill. */
export const previewRate = ({ hit }: Aim, rate: number, colour: string): Preview | undefined =>
  hit && { center: hit.point, radius: Math.cbrt((3 * rate) / (4 * Math.PI)), softness: 0.5, colour };
