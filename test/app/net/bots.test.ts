import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import {
  createSimulation,
  gamePlugins,
  PlaceMarker,
  presets,
  replay,
  vec,
  type PlayerHandle,
} from '../../../app/index.js';
import { join } from '../../../app/net/index.js';
import { seededRandom } from '../../../src/math/random.js';
import { expectOneHash, hosted, proxied, until } from './harness.js';

const MINUTES = Number(process.env.HADAL_BOT_MINUTES ?? 0.3);
const SEED = Number(process.env.HADAL_BOT_SEED ?? 1);
const BOTS = 3;
const TICKS_A_TURN = 16;
/** The share of turns in which a bot's connection changes: more in a short trial, so that it meets each kind. */
const UPSETS = Math.max(0.005, 0.03 / MINUTES);
/** The same for a bot's edits, pours and the like. An hour of them at the short trial's rate would flood the place. */
const ACTIONS = Math.max(0.02, 0.075 / MINUTES);

function act(player: PlayerHandle, random: () => number): void {
  const either = (most: number) => most * (2 * random() - 1);
  const near = vec.add(player.submarine.position, [either(12), either(8), either(12)]);
  const actions = [
    () => player.edit({ tool: random() < 0.6 ? 'carve' : 'fill', center: near, radius: 2 + 3 * random() }),
    () => player.edit({ tool: 'smooth', center: near, radius: 4, continues: true }),
    () => player.undo(),
    () => player.redo(),
    () => player.ping(),
    () => player.pour({ liquid: random() < 0.5 ? 'brine' : 'air', at: near, volume: 5 }),
    () => random() < 0.1 && player.spawnBody({ shape: 'sphere', radius: 0.5, at: near }),
    () => random() < 0.1 && player.send(PlaceMarker, { position: near }),
    () => random() < 0.2 && player.teleport([either(60), 10, either(60)]),
  ];
  if (random() < ACTIONS) actions[Math.floor(random() * actions.length)]();
  if (random() < 0.3)
    player.control({
      throttle: random(),
      yaw: either(1),
      pitch: either(0.4),
      drill: random() < 0.3,
      deposit: random() < 0.05,
    });
}

test(
  `seeded bots join, leave and reconnect for ${MINUTES} minutes of play, and end on one hash`,
  { timeout: 60_000 + MINUTES * 120_000 },
  async () => {
    const random = seededRandom(SEED, 'bots');
    const { sim, server, events } = await hosted(
      createSimulation({ seed: SEED, terrain: { ...presets.hills, life: { fish: 0.1 } }, plugins: gamePlugins }),
    );
    const proxies = await Promise.all(
      Array.from({ length: BOTS }, (_, n) => proxied(server.url, { delay: 4 * n, jitter: 2 * n })),
    );
    const bots = await Promise.all(proxies.map(({ url }, n) => join(url, { name: `Bot ${n}` })));
    // Only the latest are kept, since each holds a world.
    onTestFinished(async () => void (await Promise.all(bots.map((bot) => bot.close()))));
    const upsets = [
      async (n: number) => {
        proxies[n].fail();
        await until(() => bots[n].state === 'reconnecting');
        proxies[n].restore();
      },
      async (n: number) => (await bots[n].leave(), (bots[n] = await join(proxies[n].url))),
      async (n: number) => (await bots[n].close(), (bots[n] = await join(proxies[n].url, { key: bots[n].key }))),
    ];
    const isReady = () =>
      bots.every(
        (bot) => bot.state === 'playing' && bot.sim.tick > sim.tick - 64 && bot.sim.players.includes(bot.player.id),
      );
    let upset = 0;
    sim.paused = true;
    while (sim.tick < MINUTES * 60 * 64) {
      for (const { player } of bots) act(player, random);
      await setImmediate();
      sim.step(TICKS_A_TURN);
      if (random() < UPSETS) {
        await upsets[upset++ % upsets.length](Math.floor(random() * BOTS));
      }
      if (!isReady()) await until(isReady);
    }
    await until(() => server.guests.filter(({ isConnected }) => isConnected).length === BOTS);
    await expectOneHash(sim, ...bots);

    // No copy ever differed, and nothing threw.
    expect(new Set(events.map(({ type }) => type))).toEqual(new Set(['joined', 'away', 'left']));
    expect(sim.stats().edits).toBeGreaterThan(20 * MINUTES);
    await server.close();
    expect(await replay(await sim.recording())).toMatchObject({ matches: true, hash: sim.hash() });
  },
);
