// Stands in for the page's own list of plugins, in the tests that use `plugin-page.ts`.
import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import * as z from 'zod/mini';
import { startGame, Vector3, type ViewPlugin } from '../../app/game/index.js';
import {
  defineCommand,
  defineComponent,
  defineResource,
  query,
  resource,
  spawn,
  spawnSubmarine,
  store,
} from '../../app/index.js';
import { valueOf } from '../../src/ecs/index.js';

const Krill = defineComponent({ name: '<b>krill</b>', fields: { age: 'u32', tag: 'string', route: valueOf() } });
const Fuse = defineResource({ name: 'fuse', create: () => ({ blowsAt: -1 }) });

const swarm = defineCommand({
  name: 'swarm',
  schema: z.number(),
  apply(world, count) {
    for (let n = 0; n < count; n++) spawn(world, [Krill, { tag: `<img src=x> ${n}`, route: { via: [n, 2] } }]);
  },
});

const lightFuse = defineCommand({
  name: 'lightFuse',
  schema: z.number(),
  apply: (world, ticks) => void (resource(world, Fuse).blowsAt = world.tick + ticks),
});

const user: ViewPlugin = {
  name: 'user',
  components: [Krill],
  resources: [Fuse],
  commands: [swarm, lightFuse],
  systems: [
    {
      name: 'ageKrill',
      after: ['steerSubmarine'],
      run(world) {
        const krill = store(world, Krill);
        for (const entity of query(world, [krill])) krill.age[entity]++;
      },
    },
    {
      name: 'burnFuse',
      phase: 'last',
      run(world) {
        if (world.tick === resource(world, Fuse).blowsAt) throw new Error('<i>bang</i>');
      },
    },
  ],
};

export const pagePlugins = [user];

const forEmbedding = { startGame, ArcRotateCamera, Vector3, spawnSubmarine };
Object.assign(window, { forEmbedding });
export type ForEmbedding = typeof forEmbedding;
