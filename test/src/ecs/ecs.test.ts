import * as bitecs from 'bitecs';
import * as z from 'zod/mini';
import { describe, expect, test } from 'vitest';
import {
  defineComponent,
  defineEvent,
  defineNode,
  loadSimulation,
  setVelocity,
  defineResource,
  defineSystem,
  despawn,
  detach,
  emit,
  entityOf,
  events,
  query,
  random,
  resource,
  spawn,
  stableId,
  store,
  valueOf,
} from '../../../app/index.js';
import { simulate } from '../../support/worlds.js';

const Age = defineComponent({ name: 'age', fields: { ticks: 'u32', label: 'string' } });
const growOlder = defineSystem({
  name: 'growOlder',
  after: ['steerSubmarine'],
  run(world) {
    const age = store(world, Age);
    for (const entity of query(world, [age])) age.ticks[entity]++;
  },
});
const ageing = { name: 'ageing', components: [Age], systems: [growOlder], setup: (world) => void spawn(world, Age) };
const ages = ({ world }) => query(world, [store(world, Age)]).map((entity) => store(world, Age).ticks[entity]);

describe('components', () => {
  test('belong to one world', () => {
    const [first, second] = [simulate({ plugins: [ageing] }), simulate({ plugins: [ageing] })];
    first.step(5);
    second.step(2);
    expect([ages(first), ages(second)]).toEqual([[5], [2]]);
  });

  test('are part of the hash unless they say otherwise', () => {
    const Cache = defineComponent({ name: 'cache', saved: false, fields: { held: valueOf() } });
    const sim = simulate({ plugins: [ageing] });
    const before = sim.hash();
    spawn(sim.world, [Cache, { held: new Date() }]);
    expect(sim.hash()).toBe(before);
    store(sim.world, Age).label[query(sim.world, [store(sim.world, Age)])[0]] = 'old';
    expect(sim.hash()).not.toBe(before);
  });

  test('start afresh on a recycled entity, whose old stable id is dead', () => {
    const { world } = simulate({ plugins: [ageing] });
    const old = spawn(world, [Age, { ticks: 9, label: 'old' }]);
    const id = stableId(world, old);
    despawn(world, old);
    const recycled = bitecs.addEntity(world);
    bitecs.addComponent(world, recycled, store(world, Age));
    expect(recycled).toBe(old);
    expect([store(world, Age).ticks[recycled], store(world, Age).label[recycled]]).toEqual([0, '']);
    expect(entityOf(world, id)).toBeUndefined();
    expect(entityOf(world, stableId(world, recycled))).toBe(recycled);
  });

  test('grow in place, so a write made across a spawn is kept', () => {
    const sim = simulate({ plugins: [ageing] });
    const { ticks } = store(sim.world, Age);
    for (let n = 1; n <= 5000; n++) ticks[spawn(sim.world, Age)] = n;
    expect(ages(sim)).toEqual(Array.from({ length: 5001 }, (_, n) => n));
  });

  test('are visited oldest first, even by a loop that removes and queries', () => {
    const sim = simulate({ plugins: [ageing] });
    const { world } = sim;
    for (let ticks = 1; ticks < 6; ticks++) spawn(world, [Age, { ticks }]);
    for (const entity of query(world, [store(world, Age)])) {
      if (store(world, Age).ticks[entity] % 2 === 0) despawn(world, entity);
      query(world, [store(world, Age)]);
    }
    spawn(world, [Age, { ticks: 6 }]);
    expect(ages(sim)).toEqual([1, 3, 5, 6]);
  });

  test('must be declared if they are saved', () => {
    expect(() => spawn(simulate().world, Age)).toThrow('component "age" is not declared');
  });
});

test('a resource that is not plain data is refused by name', () => {
  const Clock = defineResource({ name: 'clock', create: () => ({ started: new Date() }) });
  const sim = simulate({ plugins: [{ name: 'timing', resources: [Clock] }] });
  expect(resource(sim.world, Clock).started).toBeInstanceOf(Date);
  expect(() => sim.hash()).toThrow('resource "clock" cannot be saved: it holds a Date');
});

describe('systems', () => {
  const withSystems = (...systems) => simulate({ plugins: [{ name: 'test', systems }] });
  const idle = (name, more) => defineSystem({ name, run() {}, ...more });

  test('run in the order that phase, before and after ask for', () => {
    const ran = [];
    const noted = (name, more) => idle(name, { ...more, run: () => ran.push(name) });
    const sim = withSystems(
      noted('plain'),
      noted('drawn', { phase: 'draw' }),
      noted('ending', { after: ['streamChunks'] }),
      noted('beforeMove', { before: ['moveSubmarine'] }),
      noted('follower', { after: ['afterSteer'] }),
      noted('afterSteer', { after: ['steerSubmarine'] }),
      noted('opening', { phase: 'first' }),
      noted('keys', { phase: 'input' }),
    );
    sim.frame(1 / 64);
    expect(ran).toEqual(['keys', 'opening', 'afterSteer', 'follower', 'beforeMove', 'plain', 'ending', 'drawn']);
  });

  test.each([
    [[idle('a', { after: ['b'] }), idle('b', { after: ['a'] })], 'cycle: "a" runs after "b" runs after "a"'],
    [[idle('a', { after: ['steerSubmarin'] })], /system "a": after is "steerSubmarin".*did you mean "steerSubmarine"/],
    [[idle('moveSubmarine')], 'system "moveSubmarine" is defined twice'],
    [[idle('a', { phase: 'last', before: ['steerSubmarine'] })], 'system "a" cannot run before "steerSubmarine"'],
    [[{ name: 'a' }], 'plugins[0].systems[0].run is missing; expected a function'],
  ])('that cannot be scheduled are named (%#)', (systems, message) => {
    expect(() => withSystems(...systems)).toThrow(message);
  });

  test('that throw are named, with the tick', () => {
    const sim = withSystems(idle('leaky', { run: (world) => world.tick === 3 && expect.fail('hull breach') }));
    expect(() => sim.step(10)).toThrow('system "leaky" failed at tick 3: hull breach');
  });

  test('of the frame cannot reach into the simulation', () => {
    const sim = withSystems(idle('sparkle', { phase: 'view', run: random }));
    expect(() => sim.frame(0)).toThrow("cannot draw the world's random numbers");
  });

  test.each([
    ['spawn', (world) => spawn(world, Age)],
    ['despawn', despawn],
    ['detach', (world, entity) => detach(world, entity, Age)],
  ])('of the frame cannot %s what is saved', (_, change) => {
    const run = (world) => change(world, query(world, [store(world, Age)])[0]);
    const systems = [idle('meddle', { phase: 'view', run })];
    const sim = simulate({ plugins: [{ name: 'p', components: [Age], systems, setup: (world) => spawn(world, Age) }] });
    expect(() => sim.frame(0)).toThrow('saved entities change only in the tick');
  });

  test('see each event once, wherever they stand', () => {
    const Beep = defineEvent({ name: 'beep' });
    const heard = { first: [], last: [], view: [] };
    const listeners = Object.keys(heard).map((phase) =>
      idle(phase, { phase, run: (world) => heard[phase].push(...events(world, Beep)) }),
    );
    const sim = withSystems(
      idle('beeper', { run: (world) => world.tick < 3 && emit(world, Beep, world.tick) }),
      ...listeners,
    );
    for (const ticks of [0, 2, 0, 3]) sim.frame(ticks / 64);
    expect(heard).toEqual({ first: [0, 1, 2], last: [0, 1, 2], view: [0, 1, 2] });
  });
});

describe('a built-in system', () => {
  const fly = (plugin) => {
    const sim = simulate({ plugins: [{ name: 'test', ...plugin }] });
    sim.control({ throttle: 1 });
    sim.step(64);
    return sim.submarine.position;
  };

  test('can be left out, or replaced in its place', () => {
    const drift = defineSystem({ name: 'steerSubmarine', run: (world) => setVelocity(world, [2, 0, 0]) });
    expect(fly({ omit: ['steerSubmarine'] })).toEqual([0, 20, 0]);
    expect(fly({ omit: ['steerSubmarine'], systems: [drift] })).toEqual([2, 20, 0]);
    expect(() => fly({ omit: ['steering'] })).toThrow('plugin "test": omit is "steering"');
  });
});

test('a plugin’s recipe node is meshed by workers, and needed to load the save', async () => {
  const slab = defineNode({
    name: 'slab',
    parameters: { top: z.number() },
    density:
      ({ top }) =>
      (x, y) =>
        top - y,
  });
  const plugins = [{ name: 'slabs', nodes: [slab] }];
  const terrain = { density: { type: 'sum', of: [1, { type: 'slab', top: 2.5 }] } };
  const sim = simulate({ terrain, plugins, workers: 1, viewDistance: 20 });
  expect((await sim.meshes())[0].positions[1]).toBe(3.5);
  expect((await loadSimulation(await sim.save(), { plugins })).hash()).toBe(sim.hash());
  await expect(loadSimulation(await sim.save())).rejects.toThrow('type is "slab"');
});
