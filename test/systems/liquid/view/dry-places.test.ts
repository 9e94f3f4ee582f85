import { expect, test } from 'vitest';
import { resource } from '../../../../app/index.js';
import { DRYNESS_SIDE, mapDryness, SHORE } from '../../../../src/liquid/mesh/dryness.js';
import { Views } from '../../../../systems/input/gather-views.js';
import { showDryPlaces } from '../../../../systems/liquid/view/show-dry-places.js';
import { followCamera } from '../../../../systems/players/view/follow-camera.js';
import { drawFogIn } from '../../../../systems/render/fog.js';
import { lightWater } from '../../../../systems/render/light-water.js';
import { noticesOf } from '../../../../systems/ui/game.js';
import { gameWithoutScreen } from '../../../support/game-without-screen.js';
import { fieldOf, settleLiquid } from '../../../support/liquids.js';
import { simulate } from '../../../support/worlds.js';

/** Land 4 m high, and the sea for x < 0. */
const coast = { terrain: (x, y) => (x < 0 ? -20 : 4.5) - y, seaLevel: 0, spawn: [-20, -5, 16] };

/** From x = 11 to 21, with its floor at -8.5. */
function digPit(sim) {
  sim.edit({ tool: 'carve', shape: 'box', center: [16, 0, 16], size: [11, 17, 11] });
  settleLiquid(sim);
  return sim;
}

const drynessAt = (sim, x, z) =>
  mapDryness(fieldOf(sim), fieldOf(sim).tileAt(x, z))?.[x + SHORE + DRYNESS_SIDE * (z + SHORE)] ?? 0;

test('a dry pit has no mesh and no sea surface, and a lake in it has only its own', async () => {
  const sim = digPit(simulate({ ...coast, viewDistance: 64 }));
  expect(sim.liquidAt(16, -5, 16)?.liquid).toBe('air');
  expect(await sim.liquidMeshes()).toEqual([]);
  expect([2, 10, 16].map((x) => drynessAt(sim, x, 16))).toEqual([0, 255, 255]);

  sim.pour({ liquid: 'water', at: [16, -5, 16], volume: 400 });
  settleLiquid(sim);
  expect((await sim.liquidMeshes()).map(({ liquid }) => liquid)).toEqual(['water']);
  expect(drynessAt(sim, 16, 16)).toBe(255);
});

test('the sea’s surface comes in by degrees over a pit that floods', () => {
  const sim = digPit(simulate(coast));
  sim.edit({ tool: 'carve', shape: 'box', center: [5, 0, 16], size: [14, 7, 3] });
  const seen = [];
  do {
    sim.step(4);
    seen.push(drynessAt(sim, 19, 19));
  } while (sim.liquidAt(19, -6, 19) && seen.length < 4000);
  expect([seen[0], seen.at(-1)]).toEqual([255, 0]);
  expect(Math.max(...seen.slice(1).map((value, n) => Math.abs(value - seen[n])))).toBeLessThan(128);
});

test.each([700, -1500])('a pit is still mapped as dry from %i m away', (away) => {
  const look = { visibility: 2048 };
  const terrain = { density: { type: 'plane', height: 4.5 }, look };
  const { sim, stage } = gameWithoutScreen({
    terrain,
    seaLevel: 0,
    spawn: [-5000 + away, 300, 0],
    viewDistance: 2048,
    detailDistance: 24,
  });
  sim.edit({ tool: 'carve', shape: 'box', center: [-5000, 0, 16], size: [21, 17, 21] });
  settleLiquid(sim);
  for (const system of [followCamera, drawFogIn, lightWater, showDryPlaces]) system.run(sim.world);
  const { uniforms, dryMap } = stage.water;
  const texels = dryMap.texture.getInternalTexture()._bufferView;
  // As the shaders find it.
  const [repeatX, repeatZ] = [uniforms.dryPlaces.z % 4, uniforms.dryPlaces.z >> 2];
  const texelOf = (metres, axis, repeat) =>
    ((uniforms.wrappedEye[axis] + metres - stage.camera.position[axis] + 1024 * repeat) >> 2) & 1023;
  const coarseAt = (x, z) => texels[2 * (texelOf(x, 'x', repeatX) + 1024 * texelOf(z, 'z', repeatZ)) + 1];
  expect([coarseAt(-5000, 16), coarseAt(-5030, 16), coarseAt(-5000, -14)]).toEqual([255, 0, 0]);
});

test('bubbles and oil make no hole in the sea', () => {
  const plugins = [{ name: 'oil', liquids: [{ name: 'oil', density: 850 }] }];
  const sim = simulate({ terrain: { density: -10 }, seaLevel: 0, plugins });
  sim.pour({ liquid: 'oil', at: [16, -3, 16], volume: 8 });
  sim.pour({ liquid: 'air', at: [8, -8, 8], volume: 8 });
  for (let step = 0; step < 48; step++) {
    sim.step(4);
    expect([drynessAt(sim, 16, 16), drynessAt(sim, 8, 8)]).toEqual([0, 0]);
  }
});

test('the Pump lowers a lake at its rate, and says when there is nothing to lower', () => {
  const { sim, play } = gameWithoutScreen({ ...coast, viewDistance: 32 });
  digPit(sim).pour({ liquid: 'water', at: [16, -5, 16], volume: 400 });
  settleLiquid(sim);
  const pump = resource(sim.world, Views).tools.find(({ name }) => name === 'hadal:pump');
  function pumpAt(point) {
    pump.press(sim.world)({ hit: { point, normal: [0, 1, 0] } });
    play(0.05);
    return noticesOf(sim.world).shown.value.map(({ text }) => text);
  }
  expect(pumpAt([6, 4.5, 16])).toEqual([expect.stringContaining('nothing to pump')]);
  expect(pumpAt([16, -8.5, 16])).toEqual([]);
  expect(sim.ledger('water').present / 255).toBeCloseTo(400 - (100 * 18) / 64, 1);
});
