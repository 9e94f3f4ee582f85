/** Stamps, dry places, bodies, creatures and company, through the library. */
import {
  attach,
  CharacterControls,
  characters,
  createSimulation,
  edit,
  findPath,
  gamePlugins,
  rockfall,
  spawnBody,
  spawnCharacter,
  type Simulation,
  type Vec3,
} from 'hadal';
import { host, join } from 'hadal/net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from './scaling.js';
import { radiusOf, scarred, SEED, settled, stepped } from './worlds.js';

const land = { seed: SEED, terrain: 'hills', seaLevel: -200, spawn: [-300, 90, 0] } as const;

/** The nth of some places on a square grid, a little over the ground. */
function standingAt(sim: Simulation, n: number, count: number, spacing: number): Vec3 {
  const side = Math.ceil(Math.sqrt(count));
  const [x, z] = [spacing * (n % side), spacing * Math.floor(n / side)];
  return [x, sim.raycast([x, 100, z], [0, -1, 0])!.point[1] + 1.5, z];
}

const stamps: Job[] = [
  {
    name: 'mine ocean, with a report of ore',
    unit: 'm³ of brush',
    usual: 30_000,
    prepare(volume) {
      const sim = createSimulation({ seed: SEED });
      return () => edit(sim.world, { tool: 'carve', center: [903, -330, 411], radius: radiusOf(volume) });
    },
  },
  {
    name: 'copy ocean, and stamp it turned',
    unit: 'm³',
    usual: 100_000,
    prepare(volume) {
      const sim = stepped(createSimulation({ seed: SEED }));
      const half = Math.round(Math.cbrt(volume) / 2);
      return () => {
        const copied = sim.copy({ min: [33 - half, -40 - half, 70 - half], max: [33 + half, half - 40, 70 + half] });
        sim.edit({ tool: 'stamp', volume: copied, center: [-140, -35, 90], rotation: [0.3, 0.8, 0] });
        return stepped(sim);
      };
    },
  },
];

const quarries: Job[] = [
  {
    name: 'dig a dry pit, fill it and pump it out',
    unit: 'm³',
    usual: 1500,
    prepare(volume) {
      const sim = stepped(createSimulation({ terrain: { density: { type: 'plane', height: 3 } }, spawn: [90, 9, 0] }));
      const radius = radiusOf(2 * volume);
      return () => {
        sim.edit({ tool: 'carve', center: [0.3, 3, 0.7], radius });
        sim.pour({ liquid: 'water', at: [0, 1, 0], volume: volume / 2 });
        settled(sim);
        for (let stroke = 0; stroke < 20; stroke++) {
          sim.pump({ at: [0, 4 - radius, 0], volume: volume / 40 });
          sim.step(8);
        }
        return settled(sim);
      };
    },
  },
];

const bodies: Job[] = [
  {
    name: 'drop bodies for 3 s',
    unit: 'bodies',
    usual: 500,
    prepare(count) {
      const sim = createSimulation(land);
      const places = Array.from({ length: count }, (_, n) => standingAt(sim, n, count, 1.7));
      return () => {
        for (const [n, at] of places.entries())
          spawnBody(
            sim.world,
            n % 3 ? { shape: 'box', size: [1.3, 0.6, 0.9], at } : { shape: 'sphere', radius: 0.6, at },
          );
        return stepped(sim, 192);
      };
    },
  },
  {
    name: 'fell a block, until it is rock again',
    unit: 'm³',
    usual: 800,
    prepare(volume) {
      const sim = createSimulation({ ...land, plugins: [rockfall] });
      const [side, floor] = [Math.cbrt(volume), standingAt(sim, 0, 1, 0)[1]];
      const middle = floor + 9 + side;
      edit(sim.world, { tool: 'fill', center: [0, middle, 0], to: [0, middle + 70, 0], radius: 2 });
      edit(sim.world, { tool: 'fill', shape: 'box', center: [0, middle, 0], size: [side, side, side] });
      return () => {
        sim.edit({ tool: 'carve', center: [0, middle + side / 2 + 4, 0], radius: 3.5 });
        sim.runUntil(() => sim.stats().bodies > 0);
        sim.runUntil(() => sim.stats().bodies === 0);
        return sim;
      };
    },
  },
  {
    name: 'walk characters for 2 s',
    unit: 'characters',
    usual: 100,
    prepare(count) {
      const sim = createSimulation({ ...land, plugins: [characters] });
      for (let n = 0; n < count; n++) {
        const walker = spawnCharacter(sim.world, { at: standingAt(sim, n, count, 5), yaw: n });
        attach(sim.world, walker, CharacterControls, { forward: 1, yaw: 0.1 });
      }
      return () => stepped(sim, 128);
    },
  },
  {
    name: 'find paths of 60 m over classic',
    unit: 'paths',
    usual: 20,
    prepare(count) {
      const sim = createSimulation({ seed: SEED, terrain: 'classic', spawn: [0, 90, 0] });
      const ends = Array.from({ length: count + 1 }, (_, n) => standingAt(sim, n, Infinity, 60));
      return () => {
        for (let n = 0; n < count; n++) findPath(sim.world, ends[n], ends[n + 1], { radius: 0.8 });
        return sim;
      };
    },
  },
];

const company: Job[] = [
  {
    name: 'players drill ocean for 5 s',
    unit: 'players',
    usual: 10,
    prepare(count) {
      const sim = createSimulation({ seed: SEED, plugins: gamePlugins });
      return () => {
        for (let n = 1; n < count; n++) sim.addPlayer({ spawn: [170 * (n % 9), -25, 130 * Math.floor(n / 9)] });
        for (const id of stepped(sim).players) sim.player(id).control({ throttle: 1, pitch: -0.2, drill: true });
        return stepped(sim, 320);
      };
    },
  },
  {
    name: 'host a world, and join it',
    unit: 'edits',
    usual: 10_000,
    prepare(edits) {
      const sim = scarred(edits);
      return async () => {
        const server = await host(sim, { port: 0 });
        const guest = await join(server.url);
        for (const { tick } = guest.sim; guest.sim.tick === tick;) await sleep(1);
        await guest.leave();
        await server.close();
        return sim;
      };
    },
  },
];

export const featureJobs: Job[] = [...stamps, ...quarries, ...bodies, ...company];
