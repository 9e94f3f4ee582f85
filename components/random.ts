import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import * as z from 'zod/mini';
import { defineResource, resource, type World } from '../src/ecs/index.js';
import { registryOf } from '../src/ecs/registry.js';
import { createGenerator } from '../src/math/random.js';
import { InputError, parse } from '../src/validation/parse.js';
import { BaseTerrain } from './terrain.js';

export const Random = defineResource({
  name: 'random',
  create: (world) => createGenerator(resource(world, BaseTerrain).seed, 'world'),
  saved: {
    save: (generator) => generator.getState(),
    load: (state) => xoroshiro128plusFromState(parse('random state', z.array(z.int32()), state)),
  },
});

/** The world's next random number, from 0 up to 1. */
export function random(world: World): number {
  if (registryOf(world).running === 'frame') {
    throw new InputError(
      "a frame system cannot draw the world's random numbers, or play would depend on the frame rate",
    );
  }
  return uniformFloat64(resource(world, Random));
}
