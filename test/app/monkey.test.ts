import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import {
  Body,
  createSimulation,
  loadSimulation,
  positionOf,
  query,
  replay,
  resource,
  rockfall,
  rotationOf,
  spinOf,
  store,
  velocityOf,
} from '../../app/index.js';
import { generateMaze } from '../../app/kernels.js';
import { Outbox } from '../../app/net/guest/outbox.js';
import { Inbox } from '../../app/net/host/inbox.js';
import { host, join } from '../../app/net/index.js';
import { playerOf } from '../../components/player.js';
import { Edits } from '../../components/terrain.js';
import { editBounds } from '../../src/edits/edit.js';
import { NO_STROKE } from '../../src/edits/strokes.js';
import { seededRandom } from '../../src/math/random.js';
import { AT_REST } from '../../systems/submarine/commands.js';
import { bodyStateOf } from '../../systems/physics/body-state.js';
import { colliderOf } from '../../systems/submarine/place-submarine.js';
import { expectBalanced } from '../support/liquids.js';
import { timeTicks, until } from './net/harness.js';

/** `HADAL_MONKEY_RUNS=1000 npx vitest run monkey` is the full trial. */
const RUNS = Number(process.env.HADAL_MONKEY_RUNS ?? 10);
/** In each run. Some faults need a world that has seen 60. */
const ACTIONS = Number(process.env.HADAL_MONKEY_ACTIONS ?? 12);

const axis = fc.constantFrom(-1, -0.3, 0, 1);
const offset = fc.tuple(...Array(3).fill(fc.integer({ min: -80, max: 80 }).map((tenths) => tenths / 10)));
const near = (sim, by) => sim.submarine.position.map((part, n) => part + by[n]);
const named = (name, fields) => fc.record({ name: fc.constant(name), ...fields });

const anyAction = fc.oneof(
  named('control', {
    held: fc.record({ throttle: axis, yaw: axis, pitch: axis, lift: axis, drill: fc.boolean(), deposit: fc.boolean() }),
  }),
  ...Array(3).fill(
    named('edit', {
      by: offset,
      brush: fc.record({
        tool: fc.constantFrom('carve', 'fill', 'fill', 'smooth', 'flatten', 'paint', 'erode'),
        shape: fc.constantFrom('sphere', 'box', 'capsule'),
        radius: fc.constantFrom(0.3, 2, 5, 9),
        softness: fc.constantFrom(0, 0, 0.6),
        continues: fc.boolean(),
      }),
    }),
  ),
  ...Array(2).fill(
    named('pour', {
      by: offset,
      liquid: fc.constantFrom('water', 'air', 'brine', 'lava'),
      volume: fc.constantFrom(0.01, 8, 90),
    }),
  ),
  named('pump', { by: offset, volume: fc.constantFrom(0.01, 8, 500) }),
  named('teleport', { by: offset, scale: fc.constantFrom(1, 4, 30, 200_000) }),
  ...Array(3).fill(
    named('drop', {
      by: offset,
      form: fc.constantFrom(
        { shape: 'box', size: [1, 1, 1] },
        { shape: 'box', size: [6, 0.1, 3] },
        { shape: 'sphere', radius: 0.05 },
        { shape: 'sphere', radius: 3 },
        { shape: 'capsule', radius: 0.4, length: 5 },
      ),
      matter: fc.record({
        density: fc.constantFrom(5, 700, 1100, 20_000),
        bounce: fc.constantFrom(0, 1),
        rotation: offset,
        spin: offset,
      }),
      velocity: offset.map((parts) => parts.map((part) => 5 * part)),
    }),
  ),
  named('fell', { by: offset, rotation: offset }),
  named('build', { by: offset }),
  named('turnBox', { by: offset, tool: fc.constantFrom('carve', 'fill', 'smooth', 'paint'), rotation: offset }),
  ...Array(2).fill(
    named('stamp', {
      from: offset,
      by: offset,
      stamp: fc.record({
        mode: fc.constantFrom('add', 'cut', 'replace'),
        rotation: fc.oneof(fc.constant(undefined), offset),
        scale: fc.constantFrom(0.3, 1, 1.5),
      }),
    }),
  ),
  ...['undo', 'undo', 'redo', 'ping', 'join', 'leave', 'reload'].map((name) => named(name)),
);

const act = {
  control: (sim, { held }) => sim.control(held),
  edit: (sim, { by, brush }) => sim.edit({ ...brush, center: near(sim, by) }),
  pour: (sim, { by, liquid, volume }) => sim.pour({ liquid, volume, at: near(sim, by) }),
  pump: (sim, { by, volume }) => sim.pump({ volume, at: near(sim, by) }),
  teleport: (sim, { by: [x, y, z], scale }) => sim.teleport([x * scale, y * Math.min(scale, 8), z * scale]),
  drop: (sim, { by, form, matter, velocity }) => sim.spawnBody({ ...form, ...matter, velocity, at: near(sim, by) }),
  build: (sim, { by }) =>
    sim.placeBuilding({ at: near(sim, by), ...generateMaze({ columns: 1, rows: 1 }), tileSize: 4 }),
  fell(sim, { by, rotation }) {
    const [x, y, z] = near(sim, by);
    sim.edit({ tool: 'fill', center: [x, y + 8, z], to: [x, y + 50, z], radius: 1.5 });
    sim.edit({ tool: 'fill', shape: 'box', size: [9, 3, 6], center: [x, y + 8, z], rotation, continues: true });
    sim.edit({ tool: 'carve', center: [x, y + 15, z], radius: 3 });
  },
  turnBox: (sim, { by, tool, rotation }) =>
    sim.edit({ tool, shape: 'box', size: [14, 3, 8], center: near(sim, by), rotation }),
  stamp(player, { from, by, stamp }, sim) {
    const min = near(player, from).map((part) => part - 9);
    const volume = sim.copy({ min, max: min.map((part) => part + 11) });
    player.edit({ tool: 'stamp', volume, center: near(player, by), ...stamp });
  },
  undo: (sim) => sim.undo(),
  redo: (sim) => sim.redo(),
  ping: (sim) => sim.ping(),
  join: (_player, _action, sim) => sim.addPlayer({ spawn: near(sim, [3, 0, 3]) }),
  leave: (player) => player.id > 1 && player.leave(),
  reload() {},
};

/** Whether 6 m of open water lie within 48 m of a point, along an axis. A crack that no body fits in does not count. */
const hasWayOut = (sim, point) =>
  [0, 1, 2].some((axis) =>
    /[12]{3}2[12]{3}/.test(
      Array.from({ length: 97 }, (_, n) => {
        const density = sim.density(...point.map((part, at) => part + (at === axis ? n - 48 : 0)));
        return Number(density < 0) + Number(density < -0.75);
      }).join(''),
    ),
  );

/** An edit may bury a body for a tick. One that is dropped deep in rock stays there. */
function checkBodies(sim, buried: Set<number>) {
  for (const body of query(sim.world, [store(sim.world, Body)])) {
    const [position, ...others] = [positionOf, velocityOf, rotationOf, spinOf].map((read) => read(sim.world, body));
    if (![position, ...others].flat().every(Number.isFinite)) expect.fail(`a body has NaN at tick ${sim.tick}`);
    // A bent piece of rock has its centre outside itself.
    const isHollow = bodyStateOf(sim.world).shapeOf(body).distance(0, 0, 0, new Float64Array(3)) > 0;
    if (isHollow || sim.density(...position) <= 0 || !hasWayOut(sim, position)) buried.delete(body);
    else if (buried.has(body)) expect.fail(`a body stays in rock at ${position}, tick ${sim.tick}`);
    else buried.add(body);
  }
}

function checkHulls(sim) {
  for (const id of sim.players) {
    const { position, velocity, heading } = sim.player(id).submarine;
    if (![...position, ...velocity, ...heading].every(Number.isFinite)) expect.fail(`NaN at tick ${sim.tick}`);
    if (!colliderOf(sim.world, playerOf(sim.world, id)).fits(position))
      expect.fail(`hull ${id} is in rock at tick ${sim.tick}`);
  }
}

/** What systems did stays, and so do the strokes of those who have left. Elsewhere the rock must be a new world's. */
function checkRestored(sim, untouched) {
  const [log, random] = [resource(sim.world, Edits), seededRandom(1, 'samples')];
  for (let edit = 0; edit < log.length; edit++) {
    const stroke = log.strokeOf[edit];
    if (log.strokes.isActive(stroke) && stroke !== NO_STROKE)
      expect(sim.players).not.toContain(log.strokes.players[stroke]);
    const { min, max } = editBounds(log.edit(edit));
    for (let n = 0; n < 40; n++) {
      const at = min.map((low, axis) => Math.round(low + random() * (max[axis] - low)));
      const rockIn = (each) => [each.density(...at), each.materialAt(...at)];
      if (!log.touches({ min: at, max: at }, 0)) expect(rockIn(sim), `the rock at ${at}`).toEqual(rockIn(untouched));
    }
  }
}

/** A second world, which is given the same commands. */
function startTwin(steady, options) {
  let sim = createSimulation(options);
  return {
    get sim() {
      return sim;
    },
    async play(id, action) {
      for (const each of [steady, sim]) act[action.name](each.player(id), action, each);
    },
    reload: async () => void (sim = await loadSimulation(await sim.save())),
    catchUp: async () => sim.step(steady.tick - sim.tick),
    recording: () => sim.recording(),
    close: async () => {},
  };
}

/** Hosts the world. The twin is the copy of a guest, who plays over the wire. */
async function startGuest(steady) {
  const events = [];
  const server = await host(timeTicks(steady), { onEvent: (event) => events.push(event) });
  steady.paused = true;
  let guest = await join(server.url);
  // Each command is with the host before the next tick, so that a seed plays the same run on any machine.
  const [sent, heard] = [vi.spyOn(Outbox.prototype, 'add'), vi.spyOn(Inbox.prototype, 'receive')];
  return {
    get sim() {
      return guest.sim;
    },
    async play(id, action) {
      if (id !== guest.player.id) return act[action.name](steady.player(id), action, steady);
      // A guest can add no player, and this one has to stay.
      if (action.name !== 'join' && action.name !== 'leave') act[action.name](guest.player, action, guest.sim);
      await until(() => heard.mock.calls.flatMap(([sends]) => sends).length === sent.mock.calls.length);
    },
    async reload() {
      await guest.close();
      guest = await join(server.url, { key: guest.key });
    },
    catchUp: () => until(() => guest.sim.tick === steady.tick),
    recording: () => steady.recording(),
    async close() {
      for (const spy of [sent, heard]) spy.mockRestore();
      await Promise.all([guest.close(), server.close()]);
      expect(events.filter(({ type }) => type !== 'joined' && type !== 'away')).toEqual([]);
    },
  };
}

const anyRun = fc.record({
  options: fc.record({
    seed: fc.nat(),
    hasRockfall: fc.constantFrom(true, true, false),
    isHosted: fc.constantFrom(false, false, true),
    terrain: fc.constantFrom('ocean', 'classic', 'hills', 'terraces', 'planet'),
    seaLevel: fc.constantFrom(undefined, undefined, 2),
  }),
  script: fc.array(fc.tuple(anyAction, fc.integer({ min: 1, max: 24 }), fc.nat()), {
    minLength: ACTIONS,
    maxLength: ACTIONS,
  }),
});

async function playRun({ options: { hasRockfall, isHosted, ...rest }, script }) {
  const options = { ...rest, plugins: hasRockfall ? [rockfall] : [] };
  const steady = createSimulation(options);
  const twin = isHosted ? await startGuest(steady) : startTwin(steady, options);
  const buried = new Set<number>();
  async function pass(ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      steady.step();
      checkBodies(steady, buried);
      checkHulls(steady);
    }
    expectBalanced(steady);
    await twin.catchUp();
    expect(twin.sim.hash()).toBe(steady.hash());
  }

  try {
    for (const [action, ticks, actor] of [[{ name: 'join' }, 1, 0], ...script]) {
      await twin.play(steady.players[actor % steady.players.length], action);
      if (action.name === 'reload') await twin.reload();
      await pass(ticks);
    }
    if (steady.stats().bodies > 0) await pass(256);
    expect((await loadSimulation(await twin.sim.save())).hash()).toBe(steady.hash());

    for (const id of steady.players) await twin.play(id, { name: 'control', held: AT_REST });
    await pass(2);
    for (let id; (id = steady.players.find((each) => steady.player(each).undoDepth > 0));) {
      await twin.play(id, { name: 'undo' });
      await pass(2);
    }
    checkRestored(steady, createSimulation(options));
    expect(await replay(await twin.recording())).toMatchObject({ matches: true, hash: steady.hash() });
  } finally {
    await twin.close();
  }
}

test(
  'whatever some monkeys do, nothing is NaN, hulls and bodies are clear, the ledger balances, undo restores the rock, and loads, replays and guests agree',
  () =>
    fc.assert(fc.asyncProperty(anyRun, playRun), {
      seed: Number(process.env.HADAL_MONKEY_SEED ?? 15),
      numRuns: RUNS,
      endOnFailure: true,
    }),
  5000 * ACTIONS * RUNS,
);
