import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { attach, Build, gamePlugins, loadSimulation, playerOf, resource, store } from '../../../../app/index.js';
import { Guest } from '../../../../components/player.js';
import { Workshop } from '../../../../systems/expedition/base/components.js';
import { Expedition, Kit } from '../../../../systems/expedition/components.js';
import { Cargo } from '../../../../systems/expedition/mining/components.js';
import { adviceNow } from '../../../../systems/expedition/view/guide/guidance.js';
import { briefsIn } from '../../../../systems/expedition/view/guide/news.js';
import { expeditionSymbols } from '../../../../systems/expedition/view/map-symbols.js';
import { controlsToward, defineSystem } from '../../../../systems/public.js';
import { viewFor } from '../../../support/game-without-screen.js';
import { expeditionWith, wordsOf } from './support.js';

test('on a low battery the marker leads into the moon pool with no drilling, and the maps show it', () => {
  const { sim } = expeditionWith([]);
  const [{ world }, kit] = [sim, store(sim.world, Kit)];
  resource(world, Expedition).logbook.push({ name: 'bell', tick: 0, depth: 34 });
  sim.teleport([20, -24, -20]);
  kit.battery[playerOf(world)] = 0.12;
  sim.step(2);
  expect(adviceNow(world)).toMatchObject({ heading: 'Battery low', warning: 'caution' });
  while (!kit.dockedAt[playerOf(world)] && sim.tick < 64 * 20) {
    sim.control(controlsToward(world, adviceNow(world).target.position));
    sim.step(16);
  }
  expect(wordsOf(world)).toContain('Recharging');
  expect([...expeditionSymbols(world)].map(({ label }) => label)).toContain('Moon pool');
});

test('an Expedition from 0.1.0 is told to make an outpost once its hold is full', async () => {
  const save = await readFile('test/fixtures/release-1/expedition.hadal');
  const sim = await loadSimulation(save, viewFor({ save, plugins: [...gamePlugins] }));
  const { world } = sim;
  store(world, Cargo).copper[playerOf(world)] = 30;
  sim.step(16);
  expect(adviceNow(world).heading).toBe('Make an outpost');
  await sim.dispose();
});

test('a pilot who tries to rise in a dry tunnel is told how to climb it', () => {
  const { sim } = expeditionWith(['hull1']);
  const tunnel = { center: [90, -110, 60], to: [90, -100, 50] };
  sim.edit({ tool: 'fill', ...tunnel, radius: 8 });
  sim.edit({ tool: 'carve', ...tunnel, radius: 3 });
  sim.pour({ liquid: 'air', at: tunnel.to, volume: 600 });
  sim.teleport(tunnel.center);
  sim.control({ lift: 1 });
  sim.step(128);
  expect(wordsOf(sim.world)).toContain('cannot rise through air');
});

test('news of a build names the player who made it', () => {
  const told = [];
  const listen = defineSystem({ name: 'listen', phase: 'view', run: (world) => void told.push(...briefsIn(world)) });
  const { sim } = expeditionWith([], { plugins: [{ name: 'listener', systems: [listen] }] });
  const { world } = sim;
  const guest = sim.addPlayer({ spawn: [-12, -29, 34] });
  resource(world, Expedition).logbook.push({ name: 'bell', tick: 0, depth: 34 });
  resource(world, Workshop).stores.copper = 100;
  sim.step(16);
  attach(world, playerOf(world, guest.id), Guest, { name: 'Nemo', seat: '' });
  guest.send(Build, { upgrade: 'battery1' });
  sim.frame(1 / 16);
  expect(told.map(({ text }) => text)).toContainEqual(expect.stringMatching(/^Nemo built the copper cells/));
});
