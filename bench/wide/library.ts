import {
  createSimulation,
  defineComponent,
  defineSystem,
  gamePlugins,
  loadSimulation,
  query,
  replay,
  spawn,
  store,
  type Simulation,
} from 'hadal';
import { generateMaze } from 'hadal/kernels';
import type { Job } from './scaling.js';
import { FAR, radiusOf, scarred, SEED, settled, stepped } from './worlds.js';

const dunes = (x: number, y: number, z: number) => 6 * Math.sin(x / 17) * Math.cos(z / 23) - y;
const plain = { density: { type: 'plane' } };

/** Weaves and drills, so that it keeps meeting new rock. */
function dive(sim: Simulation, ticks: number): Simulation {
  for (let second = 0; 64 * second < ticks; second++) {
    sim.control({ throttle: 1, drill: true, yaw: 0.2 * Math.sin(second / 5), pitch: second % 8 < 4 ? -0.15 : 0.15 });
    if (second % 4 === 0) sim.ping();
    sim.step(Math.min(64, ticks - 64 * second));
  }
  return sim;
}

const worlds = {
  'ocean with life': { terrain: 'ocean', plugins: gamePlugins },
  planet: { terrain: 'planet' },
  'hills, far out': { terrain: 'hills', spawn: [FAR, 10, -FAR] },
  'a function': { terrain: dunes },
} as const;

const diving = Object.entries(worlds).map(([name, options]): Job => ({
  name: `drill through ${name}`,
  unit: 'ticks',
  usual: 640,
  prepare(ticks) {
    const sim = stepped(createSimulation({ seed: SEED, ...options }));
    return () => dive(sim, ticks);
  },
}));

const viewing = Object.entries(worlds).map(([name, options]): Job => ({
  name: `mesh ${name}`,
  unit: 'm² in view',
  usual: 30_000,
  prepare(area) {
    const sim = createSimulation({ seed: SEED, ...options, viewDistance: Math.round(Math.sqrt(area / Math.PI)) });
    return () => sim.meshes().then(() => sim);
  },
}));

const brushes = (['carve', 'smooth', 'erode', 'paint'] as const).map((tool): Job => ({
  name: `${tool}, then mesh`,
  unit: 'm³ of brush',
  usual: 100_000,
  async prepare(volume) {
    const sim = createSimulation({ seed: SEED, terrain: 'classic', spawn: [0, 80, 0], viewDistance: 128 });
    await sim.meshes();
    return () => {
      sim.edit({ tool, center: [5, 10, -7], radius: radiusOf(volume) });
      return stepped(sim).meshes();
    };
  },
}));

const Drifter = defineComponent({ name: 'drifter', fields: { x: 'f64', y: 'f64', z: 'f64', age: 'u32' } });
const drift = defineSystem({
  name: 'drift',
  run(world) {
    const drifters = store(world, Drifter);
    for (const entity of query(world, [drifters])) drifters.x[entity] += ++drifters.age[entity] / 64;
  },
});

const drifting = (count: number) => [
  {
    name: 'drifting',
    components: [Drifter],
    systems: [drift],
    setup(world: Simulation['world']) {
      for (let n = 0; n < count; n++) spawn(world, [Drifter, { y: n }]);
    },
  },
];
const crowded = (count: number) => createSimulation({ terrain: plain, plugins: drifting(count) });

const saving = (name: string, unit: string, usual: number, make: (size: number) => Simulation): Job[] => [
  { name: `make ${name}`, unit, usual, prepare: (size) => () => make(size) },
  {
    name: `run ${name} for 2 s`,
    unit,
    usual,
    prepare(size) {
      const sim = stepped(make(size));
      return () => stepped(sim, 128);
    },
  },
  {
    name: `save and load ${name}`,
    unit,
    usual,
    prepare(size) {
      const sim = make(size);
      return async () => stepped(await loadSimulation(await sim.save(), { plugins: drifting(0) }));
    },
  },
];

const pouring = (name: string, terrain: 'classic' | typeof plain, usual: number): Job => ({
  name: `pour brine on ${name}, until it rests`,
  unit: 'm³',
  usual,
  prepare(volume) {
    const sim = createSimulation({ seed: SEED, terrain, spawn: [0, 80, 0] });
    const floor = sim.raycast([9, 70, 9], [0, -1, 0])!.point;
    return () => {
      sim.pour({ liquid: 'brine', at: [9, floor[1] + 3, 9], volume });
      return settled(sim);
    };
  },
});

export const libraryJobs: Job[] = [
  ...diving,
  ...viewing,
  ...brushes,
  ...saving('edits', 'edits', 20_000, scarred),
  ...saving('entities', 'entities', 20_000, crowded),
  pouring('classic', 'classic', 2000),
  pouring('a plain', plain, 200),
  {
    name: 'undo strokes, then read the rock',
    unit: 'strokes',
    usual: 1000,
    prepare(strokes) {
      const sim = scarred(strokes);
      return () => {
        for (let n = 0; n < strokes; n++) {
          sim.undo();
          stepped(sim).density((n * 37) % 701, 0, (n * 11) % 503);
        }
        return sim;
      };
    },
  },
  {
    name: 'record and replay',
    unit: 'ticks',
    usual: 640,
    prepare(ticks) {
      const sim = dive(createSimulation({ seed: SEED, terrain: 'classic' }), ticks);
      return async () => replay(await sim.recording());
    },
  },
  {
    name: 'cast rays',
    unit: 'rays',
    usual: 10_000,
    prepare(rays) {
      const sim = createSimulation({ seed: SEED, terrain: 'classic' });
      return () => {
        for (let n = 0; n < rays; n++) sim.raycast([0, 60, 0], [Math.sin(n), -1 - (n % 7) / 5, Math.cos(n)]);
        return sim;
      };
    },
  },
  {
    name: 'place a building, then mesh',
    unit: 'tiles',
    usual: 390,
    async prepare(tiles) {
      const sim = createSimulation({ seed: SEED, terrain: 'hills', spawn: [0, 60, 0], viewDistance: 256 });
      await sim.meshes();
      const rooms = Math.floor((Math.sqrt(tiles) - 1) / 2);
      return () => {
        sim.placeBuilding({ at: [0, 0, 0], ...generateMaze({ columns: rooms, rows: rooms, seed: SEED }) });
        return stepped(sim).meshes();
      };
    },
  },
  {
    name: 'export a .glb',
    unit: 'm²',
    usual: 10_000,
    prepare(area) {
      const sim = createSimulation({ seed: SEED, terrain: 'classic' });
      const side = Math.round(Math.sqrt(area));
      return () => sim.exportGlb({ min: [FAR, -32, 3], max: [FAR + side, 64, 3 + side] });
    },
  },
];
