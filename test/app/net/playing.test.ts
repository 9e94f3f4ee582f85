import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import {
  Controls,
  createSimulation,
  defineOverride,
  AddPlayer,
  gamePlugins,
  guestNameOf,
  loadSimulation,
  Markers,
  PlaceMarker,
  playerOf,
  playersOf,
  positionOf,
  replay,
  resource,
  setPosition,
  store,
  type Plugin,
} from '../../../app/index.js';
import { openWorld } from '../../../app/game/open-world.js';
import { join } from '../../../app/net/index.js';
import { ground } from '../../../app/testing/index.js';
import { Ground } from '../../../components/terrain.js';
import { torpedoes } from '../../../examples/torpedoes/plugin.js';
import { seededRandom } from '../../../src/math/random.js';
import { perAxis } from '../../../src/math/vector.js';
import { expectOneHash, flatWorld, hosted, joined, proxied, until } from './harness.js';

describe('guests', () => {
  test('share digging, stamps, liquid, bodies, fog and markers, and the recording replays it all', async () => {
    const { sim, server } = await hosted(flatWorld({ plugins: gamePlugins }));
    const ann = await joined(server.url, { name: 'Ann' });
    ann.player.edit({ tool: 'carve', center: [30, 0, 0], radius: 6 });
    ann.player.pour({ liquid: 'brine', at: [30, -2, 0], volume: 50 });
    ann.player.spawnBody({ shape: 'sphere', radius: 1, at: [-20, 5, 0] });
    ann.player.send(PlaceMarker, { position: [1, 2, 3], label: 'Here' });
    ann.sim.edit({ tool: 'stamp', volume: ann.sim.copy({ min: [0, -8, 0], max: [8, -1, 8] }), center: [0, 30, 40] });
    ann.sim.teleport([500, 10, 0]);
    ann.sim.control({ throttle: 0.3 });
    sim.control({ yaw: 0.123, throttle: 1 });
    await until(() => sim.fogAt(500, 10, 0) !== 'unexplored');

    const bo = await joined(server.url, { name: 'Bo' });
    expect([ann.player.id, bo.player.id, bo.sim.players]).toEqual([2, 3, [1, 2, 3]]);
    expect(guestNameOf(bo.sim.world, playerOf(bo.sim.world, 2))).toBe('Ann');
    expect(bo.sim.density(30, -3, 0)).toBeLessThan(0);
    expect(bo.sim.density(0, 30, 40)).toBeGreaterThan(0);
    expect(bo.sim.ledger('brine').added).toBe(50 * 255);
    expect([bo.sim.stats().bodies, resource(bo.sim.world, Markers).byId.size]).toEqual([1, 1]);
    expect(bo.sim.fogAt(500, 10, 0)).not.toBe('unexplored');
    await until(() => sim.tick > 70);
    await expectOneHash(sim, ann, bo);
    expect([ann.resyncs, bo.resyncs, ann.refusals]).toEqual([0, 0, []]);

    await server.close();
    expect(await replay(await sim.recording())).toMatchObject({ matches: true, hash: sim.hash() });
    await until(() => bo.sim.tick === sim.tick);
    expect(bo.sim.hash()).toBe(sim.hash());
  });

  test('who join where thousands of edits lie are given the rock there, as the log would make it', async () => {
    const [sim, random] = [flatWorld(), seededRandom(1, 'cave')];
    const near = () => perAxis(() => 5 + 6 * random());
    for (let n = 0; n < 2100; n++) sim.edit({ tool: n % 2 ? 'carve' : 'fill', center: near(), radius: 0.6 });
    sim.edit({ tool: 'carve', center: [18, 0, 4], radius: 2 });
    sim.step();
    const { server } = await hosted(sim);
    // The undo makes some of the host's bricks wrong, and the edit leaves others behind its log.
    sim.undo();
    sim.edit({ tool: 'fill', center: [2, 8, 8], radius: 2, material: 'gold' });
    const guest = await joined(server.url);
    const { checkpoints } = resource(guest.sim.world, Ground);
    expect(checkpoints.bytes).toBeGreaterThan(0);
    guest.player.edit({ tool: 'carve', center: [8, 8, 8], radius: 1 });
    await until(() => guest.player.undoDepth === 1);
    await expectOneHash(sim, guest);
    const box = { min: [-4, -4, 0], max: [24, 16, 16] } as const;
    expect(guest.sim.copy(box)).toEqual((await loadSimulation(await sim.save())).copy(box));
  });

  test('each undo only their own strokes', async () => {
    const { sim, server } = await hosted();
    const [ann, bo] = [await joined(server.url), await joined(server.url)];
    ann.player.edit({ tool: 'carve', center: [30, 0, 0], radius: 4 });
    await until(() => sim.density(30, -2, 0) < 0);
    bo.player.edit({ tool: 'carve', center: [-30, 0, 0], radius: 4 });
    await until(() => bo.player.undoDepth === 1);
    for (let n = 0; n < 3; n++) ann.player.undo();
    await until(() => bo.sim.density(30, -2, 0) >= 0);
    await expectOneHash(sim, ann, bo);
    expect(sim.density(-30, -2, 0)).toBeLessThan(0);
  });

  test('are the local player of their own copy, but not in its ticks', async () => {
    const seen = new Set<number>();
    const watcher: Plugin = {
      name: 'watcher',
      systems: [{ name: 'watch', run: (world) => void seen.add(positionOf(world)[0]) }],
    };
    const { server } = await hosted(flatWorld({ plugins: [watcher] }));
    const guest = await joined(server.url, { plugins: [watcher] });
    guest.sim.teleport([77, 10, 0]);
    await until(() => positionOf(guest.sim.world)[0] === 77);
    expect(guest.sim.submarine.position).toEqual([77, 10, 0]);
    expect([...seen]).toEqual([0]);
    expect(() => guest.sim.player(1).teleport([0, 0, 0])).toThrow(
      'this guest is player 2, and cannot send as player 1',
    );
    expect(() => guest.sim.step()).toThrow('the host runs the clock');
  });

  test('make a tap last a tick, though both of its changes come together', async () => {
    const { sim, server } = await hosted(flatWorld({ spawn: [0, 2, 0] }));
    const guest = await joined(server.url);
    guest.player.control({ drill: true });
    guest.player.control({ drill: false });
    await until(() => sim.stats().edits > 0 && store(sim.world, Controls).drill[playerOf(sim.world, 2)] === 0);
  });

  test('who leave take their submarine, after all that they sent has been applied', async () => {
    const { sim, server, events } = await hosted();
    const guest = await joined(server.url, { name: 'Ann' });
    for (let n = 0; n < 40; n++) guest.player.edit({ tool: 'carve', center: [10 * n, 0, 50], radius: 3 });
    await guest.leave();
    await until(() => sim.players.length === 1);
    expect([sim.stats().edits, guest.state, (await guest.ended).reason]).toEqual([40, 'ended', 'left']);
    expect(events.map(({ type }) => type)).toEqual(['joined', 'left']);
  });

  test('come back to their submarine by their key, and meanwhile it is at rest and wakes nothing', async () => {
    const { sim, server } = await hosted();
    const first = await joined(server.url, { name: 'Ann' });
    first.player.control({ throttle: 1 });
    await until(() => first.player.submarine.speed > 1);
    await first.close();
    await until(() => playersOf(sim.world).length === 1);
    expect(store(sim.world, Controls).throttle[playerOf(sim.world, 2)]).toBe(0);
    expect(server.guests).toEqual([{ id: 2, name: 'Ann', isConnected: false }]);

    const again = await joined(server.url, { name: 'Annie', key: first.key });
    expect(server.guests).toEqual([{ id: 2, name: 'Annie', isConnected: true }]);
    await joined(server.url, { key: first.key });
    expect((await again.ended).reason).toBe('replaced');
  });

  test('are told when a plugin does not let them in', async () => {
    const closed: Plugin = { name: 'closed', overrides: [defineOverride({ command: AddPlayer, apply() {} })] };
    const { server } = await hosted(flatWorld({ plugins: [closed] }));
    await expect(join(server.url, { plugins: [closed] })).rejects.toMatchObject({ reason: 'removed' });
  });
});

describe('a host', () => {
  test('runs no ticks while nobody is there, but for those that apply its own commands', async () => {
    const { sim, server } = await hosted();
    await sleep(100);
    expect(sim.tick).toBe(0);
    sim.edit({ tool: 'carve', center: [30, 0, 0], radius: 4 });
    await until(() => sim.stats().edits === 1);
    await (await joined(server.url)).leave();
    await until(() => sim.players.length === 1);
    const { tick } = sim;
    await sleep(100);
    expect(sim.tick).toBe(tick);
  });

  test('that is dedicated gives player 1 to the first guest, unless that player has dug', async () => {
    const { sim, server } = await hosted(flatWorld(), { dedicated: true });
    const guests = await Promise.all([joined(server.url), joined(server.url)]);
    expect(guests.map(({ player }) => player.id).sort()).toEqual([1, 2]);
    for (const guest of guests) guest.player.control({ lift: 1 });
    await until(() => sim.submarine.speed > 0);
    await expectOneHash(sim, ...guests);

    const dug = flatWorld();
    dug.edit({ tool: 'carve', center: [30, 0, 0], radius: 4 });
    dug.step();
    expect((await joined((await hosted(dug, { dedicated: true })).server.url)).player.id).toBe(2);
  });

  test('leaves a save that a single player can go on from', async () => {
    const { sim, server } = await hosted(flatWorld(), { dedicated: true });
    await Promise.all([joined(server.url), joined(server.url)]);
    const { sim: alone } = await openWorld({ save: await sim.save() });
    alone.step();
    expect(playersOf(alone.world)).toEqual([playerOf(alone.world, 1)]);
  });
});

describe('a guest comes back by itself', () => {
  test('after a cut, catching up without a new copy, with its controls held and nothing that waited lost', async () => {
    const { sim, server } = await hosted();
    const proxy = await proxied(server.url, { delay: 20, jitter: 10 });
    const [guest, other] = [await joined(proxy.url), await joined(server.url)];
    guest.player.control({ yaw: 0.5 });
    const yaw = () => store(sim.world, Controls).yaw[playerOf(sim.world, 2)];
    await until(() => yaw() === 0.5);
    proxy.fail();
    await until(() => guest.state === 'reconnecting' && yaw() === 0);
    guest.player.edit({ tool: 'carve', center: [30, 0, 0], radius: 4 });
    other.player.edit({ tool: 'carve', center: [-30, 0, 0], radius: 4 });
    await until(() => sim.stats().edits === 1);
    proxy.restore();
    await until(() => guest.sim.stats().edits === 2 && yaw() === 0.5);
    await expectOneHash(sim, guest, other);
    expect([guest.player.id, guest.resyncs]).toEqual([2, 0]);
  });

  test('with what was on its way sent again, and nothing made twice', async () => {
    const { sim, server } = await hosted();
    const proxy = await proxied(server.url);
    const guest = await joined(proxy.url);
    const mark = (label: string) => guest.player.send(PlaceMarker, { position: [0, 0, 0], label });
    const labels = () => [...resource(sim.world, Markers).byId.values()].map(({ label }) => label);
    mark('heard');
    await until(() => labels().length === 1);
    proxy.hold(true);
    mark('lost');
    await sleep(50);
    proxy.cut();
    await until(() => labels().includes('lost'));
    mark('later');
    await until(() => labels().includes('later'));
    expect(labels()).toEqual(['heard', 'lost', 'later']);
  });

  test('after a long cut, with a new copy', async () => {
    const { sim, server } = await hosted();
    const proxy = await proxied(server.url);
    const guest = await joined(proxy.url);
    proxy.fail();
    sim.step(64 * 40);
    proxy.restore();
    await until(() => guest.resyncs === 1);
    await expectOneHash(sim, guest);
  });

  test('after a stall, which holds nobody up', async () => {
    const { sim, server } = await hosted();
    const proxy = await proxied(server.url);
    const [slow, quick] = [await joined(proxy.url), await joined(server.url)];
    proxy.hold(true);
    await until(() => quick.sim.tick > slow.sim.tick + 32);
    proxy.hold(false);
    await expectOneHash(sim, slow, quick);
  });

  test('to a restarted host, and to the same submarine', async () => {
    const { sim, server } = await hosted();
    const [, guest] = [await joined(server.url), await joined(server.url)];
    const { player } = guest;
    player.teleport([200, 10, 0]);
    player.edit({ tool: 'carve', center: [200, 0, 0], radius: 4 });
    await until(() => player.undoDepth === 1);
    const save = await sim.save();
    await server.close();
    const next = await hosted(await loadSimulation(save), { port: server.port, secret: server.secret });
    await until(() => guest.resyncs === 1);
    await expectOneHash(next.sim, guest);
    expect([player.id, player.submarine.position[0], player.undoDepth]).toEqual([3, 200, 1]);
  });

  test('until its patience ends', async () => {
    const { server } = await hosted();
    const guest = await joined(server.url, { patience: 0.2 });
    await server.close();
    expect(await guest.ended).toMatchObject({
      reason: 'unreachable',
      message: expect.not.stringContaining(server.secret),
    });
  });
});

describe('a guest that differs', () => {
  test('is resynced within a second of ticks', async () => {
    const { sim, server, events } = await hosted();
    const guest = await joined(server.url);
    setPosition(guest.sim.world, [5, 50, 5]);
    sim.step(64);
    await until(() => guest.resyncs === 1);
    await expectOneHash(sim, guest);
    expect(events.map(({ type }) => type)).toEqual(['joined', 'resynced']);
  });

  test('is told which plugins are missing, of another version, or too many, before it takes a place', async () => {
    const { sim, server } = await hosted(flatWorld({ plugins: [torpedoes] }));
    const extra: Plugin = { name: 'extra', systems: [{ name: 'extra', run() {} }] };
    const refusal = (plugins: Plugin[]) => expect(join(server.url, { plugins })).rejects;
    await refusal([]).toThrow('This world needs the plugin "torpedoes", which is missing.');
    await refusal([{ ...torpedoes, version: 4 }]).toThrow(
      'version 3 of the plugin "torpedoes", and this copy has version 4',
    );
    await refusal([torpedoes, extra]).toThrow(
      'The plugin "extra" would change the world, and the host does not have it.',
    );
    expect(sim.players).toEqual([1]);

    const onlyDraws: Plugin = { name: 'draws', systems: [{ name: 'draws', phase: 'view', run() {} }] };
    await expectOneHash(sim, await joined(server.url, { plugins: [onlyDraws, torpedoes, ...gamePlugins] }));
  });

  test('is told to bring a terrain that is a function', async () => {
    const { sim, server } = await hosted(flatWorld({ terrain: ground(0) }));
    await expect(join(server.url)).rejects.toThrow('pass the same one as `terrain`');
    await expectOneHash(sim, await joined(server.url, { terrain: ground(0) }));
    expect(sim.players).toEqual([1, 2]);
  });

  test("takes the host's order of plugins, and leaves out what it does", async () => {
    const mover = (name: string, move: (x: number) => number): Plugin => ({
      name,
      systems: [{ name, run: (world) => setPosition(world, [move(positionOf(world)[0]) % 100, 10, 0]) }],
    });
    const plugins = [mover('add', (x) => x + 1), mover('triple', (x) => 3 * x)];
    const { sim, server } = await hosted(createSimulation({ plugins, without: ['sonar', 'submarine'] }));
    const guest = await joined(server.url, { plugins: plugins.toReversed() });
    sim.step(64);
    await expectOneHash(sim, guest);
    expect(guest.resyncs).toBe(0);
  });
});
