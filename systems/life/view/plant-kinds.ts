import * as z from 'zod/mini';
import { pluginsOf } from '../../../components/plugin.js';
import { defineResource } from '../../../src/ecs/index.js';
import { gather } from '../../../src/ecs/plugins.js';
import { colourNumber, depthRange, named, sizeRange } from '../../../src/life/fields.js';
import { PLANT_NAMES, type ScatterRule } from '../../../src/life/flora.js';
import { colour, flag, numberIn, oneOf, withDefault } from '../../../src/validation/fields.js';
import { parse, refuse } from '../../../src/validation/parse.js';
import type { ViewPlugin } from '../../input/view-plugin.js';
import { PLANT_MODELS, type PlantModel } from './plant-shapes.js';
import type { Shape } from './shape.js';

const MOST_TRIANGLES = 20_000;

/** As Babylon's `VertexData`: 1 tall, standing on the origin. `colors` has four numbers a vertex. */
export interface PlantGeometry {
  readonly positions: ArrayLike<number> | null;
  readonly indices: ArrayLike<number> | null;
  readonly colors?: ArrayLike<number> | null;
}

const geometry = z.custom<PlantGeometry>((value) => typeof value === 'object' && value !== null, {
  error: `one of ${PLANT_NAMES.join(', ')}, or positions and indices`,
});

const plantSchema = z.strictObject({
  name: named,
  shape: z.union([geometry, oneOf(PLANT_NAMES)]),
  farShape: z.optional(geometry),
  colours: withDefault(z.readonly(z.array(colour).check(z.minLength(1))), ['#FFFFFF']),
  sizes: withDefault(sizeRange, [1, 2]),
  on: withDefault(z.readonly(z.array(oneOf(['floor', 'wall', 'roof'])).check(z.minLength(1))), ['floor']),
  depths: z.optional(depthRange),
  share: withDefault(numberIn(0, 1), 0.2),
  isTall: withDefault(flag, false),
  sway: z.optional(numberIn(0, 0.5)),
  glow: withDefault(numberIn(0, 100), 0),
});

/** A kind of plant: its shape, and where it grows. Plants are only drawn: nothing collides with them. */
export type PlantDefinition = z.input<typeof plantSchema>;

/** Types a plant, for a plugin's `view.plants`. */
export const definePlant = (plant: PlantDefinition): PlantDefinition => plant;

/** Checks it, and gives what adds it to a shape. */
function readGeometry(place: string, field: string, given: PlantGeometry): (shape: Shape) => void {
  const [positions, indices] = [given.positions, given.indices].map((list) => Array.from(list ?? []));
  const count = positions.length / 3;
  const colors = Array.from(given.colors ?? new Array<number>(4 * Math.floor(count)).fill(1));
  if (count === 0 || !Number.isInteger(count) || !positions.every(Number.isFinite))
    refuse(place, `${field}.positions`, given.positions ?? undefined, 'three finite numbers for each vertex');
  if (
    indices.length === 0 ||
    indices.length % 3 !== 0 ||
    !indices.every((n) => Number.isInteger(n) && n >= 0 && n < count)
  )
    refuse(
      place,
      `${field}.indices`,
      given.indices ?? undefined,
      `three whole numbers under ${count} for each triangle`,
    );
  if (indices.length > 3 * MOST_TRIANGLES)
    refuse(place, `the number of ${field}'s triangles`, indices.length / 3, `at most ${MOST_TRIANGLES}`);
  if (colors.length !== 4 * count || !colors.every(Number.isFinite))
    refuse(place, `${field}.colors`, given.colors, 'four finite numbers for each vertex');
  // A paint's fourth number is its glow, not its opacity.
  const paints = colors.map((value, at) => (at % 4 === 3 ? 0 : value));
  return (shape) => void Object.assign(shape, { positions, indices, paints: [...paints] });
}

function modelOf(place: string, { shape, farShape, sway, glow }: z.output<typeof plantSchema>): PlantModel {
  const base: PlantModel =
    typeof shape === 'string'
      ? PLANT_MODELS[shape]
      : { build: readGeometry(place, 'shape', shape), sway: 0.05, coarseBelow: farShape ? 45 : 0 };
  const buildFar = farShape && readGeometry(place, 'farShape', farShape);
  return {
    ...base,
    sway: sway ?? base.sway,
    halo: glow > 0 ? 0.85 : base.halo,
    build(built, chance) {
      if (built.isCoarse && buildFar) buildFar(built);
      else base.build(built, chance);
      for (let at = 3; at < built.paints.length; at += 4) built.paints[at] += glow;
    },
  };
}

/** Every kind's model by name, and the rules of those that plugins add. */
export const PlantKinds = defineResource({
  name: 'hadal:plantKinds',
  saved: false,
  create(world) {
    const builtIn: ViewPlugin = { name: 'plants', view: { plants: PLANT_NAMES.map((name) => ({ name })) } };
    const all = gather('plant', [builtIn, ...pluginsOf(world)], (plugin: ViewPlugin) => plugin.view?.plants);
    const models = new Map(Object.entries(PLANT_MODELS));
    const added = [...all.values()].slice(PLANT_NAMES.length).map((definition): ScatterRule => {
      const place = `plant "${definition.name}"`;
      const plant = parse(place, plantSchema, definition);
      models.set(plant.name, modelOf(place, plant));
      return { ...plant, plant: plant.name, colours: plant.colours.map(colourNumber) };
    });
    return { models, added };
  },
});
