/** What `hadal serve` costs with 16 guests, how long joining takes, and how play feels over a slow, uneven link. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join as joinPath } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import {
  createSimulation,
  gamePlugins,
  loadSimulation,
  playerOf,
  positionOf,
  resource,
  vec,
  type Vec3,
} from '../../dist/app/index.js';
import { join } from '../../dist/app/net/index.js';
import { Predicted } from '../../dist/components/predicted.js';
import { Edits } from '../../dist/components/terrain.js';
import { hardEdit, roundEdit } from '../../dist/src/edits/edit.js';
import { sealPages } from '../../dist/src/edits/log-codec.js';
import { packControls } from '../../dist/src/net/controls.js';
import { newToken, readHostMessage, writeMessage, type Send } from '../../dist/src/net/protocol.js';
import { delayProxy } from '../../test/support/delay-proxy.js';
import { freshSeeds, median, percentile, report, rounded, time } from '../harness.js';

const seeds = freshSeeds();
const folder = mkdtempSync(joinPath(tmpdir(), 'hadal-co-op-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const wanted = (part: string) => part.includes(process.env.ONLY ?? '');

/** It answers with the processor time used in all, and the most in one turn of the event loop since it was last asked. */
const PROBE = `
const used = () => (({ user, system }) => (user + system) / 1000)(process.cpuUsage());
let [last, longest] = [used(), 0];
if (process.env.PROBE_TURNS) setInterval(() => ([last, longest] = [used(), Math.max(longest, used() - last)]), 5).unref();
process.on('message', () => (process.send([used(), longest]), (longest = 0)));`;

/** The real command, in a process of its own, which says on request what processor time it has used. */
async function serve(name: string, ...flags: string[]) {
  const path = joinPath(folder, `${name}.hadal`);
  const execArgv = ['--import', `data:text/javascript,${encodeURIComponent(PROBE)}`];
  const main = joinPath(import.meta.dirname, '../../dist/app/cli/main.js');
  const child = fork(main, ['serve', path, '--port', '0', ...flags], {
    execArgv,
    env: { ...process.env, PROBE_TURNS: name.startsWith('greedy') ? '1' : '' },
    stdio: ['ignore', 'pipe', 'ignore', 'ipc'],
  });
  process.on('exit', () => child.kill('SIGKILL'));
  const url = String(await once(child.stdout!, 'data')).trim();
  const probe = async () => (child.send(''), (await once(child, 'message'))[0] as [used: number, longest: number]);
  const cpuSeconds = async () => (await probe())[0] / 1000;
  const stop = () => (child.disconnect(), child.kill('SIGINT'), once(child, 'exit'));
  return { path, url, probe, cpuSeconds, stop };
}

/** A guest that keeps no copy of the world, so that sixteen of them leave the processor to the host. */
async function lightGuest(url: string) {
  const socket = new WebSocket(url);
  const seen = { tick: 0, arrivals: [] as number[] };
  const entered = new Promise<void>((resolve) =>
    socket.on('message', (data: Buffer) => {
      const message = readHostMessage(data);
      if (!Array.isArray(message)) return message.type === 'world' && resolve();
      seen.tick = message[0] + message.length - 1;
      return seen.arrivals.push(performance.now());
    }),
  );
  await once(socket, 'open');
  socket.send(writeMessage({ type: 'hello', name: 'Bot', key: newToken() }));
  await entered;
  const pings = setInterval(() => socket.send(writeMessage({ type: 'ping', clock: Math.random() })), 250);
  socket.on('close', () => clearInterval(pings));
  const send = (content: Send[1]) => socket.send(writeMessage({ type: 'send', sends: [[seen.tick, content]] }));
  return { seen, send };
}

async function drillFarApart(seed: number) {
  const server = await serve(`drilling-${seed}`, '--seed', String(seed));
  const proxy = await delayProxy(server.url);
  const scout = createSimulation({ seed });
  const bots = await Promise.all(Array.from({ length: 16 }, (_, n) => lightGuest(n === 0 ? proxy.url : server.url)));
  bots.forEach(({ send }, n) => {
    const [x, y, z] = scout.raycast([1000 * (n % 4), 0, 1000 * (n >> 2)], [0, -1, 0], 4000)!.point;
    send([{ name: 'teleport', input: { position: [x, y + 4, z] } }]);
    send(packControls({ throttle: 1, lift: -0.5, drill: true }));
  });
  // As a hand on a mouse does: both axes, in every frame.
  const steering = setInterval(() => {
    for (const { send } of bots) send(packControls({ yaw: Math.random() - 0.5, pitch: 0.2 * (Math.random() - 0.5) }));
  }, 1000 / 60);
  await sleep(10_000);
  const read = async () => [await server.cpuSeconds(), bots[0].seen.tick / 64, proxy.bytes.down, proxy.bytes.up];
  const before = await read();
  await sleep(15_000);
  const [cpu, seconds, down, up] = (await read()).map((value, n) => value - before[n]);
  clearInterval(steering);
  await server.stop();
  await proxy.close();
  const { edits } = (await loadSimulation(readFileSync(server.path))).stats();
  return { seed, core: cpu / seconds, down: down / seconds / 1000, up: up / seconds / 1000, edits };
}

if (wanted('drilling')) {
  const runs: Awaited<ReturnType<typeof drillFarApart>>[] = [];
  for (const seed of seeds.slice(0, 3)) runs.push(await drillFarApart(seed));
  const worst = (read: (run: (typeof runs)[0]) => number) => Math.max(...runs.map(read));
  const detail = runs.map(({ seed, core, edits }) => `seed ${seed}: ${rounded(core)}, ${edits} edits`).join('; ');
  report({
    name: '16 bots drilling far apart: the host',
    value: worst(({ core }) => core),
    unit: 'cores',
    atMost: 0.5,
    detail,
  });
  const ways = `${rounded(worst(({ down }) => down))} down, ${rounded(worst(({ up }) => up))} up`;
  report({
    name: 'the same: each guest, both ways',
    value: worst(({ down, up }) => down + up),
    unit: 'kB/s',
    atMost: 10,
    detail: ways,
  });
}

for (const [layout, reach] of wanted('joining')
  ? ([
      ['spread out', 3000],
      ['in one cave', 14],
    ] as const)
  : []) {
  const sim = createSimulation({ seed: seeds[0], plugins: gamePlugins });
  const within = (most: number) => most * (2 * Math.random() - 1);
  const [x, y, z] = sim.submarine.position;
  // Straight into the log: as commands, those in one cave would take minutes to make.
  const log = resource(sim.world, Edits);
  for (let n = 0; n < 100_000; n++) {
    const center: Vec3 = [x + within(reach), y - 24 + within(14), z + within(reach)];
    const edit = hardEdit(Math.random() < 0.6 ? 'carve' : 'fill', center, center, 3 + within(1));
    log.append(roundEdit(edit), log.strokes.count, 1);
    sealPages(log);
  }
  sim.step(2);
  const save = await sim.save();
  writeFileSync(joinPath(folder, `${layout}.hadal`), save);
  const server = await serve(layout);
  const [times, efforts] = [[], []] as number[][];
  for (let n = 0; n < 3; n++) {
    let guest!: Awaited<ReturnType<typeof join>>;
    const [hostBefore, ownBefore] = [await server.cpuSeconds(), process.cpuUsage()];
    times.push(
      await time(async () => {
        guest = await join(server.url);
        for (const { tick } = guest.sim; guest.sim.tick === tick;) await sleep(1);
      }),
    );
    const { user, system } = process.cpuUsage(ownBefore);
    efforts.push(1000 * ((await server.cpuSeconds()) - hostBefore), (user + system) / 1000);
    await guest.leave();
  }
  await server.stop();
  const detail = `${times.map(rounded).join(', ')}, until its first tick; CPU of host and guest at first ${efforts.slice(0, 2).map(rounded).join(', ')}; ${rounded(save.length / 1e6)} MB`;
  report({ name: `joining 100,000 edits, ${layout}`, value: Math.max(...times), unit: 'ms', atMost: 2000, detail });
}

/** The dearest that a guest may send, each at a place of its own. */
const FLOODS: Record<string, (at: Vec3, n: number) => [string, unknown]> = {
  edits: (center, n) => ['edit', { tool: n % 2 ? 'erode' : 'carve', center, radius: n % 2 ? 22.5 : 20.5 }],
  // Of the longest strokes: in each 124 commands, 120 scattered edits and then the undoing of them.
  undos: (center, n) =>
    n % 124 < 120 ? ['edit', { tool: 'carve', center, radius: 3, continues: true }] : ['undo', {}],
  // A block as wide as can fall, on a rod that is too long to; then the cut between them.
  rockfalls(_, n) {
    const at = (y: number) => [70 * Math.floor(n / 3), y, 0];
    const steps = [
      { tool: 'fill', center: at(-10), to: at(50), radius: 2 },
      { tool: 'fill', center: at(-22), radius: 14, shape: 'box' },
      { tool: 'carve', center: at(-3), radius: 4 },
    ];
    return ['edit', steps[n % 3]];
  },
  'large pours': (at) => ['pour', { liquid: 'lava', at, volume: 1000 }],
  'small pours': (at) => ['pour', { liquid: 'brine', at, volume: 10 }],
  bodies: (at, n) => ['hadal:spawnBody', { shape: 'box', size: Array(3).fill(n % 20 ? 4 : 16), at }],
  teleports: (position) => ['teleport', { position }],
};

for (const [kind, commandAt] of wanted('greedy') ? Object.entries(FLOODS) : []) {
  const server = await serve(`greedy ${kind}`, '--seed', String(seeds[0]));
  const [greedy, other] = [await lightGuest(server.url), await lightGuest(server.url)];
  await sleep(2000);
  const [from, tick, startedAt, cpu] = [
    other.seen.arrivals.length,
    other.seen.tick,
    performance.now(),
    await server.cpuSeconds(),
  ];
  for (let n = 0; n < 1000; n++) {
    const [name, input] = commandAt([70 * (n % 32), -20, -70 * (n >> 5)], n);
    greedy.send([{ name, input }]);
  }
  await sleep(15_000);
  const [arrivals, seconds] = [other.seen.arrivals.slice(from), (performance.now() - startedAt) / 1000];
  const pace = (other.seen.tick - tick) / 64 / seconds;
  const [used, longest] = await server.probe();
  const detail = `${rounded(longest)} ms of processor time; the world kept ${rounded(100 * pace)}% of its pace, on ${rounded((used / 1000 - cpu) / seconds)} cores`;
  await server.stop();
  const value = Math.max(...arrivals.slice(1).map((at, n) => at - arrivals[n]));
  report({ name: `a flood of ${kind}: others' longest wait`, value, unit: 'ms', atMost: 250, detail });
}

if (wanted('delay')) {
  const server = await serve('delay', '--seed', String(seeds[0]));
  const proxy = await delayProxy(server.url, { delay: 150, jitter: 50 });
  const other = await lightGuest(server.url);
  other.send([{ name: 'teleport', input: { position: [0, -8, 0] } }]);
  other.send(packControls({ throttle: 1, yaw: 1 }));
  const guest = await join(proxy.url);
  guest.sim.teleport([0, -8, 0]);
  const { sim } = guest;
  const { world } = sim;
  // The other's places by tick, between which a frame shows it.
  const places = new Map<number, Vec3>();
  const step = sim.step.bind(sim);
  sim.step = () => (step(), void places.set(sim.tick, positionOf(world, playerOf(world, 1))));

  const [answers, paces, jolts, costs] = [[], [], [], []] as number[][];
  let last: { at: number; other: Vec3; own: Vec3; velocity: Vec3 } | undefined;
  let asked: { at: number; yaw: number } | undefined;
  const startedAt = performance.now();
  for (let frame = 0; frame < 60 * 36; frame++) {
    await sleep(Math.max(0, startedAt + (frame * 1000) / 60 - performance.now()));
    const at = performance.now();
    const seconds = last ? (at - last.at) / 1000 : 0;
    // A turn every three seconds, from a straight course. The odd frames move it against the host's ticks.
    const phase = frame % 181;
    if (phase === 0) sim.control({ throttle: 1, yaw: frame % 2 ? 1 : -1 });
    if (phase === 20) sim.control({ yaw: 0 });
    if (phase === 0 && frame > 200) asked = { at, yaw: resource(world, Predicted).pose!.yaw };
    costs.push(await time(() => sim.frame(seconds)));
    const { position, yaw } = resource(world, Predicted).pose!;
    const [from, to] = [places.get(sim.tick - 1), places.get(sim.tick)];
    const shown = from && to ? vec.along(from, vec.subtract(to, from), world.frame.alpha) : ([0, 0, 0] as Vec3);
    if (asked && Math.abs(yaw - asked.yaw) > 1e-3) asked = void answers.push(at - asked.at);
    const velocity = last ? vec.scale(vec.subtract(position, last.own), 1 / seconds) : ([0, 0, 0] as Vec3);
    // Frames that this process ran late, and so close together, say nothing about the link.
    if (last && frame > 360 && seconds > 0.008) {
      paces.push(vec.distance(shown, last.other) / seconds / sim.player(1).submarine.speed);
      jolts.push(vec.distance(velocity, last.velocity) * seconds);
    }
    last = { at, other: shown, own: [...position], velocity };
  }
  const { roundTrip, resyncs } = guest;
  await guest.close();
  await proxy.close();
  await server.stop();
  const link = `at most ${rounded(Math.max(...answers))}; ${rounded(roundTrip)} ms there and back, ${resyncs} resyncs`;
  report({
    name: '150 ± 50 ms each way: own submarine answers in',
    value: median(answers),
    unit: 'ms',
    atMost: 50,
    detail: link,
  });
  report({
    name: 'the same: its jolt in a frame, 99th percentile',
    value: 100 * percentile(jolts, 0.99),
    unit: 'cm',
    detail: `at most ${rounded(100 * Math.max(...jolts))}, at 24 cm a frame`,
  });
  const uneven = paces.map((pace) => 100 * Math.abs(pace - 1));
  const stops = `${paces.filter((pace) => pace < 0.5).length} of ${paces.length} frames under half speed`;
  report({
    name: "the same: another's speed is off by, 99th",
    value: percentile(uneven, 0.99),
    unit: '%',
    atMost: 25,
    detail: stops,
  });
  report({ name: 'the same: ticks and prediction in a frame', value: median(costs), unit: 'ms' });
}
