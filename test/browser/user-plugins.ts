// Stands in for the page's own list of plugins, in the tests that use `plugin-page.ts`.
import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { h } from 'preact';
import * as z from 'zod/mini';
import { defineVisual, layersOf, startGame, Vector3, type Layer, type ViewPlugin } from '../../app/game/index.js';
import {
  defineCommand,
  defineComponent,
  defineResource,
  query,
  resource,
  spawn,
  spawnSubmarine,
  store,
  Transform,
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

const log: Layer = { name: 'Log', look: 'dialog', passes: ['Log'], View: () => h('p', null, 'Nothing to report') };
const broken: Layer = {
  name: 'Broken',
  look: 'dialog',
  View() {
    throw new Error('<i>oops</i>');
  },
};

function createForm() {
  const node = document.createElement('div');
  node.innerHTML = '<input type="button" value="Go"><span></span>';
  node.lastElementChild!.attachShadow({ mode: 'open' }).innerHTML = '<input size="3" style="pointer-events: auto">';
  return { node };
}

const createChart = () => ({ node: Object.assign(document.createElement('canvas'), { id: 'chart', height: 9 }) });

const captain: ViewPlugin = {
  name: 'captain',
  view: {
    panels: [
      { name: 'form', dock: 'top', create: createForm },
      { name: 'chart', dock: 'left', create: createChart },
    ],
    keys: [
      { codes: ['KeyJ'], label: 'Log', press: (world) => layersOf(world).toggle(log) },
      { codes: ['KeyU'], label: 'Broken', press: (world) => layersOf(world).open(broken) },
    ],
  },
};

const Flag = defineComponent({ name: 'flag', fields: { clip: 'string', seconds: 'f64' }, requires: [Transform] });

/** Copies of a model, each held at some time of some clip: `[x, y, z, clip, seconds]`. */
const flagsOf = (model: string, flags: [number, number, number, string, number][]): ViewPlugin => ({
  name: 'flags',
  components: [Flag],
  setup(world) {
    for (const [x, y, z, clip, seconds] of flags) spawn(world, [Flag, { clip, seconds }], [Transform, { x, y, z }]);
  },
  view: {
    visuals: [
      defineVisual({ component: Flag, model, clip: ({ clip, seconds }) => ({ name: clip, seconds, loop: false }) }),
    ],
  },
});

const forEmbedding = { flagsOf, captain, startGame, ArcRotateCamera, Vector3, spawnSubmarine };
Object.assign(window, { forEmbedding, loadDrawingKit: () => import('./drawing-kit.js') });
export type ForEmbedding = typeof forEmbedding;
