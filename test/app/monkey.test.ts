import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  Body,
  createSimulation,
  loadSimulation,
  positionOf,
  query,
  replay,
  rockfall,
  rotationOf,
  spinOf,
  store,
  velocityOf,
} from '../../app/index.js';
import { generateMaze } from '../../app/kernels.js';
import { playerOf } from '../../components/player.js';
import { bodyStateOf } from '../../systems/physics/body-state.js';
import { colliderOf } from '../../systems/submarine/place-submarine.js';
import { expectBalanced } from '../support/liquids.js';

/** `HADAL_MONKEY_RUNS=1000 npx vitest run monkey` is the full trial. */
const RUNS = Number(process.env.HADAL_MONKEY_RUNS ?? 10);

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

/** Whether 6 m of open water lie within 48 m of a point, along an axis. */
const hasWayOut = (sim, point) =>
  [0, 1, 2].some((axis) =>
    Array.from({ length: 97 }, (_, n) =>
      Number(sim.density(...point.map((part, at) => part + (at === axis ? n - 48 : 0))) < 0),
    )
      .join('')
      .includes('1111111'),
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

const anyRun = fc.record({
  options: fc.record({
    seed: fc.nat(),
    hasRockfall: fc.constantFrom(true, true, false),
    terrain: fc.constantFrom('ocean', 'classic', 'hills', 'terraces', 'planet'),
    seaLevel: fc.constantFrom(undefined, undefined, 2),
  }),
  script: fc.array(fc.tuple(anyAction, fc.integer({ min: 1, max: 24 }), fc.nat()), { minLength: 12, maxLength: 12 }),
});

test(
  'whatever some monkeys do, nothing is NaN, hulls and bodies are clear, the ledger balances, and loads and replays agree',
  async () => {
    await fc.assert(
      fc.asyncProperty(anyRun, async ({ options: { hasRockfall, ...rest }, script }) => {
        const options = { ...rest, plugins: hasRockfall ? [rockfall] : [] };
        const steady = createSimulation(options);
        let reloaded = createSimulation(options);
        for (const sim of [steady, reloaded]) {
          act.join(sim, undefined, sim);
          sim.step();
        }
        const buried = new Set<number>();
        for (const [action, ticks, actor] of script) {
          for (const sim of [steady, reloaded])
            act[action.name](sim.player(sim.players[actor % sim.players.length]), action, sim);
          if (action.name === 'reload') reloaded = await loadSimulation(await reloaded.save());
          for (let tick = 0; tick < ticks; tick++) {
            steady.step();
            checkBodies(steady, buried);
            for (const id of steady.players) {
              const { position, velocity, heading } = steady.player(id).submarine;
              if (![...position, ...velocity, ...heading].every(Number.isFinite))
                expect.fail(`NaN at tick ${steady.tick}`);
              if (!colliderOf(steady.world, playerOf(steady.world, id)).fits(position))
                expect.fail(`hull ${id} is in rock at tick ${steady.tick}`);
            }
          }
          expectBalanced(steady);
          reloaded.step(ticks);
          expect(reloaded.hash()).toBe(steady.hash());
        }
        for (const sim of [steady, reloaded]) sim.step(sim.stats().bodies > 0 ? 256 : 0);
        expect((await loadSimulation(await reloaded.save())).hash()).toBe(steady.hash());
        expect(await replay(await reloaded.recording())).toMatchObject({ matches: true, hash: steady.hash() });
      }),
      { seed: Number(process.env.HADAL_MONKEY_SEED ?? 15), numRuns: RUNS, endOnFailure: true },
    );
  },
  60_000 * RUNS,
);
