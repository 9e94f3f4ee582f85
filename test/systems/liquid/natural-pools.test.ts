import { expect, test } from 'vitest';
import { loadSimulation, resource } from '../../../app/index.js';
import { Ground } from '../../../components/terrain.js';
import { LIQUID_DISTANCE } from '../../../systems/liquid/mesh-liquids.js';
import { owned, simulate } from '../../support/worlds.js';

const RADIUS = 8;
const SITES = [-250, -500, -3000].map((z) => [0, 0, z]);

/** A floor with a round bowl under each site. */
const terrain = {
  density: {
    type: 'subtraction',
    from: { type: 'plane', height: -10.5 },
    remove: { type: 'union', of: SITES.map(([x, , z]) => ({ type: 'sphere', center: [x, -10.5, z], radius: RADIUS })) },
  },
  features: [{ type: 'pool', liquid: 'brine', at: SITES }],
};
const hasPool = (sim, [x, , z]) => sim.liquidAt(x, -15, z)?.liquid === 'brine';

test('a pool is there, and fills its bowl, in the tick that a player starts or lands within sight of it', () => {
  const sim = simulate({ terrain, spawn: [0, 0, 0] });
  sim.step();
  expect(SITES.map((site) => hasPool(sim, site))).toEqual([true, false, false]);
  const bowl = (2 / 3) * Math.PI * RADIUS ** 3;
  expect(sim.ledger('brine').present / 255 / bowl).toBeCloseTo(0.9, 1);
  sim.teleport([0, 0, -3000 + LIQUID_DISTANCE + RADIUS]);
  sim.step();
  expect(SITES.map((site) => hasPool(sim, site))).toEqual([true, false, true]);
});

test('at full speed it is there before it is in sight, at the same tick with frames, without, or after a load', async () => {
  const [plain, framed] = [0, 1].map(() => simulate({ terrain, spawn: [0, 0, -150], viewDistance: 32 }));
  for (const sim of [plain, framed]) sim.control({ throttle: 1 });
  plain.step(100);
  const loaded = owned(await loadSimulation(await plain.save()));
  plain.runUntil(() => hasPool(plain, SITES[1]), { maxTicks: 640 });
  expect(plain.submarine.position[2] - SITES[1][2]).toBeGreaterThan(LIQUID_DISTANCE + RADIUS);

  loaded.step(plain.tick - loaded.tick);
  while (framed.tick < plain.tick) framed.frame(1 / 64);
  expect([loaded.hash(), framed.hash()]).toEqual([plain.hash(), plain.hash()]);
});

test('sites with no floor near them cost no bricks of rock', () => {
  const features = [{ type: 'pool', liquid: 'brine', spacing: 40, heights: [100, 120] }];
  const [bare, dotted] = [[], features].map((features) => {
    const sim = simulate({ terrain: { density: { type: 'plane' }, features } });
    sim.step();
    return resource(sim.world, Ground).misses;
  });
  expect(dotted).toBe(bare);
});
