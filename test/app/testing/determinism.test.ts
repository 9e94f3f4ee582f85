import { defineComponent, defineResource, query, random, resource, spawn, store, type Plugin, type World } from 'hadal';
import { Control, send } from 'hadal';
import { checkDeterminism, DeterminismError, openWater, type DeterminismOptions } from 'hadal/testing';
import { expect, test } from 'vitest';

const Fish = defineComponent({ name: 'fish', fields: { age: 'u32', x: 'f64' } });

/** Two fish, with stable ids 2 and 3, of which the second swims as `swim` says. */
const shoal = (swim: (world: World) => number, rest: Partial<Plugin> = {}): Plugin => ({
  name: 'shoal',
  components: [Fish],
  systems: [
    { name: 'swim', run: (world) => void (store(world, Fish).x[query(world, [store(world, Fish)])[1]] = swim(world)) },
  ],
  setup: (world) => [spawn(world, Fish), spawn(world, Fish)],
  ...rest,
});

const check = (plugin: Plugin, script?: DeterminismOptions['script']) =>
  checkDeterminism({ terrain: openWater, spawn: [0, 0, 0], plugins: [plugin], ticks: 30, script });

test('a sound plugin passes, with commands at every tick', async () => {
  await check(shoal(random), (sim) => sim.control({ yaw: sim.tick % 2, throttle: 1 }));
});

test('Math.random is traced to its tick, component, field and entity', async () => {
  const failure = check(shoal(({ tick }) => (tick < 7 ? 0 : Math.random())));
  await expect(failure).rejects.toThrow(DeterminismError);
  await expect(failure).rejects.toMatchObject({
    check: 'rerun',
    tick: 8,
    difference: { component: 'fish', field: 'x', entity: 3 },
  });
});

test('Math.random is caught even when it made no difference, and is put back', async () => {
  const original = Math.random;
  await expect(check(shoal(() => Number(Math.random() > 1)))).rejects.toThrow('system "swim" calls Math.random');
  expect(Math.random).toBe(original);
});

test('a module variable is caught, even one that is reset for each world', async () => {
  let count = 0;
  await expect(check(shoal(() => count++))).rejects.toMatchObject({ check: 'rerun', tick: 1 });
  await expect(check(shoal(() => count++, { start: () => (count = 0) }))).rejects.toMatchObject({
    check: 'load',
    tick: 11,
  });
});

test('a resource that is not saved shows after a load', async () => {
  const Count = defineResource({ name: 'count', saved: false, create: () => ({ value: 0 }) });
  await expect(check(shoal((world) => resource(world, Count).value++))).rejects.toThrow(
    'loaded from a save differs at tick 11: component "fish", field "x" of entity 3 is 0; expected 10',
  );
});

test('a difference deep in a resource is given with its path', async () => {
  let worlds = 0;
  const Log = defineResource({ name: 'log', create: () => ({ seen: new Map([['cod', [0, worlds++]]]) }) });
  await expect(check({ name: 'log', resources: [Log] })).rejects.toMatchObject({
    difference: { resource: 'log', field: 'seen["cod"][1]' },
  });
});

test('a change that is no command shows in the replay', async () => {
  await expect(check(shoal(random), (sim) => sim.tick === 5 && spawn(sim.world, Fish))).rejects.toThrow(
    'a replay differs at tick 5: component "fish" is missing from entity 4',
  );
});

test('a script that steps is refused', async () => {
  await expect(check(shoal(random), (sim) => sim.step())).rejects.toThrow('the script steps the world');
});

test('a frame system may send commands or need a screen, but not write to saved state', async () => {
  const inFrames = (run: (world: World) => void) =>
    check(shoal(random, { systems: [{ name: 'show', phase: 'view', run }] }));
  await inFrames((world) => send(world, Control, { throttle: 1 }));
  await inFrames(() => void document.title);
  await expect(inFrames((world) => world.tick === 4 && store(world, Fish).age.fill(9))).rejects.toThrow(
    'a run with frames differs at tick 4: after system "show", component "fish", field "age" of entity 2 is 9; expected 0',
  );
  await expect(inFrames((world) => spawn(world, Fish))).rejects.toThrow('saved entities change only in the tick');
});
