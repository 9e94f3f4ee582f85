import { defineResource, defineSystem, resource, TICKS_PER_SECOND, vec, velocityOf, type Plugin } from 'hadal';

const Travelled = defineResource({ name: 'travelled', create: () => ({ metres: 0 }) });

const countMetres = defineSystem({
  name: 'countMetres',
  after: ['moveSubmarine'],
  run(world) {
    resource(world, Travelled).metres += vec.length(velocityOf(world)) / TICKS_PER_SECOND;
  },
});

export const odometer = {
  name: 'odometer',
  resources: [Travelled],
  systems: [countMetres],
  stats: (world) => ({ metresTravelled: resource(world, Travelled).metres }),
} satisfies Plugin;
