import * as bitecs from 'bitecs';
import { createSimulation, despawn, gamePlugins, loadSimulation, query, spawn, store } from 'hadal';
import { TICK_SECONDS, Transform, Velocity, type Simulation, type World } from 'hadal';
import { median, race, report, rounded, time } from '../harness.js';

const COUNT = 100_000;
const anywhere = () => 1000 * Math.random();

const spawnMover = (world: World) =>
  spawn(
    world,
    [Transform, { x: anywhere(), y: anywhere(), z: anywhere() }],
    [Velocity, { x: anywhere(), y: anywhere(), z: anywhere() }],
  );

function move(world: World): void {
  const [transform, velocity] = [store(world, Transform), store(world, Velocity)];
  const { x, y, z } = transform;
  const { x: vx, y: vy, z: vz } = velocity;
  for (const entity of query(world, [transform, velocity])) {
    x[entity] += vx[entity] * TICK_SECONDS;
    y[entity] += vy[entity] * TICK_SECONDS;
    z[entity] += vz[entity] * TICK_SECONDS;
  }
}

function createBare() {
  const world = bitecs.createWorld();
  const columns = () => ({
    x: new Float64Array(COUNT + 1),
    y: new Float64Array(COUNT + 1),
    z: new Float64Array(COUNT + 1),
  });
  const bare = { world, transform: columns(), velocity: columns() };
  bitecs.query(world, [bare.transform, bare.velocity]);
  return bare;
}

type Bare = ReturnType<typeof createBare>;

function spawnBare({ world, transform, velocity }: Bare): number {
  const entity = bitecs.addEntity(world);
  for (const columns of [transform, velocity]) {
    bitecs.addComponent(world, entity, columns);
    columns.x[entity] = anywhere();
    columns.y[entity] = anywhere();
    columns.z[entity] = anywhere();
  }
  return entity;
}

function moveBare({ world, transform, velocity }: Bare): void {
  const { x, y, z } = transform;
  const { x: vx, y: vy, z: vz } = velocity;
  for (const entity of bitecs.query(world, [transform, velocity]) as number[]) {
    x[entity] += vx[entity] * TICK_SECONDS;
    y[entity] += vy[entity] * TICK_SECONDS;
    z[entity] += vz[entity] * TICK_SECONDS;
  }
}

const many = (make: () => number): number[] => Array.from({ length: COUNT }, make);

/** Without short loops first, V8 may compile a loop while it runs, into code that is half as fast, on either side. */
function warmUp(): void {
  const [{ world }, bare] = [createSimulation({ terrain: 'classic' }), createBare()];
  for (let n = 0; n < 20; n++) {
    spawnMover(world);
    spawnBare(bare);
  }
  for (let n = 0; n < 50_000; n++) {
    if (n % 2 === 0) {
      despawn(world, spawnMover(world));
      bitecs.removeEntity(bare.world, spawnBare(bare));
    }
    move(world);
    moveBare(bare);
  }
}

async function raceSystems(): Promise<void> {
  warmUp();
  const bare = createBare();
  let times: { hadal: number[]; bare: number[] };
  const clocked = (list: number[], work: () => void) => {
    const start = performance.now();
    work();
    list.push(performance.now() - start);
  };
  const systems = [{ name: 'move', run: (world: World) => clocked(times.hadal, () => move(world)) }];
  const sim = createSimulation({ terrain: 'classic', plugins: [{ name: 'movers', systems }] });
  const [ours, theirs] = [many(() => spawnMover(sim.world)), many(() => spawnBare(bare))];

  /** Despawns some at random, and then spawns as many. */
  function churn(count: number): void {
    const places = new Set(Array.from({ length: count }, () => Math.floor(Math.random() * COUNT)));
    for (const place of places) despawn(sim.world, ours[place]);
    for (const place of places) ours[place] = spawnMover(sim.world);
    for (const place of places) bitecs.removeEntity(bare.world, theirs[place]);
    // As any query between the two would.
    bitecs.commitRemovals(bare.world);
    for (const place of places) theirs[place] = spawnBare(bare);
  }

  for (const [name, before, eachTick] of [
    ['a system over 100,000, against bare bitecs', 0, 0],
    ['the same, replacing 100 each tick', 0, 100],
    ['the same, after replacing most of them', 2 * COUNT, 0],
  ] as const) {
    churn(before);
    times = { hadal: [], bare: [] };
    for (let tick = 0; tick < 400; tick++) {
      churn(eachTick);
      sim.step();
      clocked(times.bare, () => moveBare(bare));
    }
    const [hadal, baseline] = [median(times.hadal), median(times.bare)];
    const detail = `${rounded(hadal)} ms against ${rounded(baseline)}`;
    report({ name, value: hadal / baseline, unit: 'x', atMost: 1.5, detail });
  }
  await sim.dispose();
}

/** The median of several runs, each on a fresh subject and a collected heap. */
async function timeFresh<Subject>(create: () => Subject, work: (subject: Subject) => unknown): Promise<number> {
  const times = [];
  for (let run = 0; run < 7; run++) {
    const subject = create();
    globalThis.gc?.();
    times.push(await time(() => work(subject)));
  }
  return median(times);
}

async function timeBulkWork(): Promise<void> {
  const create = (workers = 0) => createSimulation({ terrain: 'classic', workers });
  const fill = ({ world }: Simulation) => many(() => spawnMover(world));
  const floor = await timeFresh(createBare, (bare) => many(() => spawnBare(bare)));
  const detail = `bare bitecs takes ${rounded(floor)}`;
  report({ name: 'spawn 100,000', value: await timeFresh(create, fill), unit: 'ms', atMost: 50, detail });

  const [alone, helped] = [create(), create(1)];
  for (const sim of [alone, helped]) fill(sim);
  const times = await race({
    'hash them': () => alone.hash(),
    'saveNow()': () => alone.saveNow(),
    'save() without workers': () => alone.save(),
    'save() with a worker': () => helped.save(),
  });
  for (const [name, value] of Object.entries(times)) report({ name, value, unit: 'ms', atMost: 50 });
  const file = alone.saveNow();
  const loading = await timeFresh(() => file, loadSimulation);
  report({ name: 'load them', value: loading, unit: 'ms', detail: `${rounded(file.length / 2 ** 20)} MB` });
  await helped.dispose();
}

/** Each player follows the seabed at full throttle for a minute, 3 km from the next. */
function cruise(terrain: 'classic' | 'ocean', plugins: typeof gamePlugins, count: number): void {
  const sim = createSimulation({ seed: 1, terrain, plugins });
  const [, height] = sim.submarine.position;
  const others = Array.from({ length: count - 1 }, (_, n) => sim.addPlayer({ spawn: [3000 * (n + 1), height, 0] }));
  sim.step();
  for (let second = 0; second < 60; second++) {
    for (const player of [sim, ...others]) {
      const { speed } = player.submarine;
      player.control({ throttle: 1, lift: speed < 9 ? 1 : -0.5, yaw: speed < 3 ? 0.6 : 0 });
    }
    sim.step(64);
  }
}

async function racePlayers(): Promise<void> {
  for (const terrain of ['classic', 'ocean'] as const) {
    for (const plugins of [[], gamePlugins]) {
      const contenders = { one: () => cruise(terrain, plugins, 1), sixteen: () => cruise(terrain, plugins, 16) };
      const { one, sixteen } = await race(contenders, { rounds: 3 });
      const name = `16 players against one, ${terrain}${plugins.length > 0 ? ', gamePlugins' : ''}`;
      const detail = `${rounded(sixteen)} ms against ${rounded(one)}`;
      report({ name, value: sixteen / one, unit: 'x', atMost: 20, detail });
    }
  }
}

for (const part of [raceSystems, timeBulkWork, racePlayers])
  if (part.name.includes(process.env.ONLY ?? '')) await part();
