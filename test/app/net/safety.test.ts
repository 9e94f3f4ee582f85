import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { WebSocketServer } from 'ws';
import {
  ChooseMode,
  createSimulation,
  defineCommand,
  defineResource,
  gamePlugins,
  replay,
  resource,
  z,
  type Plugin,
} from '../../../app/index.js';
import { host, join } from '../../../app/net/index.js';
import { offerOf } from '../../../app/net/terms.js';
import { readSave } from '../../../app/saves/read-file.js';
import { newToken, writeMessage } from '../../../src/net/protocol.js';
import { packVolume } from '../../../src/volumes/pack.js';
import { expectOneHash, flatWorld, hosted, joined, rawGuest, rawSocket, timeTicks, until } from './harness.js';

const statusOf = async (url: string) => (await fetch(url, { redirect: 'manual' })).status;

describe('the invitation', () => {
  test('is on loopback unless another address is given, and its path is a secret of 128 bits', async () => {
    const { server } = await hosted();
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}$/);
    const other = await hosted(flatWorld(), { host: '127.0.0.2', port: server.port });
    expect(other.server.url).toBe(`http://127.0.0.2:${server.port}/${other.server.secret}`);
    await expectOneHash(other.sim, await joined(other.server.url));
  });

  test('is needed to join, and to read the page or the plugins', async () => {
    const { sim, server } = await hosted(flatWorld(), { pageModule: 'export const plugins = [];' });
    const { origin } = new URL(server.url);
    for (const path of [
      '',
      '/',
      `/${newToken()}`,
      `/${server.secret.slice(1)}`,
      `/x/${server.secret}`,
      `/?${server.secret}`,
    ]) {
      await expect(join(origin + path)).rejects.toMatchObject({ reason: 'uninvited' });
      expect(await statusOf(origin + path)).toBe(404);
    }
    for (const path of ['/plugins.js', '/guest.html', '/assets/']) expect(await statusOf(origin + path)).toBe(404);
    const [climb] = await once(
      get({ port: server.port, host: '127.0.0.1', path: '/assets/../../../package.json' }),
      'response',
    );
    expect(climb.resume().statusCode).toBe(404);
    const { status, headers } = await fetch(`${server.url}/plugins.js`);
    expect([status, headers.get('referrer-policy'), headers.get('cache-control')]).toEqual([
      200,
      'no-referrer',
      'no-store',
    ]);
    expect(sim.players).toEqual([1]);
  });

  test('can be replaced: those who are in stay and learn the new one, and nobody else gets in by the old', async () => {
    const { server } = await hosted();
    const [old, guest, waiting] = [server.url, await joined(server.url), await rawSocket(server.url)];
    const next = server.replaceSecret();
    await waiting.closed;
    await expect(join(old)).rejects.toThrow('This invitation is not valid');
    await until(() => guest.url === next);
    expect([guest.state, server.url]).toEqual(['playing', next]);
    await joined(next);
  });

  test("and guests' keys are in nothing that a guest is sent", async () => {
    const { server } = await hosted();
    const [guest, raw] = [await joined(server.url), await rawSocket(server.url)];
    const text = inspect([readSave(await guest.sim.save()), raw.messages], { depth: null });
    expect(text).toContain('seat');
    for (const secret of [server.secret, guest.key]) expect(text).not.toContain(secret);
  });
});

test('strangers who hold connections open keep no guest out', async () => {
  const { server } = await hosted();
  const playing = await joined(server.url);
  const idlers = Array.from({ length: 300 }, () =>
    connect(server.port, '127.0.0.1')
      .on('error', () => {})
      .resume(),
  );
  await until(() => idlers.filter(({ destroyed }) => destroyed).length >= 300 - 256);
  await joined(server.url);
  expect(server.guests.map(({ isConnected }) => isConnected)).toEqual([true, true]);
  expect(playing.state).toBe('playing');
  for (const idler of idlers) idler.destroy();
});

describe("other sites' pages", () => {
  test('cannot connect, even with the secret or a name that they have pointed at this machine', async () => {
    const { server, events } = await hosted(flatWorld(), { origins: ['https://game.test'] });
    const own = `127.0.0.1:${server.port}`;
    const from = (origin: string, asked = own) => rawSocket(server.url, { origin, headers: { host: asked } });
    for (const origin of ['https://other.test', 'null', 'http://127.0.0.1:1', `http://localhost:${server.port}`])
      await expect(from(origin)).rejects.toThrow('403');
    await expect(from('http://rebound.test', 'rebound.test')).rejects.toThrow('403');
    expect(events[0]).toEqual({ type: 'foreign-page', origin: 'https://other.test' });
    await from(`http://${own}`);
    await from(`http://localhost:${server.port}`, `localhost:${server.port}`);
    await from('https://game.test');
  });

  test("are told from the host's own behind a proxy, whichever Host that passes on", async () => {
    const { server } = await hosted(flatWorld(), { publicUrl: 'https://dive.test/reef/' });
    expect(server.url).toBe(`https://dive.test/reef/${server.secret}`);
    const direct = `http://127.0.0.1:${server.port}/${server.secret}`;
    await rawSocket(direct, { origin: 'https://dive.test' });
    await rawSocket(direct, { origin: 'https://dive.test', headers: { host: 'dive.test' } });
    await expect(rawSocket(direct, { origin: 'http://dive.test', headers: { host: 'dive.test' } })).rejects.toThrow(
      '403',
    );
  });
});

describe('a bad message', () => {
  const send = (command: object) => ({ type: 'send', sends: [[0, [command]]] });
  const faults: Record<string, unknown> = {
    text: 'hello',
    'no MessagePack': Uint8Array.of(0xc1),
    'an unknown type': { type: 'shutdown' },
    'a second hello': { type: 'hello', name: 'Again', key: newToken() },
    'a sender': send({ name: 'teleport', input: { position: [0, 99, 0] }, sender: 2 }),
    'an unknown command': send({ name: 'nothing' }),
    'a payload that its schema refuses': send({ name: 'teleport', input: { position: [NaN, 0, 0] } }),
    'controls out of range': { type: 'send', sends: [[0, Int8Array.of(1, 127)]] },
    'more than a megabyte': new Uint8Array((1 << 20) + 1),
  };

  test('ends only its own connection', async () => {
    const { sim, server } = await hosted();
    const guest = await joined(server.url);
    const before = guest.player.submarine.position;
    await Promise.all(
      Object.entries(faults).map(async ([name, fault]) => {
        const raw = await rawGuest(server.url);
        if (typeof fault === 'string' || fault instanceof Uint8Array) raw.socket.send(fault);
        else raw.send(fault);
        expect([name, await raw.closed]).toEqual([name, name.includes('megabyte') ? 1009 : 1008]);
      }),
    );
    await expectOneHash(sim, guest);
    expect([guest.resyncs, guest.player.submarine.position]).toEqual([0, before]);
  });

  test('and so does a flood', async () => {
    const { server } = await hosted();
    const raw = await rawGuest(server.url);
    for (let n = 0; n < 6000; n++) raw.send({ type: 'ping', clock: n });
    await raw.closed;
    expect(raw.find('end')?.text).toContain('more than 200 messages a second');
  });

  test('from a host ends the guest, as do other rules or another protocol', async () => {
    const offer = offerOf(flatWorld().world);
    const answers = [
      [{ ...offer, rules: 99 }, /version 99 of the rules, and this copy has version \d+\. Update Hadal here/],
      [{ type: 'offer', protocol: 7, news: true }, 'version 7 of the protocol'],
      [{ type: 'part', bytes: 3 }, 'The host sent something that cannot be read'],
    ] as const;
    const mock = new WebSocketServer({ port: 0, host: '127.0.0.1' });
    await once(mock, 'listening');
    for (const [answer, text] of answers) {
      mock.once('connection', (socket) => socket.send(writeMessage(answer as typeof offer)));
      await expect(join(`ws://127.0.0.1:${(mock.address() as { port: number }).port}/x`)).rejects.toThrow(text);
    }
    mock.close();
  });
});

describe('a guest', () => {
  test("cannot send the host's commands", async () => {
    const { sim, server } = await hosted(flatWorld({ plugins: gamePlugins }));
    const raw = await rawGuest(server.url);
    raw.command('hadal:addPlayer', { id: 3 });
    raw.command('hadal:arrive', { name: 'Host', seat: '' });
    raw.command('hadal:setHosted', { isHosted: false });
    raw.command('addShoal', { at: [0, 20, 0] });
    const refusals = () => raw.messages.flatMap((message) => ('text' in message ? [message.text] : []));
    await until(() => refusals().length === 4);
    for (const text of refusals()) expect(text).toContain('Only the host');
    expect([sim.players, server.guests[0].name]).toEqual([[1, 2], 'Raw']);
  });

  test('has no brushes, teleports or way out in an Expedition, but can drill and undo', async () => {
    const world = createSimulation({ plugins: gamePlugins });
    world.send(ChooseMode, { mode: 'expedition' });
    const { sim, server } = await hosted(world);
    const { player, refusals } = await joined(server.url);
    const at = player.submarine.position;
    player.edit({ tool: 'carve', center: at, radius: 8 });
    player.teleport([0, -300, 0]);
    player.pour({ liquid: 'brine', at, volume: 5 });
    player.pump({ at, volume: 5 });
    player.spawnBody({ shape: 'sphere', radius: 1, at });
    player.placeBuilding({ at, width: 1, height: 1, tiles: [1] });
    player.send(ChooseMode, { mode: 'sandbox' });
    await until(() => refusals.length === 7);
    expect(refusals[0]).toBe('This Expedition world does not allow "edit" from guests.');
    expect([sim.player(player.id).undoDepth, player.submarine.position]).toEqual([0, at]);

    player.control({ drill: true, lift: -1 });
    await until(() => (sim.step(8), player.undoDepth === 1));
    player.control({ drill: false, lift: 0 });
    await until(() => player.submarine.speed < 1 || void sim.step(8));
    player.undo();
    await until(() => player.redoDepth === 1);
  });

  test('is refused what would stall the rest, and allowed the stated limits', async () => {
    const { sim, server } = await hosted();
    const { player, refusals } = await joined(server.url);
    player.edit({ tool: 'erode', center: [0, 0, 0], to: [250, 0, 0], radius: 64 });
    player.edit({ tool: 'carve', shape: 'capsule', axis: [0, 100, 0], center: [0, 0, 0], to: [250, 0, 0], radius: 1 });
    player.edit({ tool: 'stamp', volume: sim.copy({ min: [0, -4, 0], max: [8, 4, 8] }), scale: 30, center: [0, 0, 0] });
    player.edit({ tool: 'carve', center: [0, 0, 0], radius: 22 });
    player.edit({ tool: 'carve', center: [0, 0, 0], to: [120, 0, 120], radius: 0.5 });
    player.placeBuilding({ at: [0, 0, 0], width: 64, height: 64, tiles: new Uint8Array(4096) });
    player.pour({ liquid: 'lava', at: [0, 50, 0], volume: 262_144 });
    player.pump({ at: [0, 5, 0], volume: 262_144 });
    player.spawnBody({ shape: 'box', size: [17, 1, 1], at: [0, 50, 0] });
    await until(() => refusals.length === 9);
    for (const text of refusals) expect(text).toContain('too large for a shared world');
    expect(sim.stats()).toMatchObject({ edits: 0, bodies: 0 });

    player.edit({ tool: 'carve', center: [100, 0, 0], radius: 20 });
    player.pour({ liquid: 'air', at: [200, 50, 0], volume: 1000 });
    player.spawnBody({ shape: 'sphere', radius: 8, at: [300, 50, 0] });
    await until(() => sim.stats().bodies === 1 || refusals.length > 9);
    expect(refusals).toHaveLength(9);
  });

  test('cannot have several edits made at once by sending them as one', async () => {
    const { sim, server } = await hosted();
    const raw = await rawGuest(server.url);
    const edit = { name: 'edit', input: { tool: 'carve', center: [50, 0, 0], radius: 3 } };
    raw.send({ type: 'send', sends: [[0, [edit, edit]]] });
    expect((await until(() => raw.find('refused'))).text).toContain('too much at once');
    expect(sim.stats().edits).toBe(1);
  });

  test("waits its turn for dear commands, while its steering and others' commands do not", async () => {
    const Counts = defineResource({ name: 'counts', create: () => ({ dear: 0 }) });
    const Dear = defineCommand({
      name: 'dear',
      schema: z.null(),
      cost: () => 90,
      apply: (world) => void resource(world, Counts).dear++,
    });
    const plugins = [{ name: 'dear', resources: [Counts], commands: [Dear] }];
    const { sim, server } = await hosted(timeTicks(flatWorld({ plugins })));
    const [greedy, other] = [await joined(server.url, { plugins }), await joined(server.url, { plugins })];
    const start = sim.tick;
    for (let n = 0; n < 500; n++) greedy.player.send(Dear, null);
    greedy.player.control({ lift: 1 });
    other.player.edit({ tool: 'carve', center: [30, 0, 0], radius: 4 });
    await until(() => sim.stats().edits === 1 && sim.player(2).submarine.speed > 0);
    sim.step(640);
    const seconds = (sim.tick - start) / 64;
    // At most 300 ms a second, and 100 ms at once.
    expect(resource(sim.world, Counts).dear).toBeLessThanOrEqual(2 + (300 * seconds) / 90);
    expect(resource(sim.world, Counts).dear).toBeGreaterThan(3);
  });

  test("pays for the time that a plugin's command takes, though it states no cost", async () => {
    let applied = 0;
    const Slow = defineCommand({
      name: 'slow',
      schema: z.null(),
      apply: () => void applied++,
    });
    const { sim, server } = await hosted(
      timeTicks(flatWorld({ plugins: [{ name: 'slow', commands: [Slow] }] }), () => 30 * applied),
    );
    const raw = await rawGuest(server.url);
    sim.paused = true;
    raw.send({ type: 'send', sends: Array(200).fill([0, [{ name: 'slow', input: null }]]) });
    raw.send({ type: 'ping', clock: 0 });
    await until(() => raw.find('pong'));
    sim.step(2);
    // Two ticks are sent together, so once one has been slow the other takes no commands.
    expect(applied).toBe(2);
    sim.step(62);
    server.remove(raw.player);
    expect(applied).toBeGreaterThan(2);
    expect(applied).toBeLessThanOrEqual(2 + 400 / 30);
  });

  test.each([
    ['in one place', 0, 16, 24, 2],
    ['scattered', 60, 3, 70, 3],
    ['along a tunnel', 1, 3, 600, 2],
    ['along a short tunnel', 1, 3, 400, 1],
  ])('has a long stroke cut into several, so that no undo is too dear: %s', async (_, gap, radius, count, strokes) => {
    const { sim, server } = await hosted();
    const { player } = await joined(server.url);
    for (const each of [sim, sim.player(player.id)])
      for (let n = 0; n < count; n++)
        each.edit({ tool: 'carve', center: [gap * n, 100, 99], radius, continues: n > 0 });
    await until(() => player.undoDepth > 0);
    expect([sim.stats().undoDepth, player.undoDepth]).toEqual([1, strokes]);
  });

  test('cannot put a damaged volume in the log', async () => {
    const { sim, server } = await hosted();
    const raw = await rawGuest(server.url);
    const packed = packVolume(sim.copy({ min: [0, -4, 0], max: [8, 4, 8] }), 1);
    const volume = { ...packed, tiles: packed.tiles.map(() => Uint8Array.of(1, 2, 3)) };
    const stamp = { tool: 'stamp', volume: packed.id, center: [0, 0, 0] };
    raw.send({
      type: 'send',
      sends: [
        [
          0,
          [
            { name: 'hadal:volume', input: volume },
            { name: 'edit', input: stamp },
          ],
        ],
      ],
    });
    await until(() => raw.find('refused'));
    expect(sim.stats().edits).toBe(0);
  });

  test('cannot stop the world by making a command or a system throw, and every copy and the replay go on alike', async () => {
    const Fuse = defineResource({ name: 'fuse', create: () => ({ isLit: false }) });
    const Light = defineCommand({
      name: 'light',
      schema: z.null(),
      apply(world) {
        resource(world, Fuse).isLit = true;
        throw new Error('fizz');
      },
    });
    const burn = {
      name: 'burn',
      run: (world) => {
        if (resource(world, Fuse).isLit) throw new Error('bang');
      },
    } satisfies NonNullable<Plugin['systems']>[0];
    const plugins = [{ name: 'fuse', resources: [Fuse], commands: [Light], systems: [burn] }];
    const { sim, server, events } = await hosted(flatWorld({ plugins }));
    const guest = await joined(server.url, { plugins });
    guest.player.send(Light, null);
    guest.player.edit({ tool: 'carve', center: [30, 0, 0], radius: 4 });
    await until(() => guest.sim.stats().edits === 1);
    sim.step(64);
    await expectOneHash(sim, guest);
    expect([guest.resyncs, guest.refusals]).toEqual([0, ['"light" failed on the host.']]);
    const messages = events.flatMap((event) => ('error' in event ? [event.error.message] : []));
    expect(messages.slice(0, 2)).toEqual([
      expect.stringMatching(/command "light" failed at tick \d+: fizz/),
      expect.stringMatching(/system "burn" .* bang/),
    ]);
    await server.close();
    expect(await replay(await sim.recording(), { plugins })).toMatchObject({ matches: true });
  });

  test('has a name of one short line, without what would work a terminal or turn text round', async () => {
    const { server } = await hosted();
    for (const name of ['<b>Ann</b>', '\u001b[2J\u202eBo\nb', 'x'.repeat(900), ' \u200b '])
      await rawGuest(server.url, name);
    expect(server.guests.map(({ name }) => name)).toEqual(['<b>Ann</b>', '[2J Bo b', 'x'.repeat(24), 'Diver']);
  });

  test('can be removed, and does not come back by itself or by its key', async () => {
    const { sim, server } = await hosted();
    const guest = await joined(server.url);
    server.remove(guest.player.id);
    expect(await guest.ended).toMatchObject({ reason: 'removed' });
    await expect(join(server.url, { key: guest.key })).rejects.toMatchObject({ reason: 'removed' });
    await until(() => sim.players.length === 1);
    expect(() => server.remove(2)).toThrow('remove: id is 2; expected none');
  });

  test('is turned away from a dive of 16, and so is a connection beyond 64', async () => {
    const { sim, server } = await hosted();
    const guests = await Promise.all(Array.from({ length: 16 }, () => rawGuest(server.url)));
    await expect(join(server.url)).rejects.toMatchObject({ reason: 'full' });
    expect(sim.players).toHaveLength(17);
    guests[0].socket.close();
    await until(() => server.guests.some(({ isConnected }) => !isConnected));
    await joined(server.url);
    const more = await Promise.allSettled(Array.from({ length: 60 }, () => rawSocket(server.url)));
    expect(more.filter(({ status }) => status === 'fulfilled')).toHaveLength(48);
  });
});

test('host and join name what is wrong with their arguments, and never the secret', async () => {
  const { sim, server } = await hosted();
  await expect(host(sim)).rejects.toThrow('being hosted already');
  await expect(host(flatWorld(), { port: server.port })).rejects.toThrow(`port ${server.port}: it is in use`);
  await expect(host(flatWorld(), { secret: 'short' })).rejects.toThrow(
    /^host: secret is not valid; expected 16 to 128/,
  );
  await expect(host(flatWorld(), { publicUrl: 'dive.test' })).rejects.toThrow('host: publicUrl is "dive.test"');
  await expect(host({} as never)).rejects.toThrow('host: sim is an object; expected a simulation');
  await expect(host((await joined(server.url)).sim)).rejects.toThrow("a guest's copy");
  await expect(join(server.secret)).rejects.toThrow(/^join: url is not an invitation/);
  await expect(join(server.url, { nmae: 'Ann' } as never)).rejects.toThrow('join: nmae is unknown');
});
