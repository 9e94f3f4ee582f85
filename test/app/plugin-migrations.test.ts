import { describe, expect, test } from 'vitest';
import {
  defineCommand,
  defineComponent,
  defineResource,
  loadSimulation,
  positionOf,
  provided,
  query,
  random,
  replay,
  resource,
  setResource,
  spawn,
  store,
  updateRecording,
  valueOf,
  z,
} from '../../app/index.js';
import { owned, simulate } from '../support/worlds.js';

const reload = async (sim, ...plugins) => owned(await loadSimulation(await sim.save(), { plugins }));

describe('a resource', () => {
  function scoring(create, more = {}) {
    const Score = defineResource({ name: 'score', create, ...more });
    return { Score, plugin: { name: 'scoring', resources: [Score] } };
  }

  test('gains the keys that are new to its create, at any depth, before its schema is checked', async () => {
    const old = scoring(() => ({ points: 0, best: { depth: 0 } }));
    const next = scoring(() => ({ points: 0, lives: 3, best: { depth: 0, times: [9] } }), {
      schema: z.looseObject({ lives: z.number() }),
    });
    const sim = simulate({ plugins: [old.plugin] });
    Object.assign(resource(sim.world, old.Score), { points: 5, best: { depth: 80 } });
    const { world } = await reload(sim, next.plugin);
    expect(resource(world, next.Score)).toEqual({ points: 5, lives: 3, best: { depth: 80, times: [9] } });
  });

  test('does not regain a key that play deleted, even by way of a world without its plugin', async () => {
    const { Score, plugin } = scoring(() => ({ bag: { apple: 1, rope: 1 } }));
    const sim = simulate({ plugins: [plugin] });
    delete resource(sim.world, Score).bag.apple;
    const loaded = await reload(await reload(sim), plugin);
    expect(resource(loaded.world, Score)).toEqual({ bag: { rope: 1 } });
    expect(loaded.hash()).toBe(sim.hash());
  });

  test('whose create reads the world, draws and spawns gains keys, and leaves no trace of it', async () => {
    const Flag = defineComponent({ name: 'flag', fields: {} });
    const create = (world) => ({ from: positionOf(world), luck: random(world), flags: spawn(world, Flag) && 1 });
    const [old, next] = [scoring(create), scoring((world) => ({ ...create(world), lives: 3 }))];
    const sim = simulate({ plugins: [{ ...old.plugin, components: [Flag] }] });
    const hash = sim.hash();
    const loaded = await reload(sim, { ...next.plugin, components: [Flag] });
    expect(resource(loaded.world, next.Score)).toEqual({ ...resource(sim.world, old.Score), lives: 3 });
    delete resource(loaded.world, next.Score).lives;
    expect([sim.hash(), loaded.hash()]).toEqual([hash, hash]);
  });

  test('that is provided loads as it was saved', async () => {
    const { Score, plugin } = scoring(provided('score'));
    const setUp = { ...plugin, setup: (world) => setResource(world, Score, { points: 5 }) };
    expect(resource((await reload(simulate({ plugins: [setUp] }), setUp)).world, Score)).toEqual({ points: 5 });
  });
});

function crates(fields, more = {}) {
  const Crate = defineComponent({ name: 'crate', fields });
  const rowsIn = ({ world }) => {
    const columns = store(world, Crate);
    const rowOf = (entity) => Object.entries(columns).map(([name, column]) => [name, column[entity]]);
    return query(world, [columns]).map((entity) => Object.fromEntries(rowOf(entity)));
  };
  return { Crate, rowsIn, plugin: { name: 'crates', components: [Crate], ...more } };
}

function worldWithCrate(fields, values) {
  const { Crate, plugin } = crates(fields);
  return simulate({ plugins: [{ ...plugin, setup: (world) => spawn(world, [Crate, values]) }] });
}

describe('a field', () => {
  test.each([
    ['f64', 'u8', 255, 255],
    ['i8', 'f32', -5, -5],
    ['f64', 'f32', 0.1, Math.fround(0.1)],
    ['f32', 'f64', NaN, NaN],
    ['u8', valueOf(), 7, 7],
    [valueOf(), 'u16', 7, 7],
    [valueOf(), 'string', 'oak', 'oak'],
  ])('retyped from %o to %o loads %o', async (from, to, mass, loaded) => {
    const next = crates({ mass: to });
    expect(next.rowsIn(await reload(worldWithCrate({ mass: from }, { mass }), next.plugin))).toEqual([
      { mass: loaded },
    ]);
  });

  test.each([
    ['f64', 'u8', 1000],
    ['f64', 'i32', 1.5],
    ['f64', 'i32', NaN],
    ['i8', 'u32', -1],
    ['f64', 'f32', 1e300],
    ['u8', 'string', 7],
    ['string', 'u8', '7'],
    [valueOf(), 'f64', { kilograms: 7 }],
  ])('retyped from %o to %o refuses %o by name', async (from, to, mass) => {
    await expect(reload(worldWithCrate({ mass: from }, { mass }), crates({ mass: to }).plugin)).rejects.toThrow(
      new RegExp(`component "crate": the saved "mass" is .*; expected a value that fits its type, ${to}`),
    );
  });

  test('that is only removed is dropped, and one that may have been renamed is refused', async () => {
    const sim = worldWithCrate({ weight: 'f64', age: 'u8' }, { weight: 7, age: 2 });
    const fewer = crates({ age: 'u8' });
    expect(fewer.rowsIn(await reload(sim, fewer.plugin))).toEqual([{ age: 2 }]);
    await expect(reload(sim, crates({ mass: 'f64', age: 'u8' }).plugin)).rejects.toThrow(
      'was saved with the field "weight", and now has "mass" instead',
    );
  });
});

describe('a plugin', () => {
  test('migrates once, from the version that was saved, however long it was away', async () => {
    const versions = [];
    const next = crates(
      { mass: 'u16', label: 'string' },
      {
        version: 3,
        migrate(saved, from) {
          versions.push(from);
          saved.renameField('crate', 'weight', 'mass');
          saved.dropField('crate', 'age');
          for (const crate of saved.members('crate').values()) crate.mass *= 1000;
          saved.members('crate').set(saved.addEntity(), { label: 'gift' });
        },
      },
    );
    const away = await reload(worldWithCrate({ weight: 'f32', age: 'u8' }, { weight: 1.5 }));
    const migrated = await reload(await reload(away, next.plugin), next.plugin);
    expect(next.rowsIn(migrated)).toEqual([
      { mass: 1500, label: '' },
      { mass: 0, label: 'gift' },
    ]);
    expect(versions).toEqual([1]);
    await expect(reload(migrated, { ...next.plugin, version: 2 })).rejects.toThrow('version 3 of plugin "crates"');
  });

  test('that is renamed, with its component and resource, is not set up again', async () => {
    const Count = defineResource({ name: 'count', create: () => 0 });
    const Total = defineResource({ name: 'total', create: () => 0 });
    const Box = defineComponent({ name: 'box', fields: { mass: 'u8' } });
    const old = crates({ mass: 'u8' }, { resources: [Count] });
    const sim = simulate({ plugins: [{ ...old.plugin, setup: (world) => spawn(world, [old.Crate, { mass: 7 }]) }] });
    setResource(sim.world, Count, 4);
    const cargo = {
      name: 'cargo',
      formerNames: ['crates'],
      version: 2,
      components: [Box],
      resources: [Total],
      setup: () => expect.fail('set up twice'),
      migrate(saved) {
        saved.renameComponent('crate', 'box');
        saved.renameResource('count', 'total');
      },
    };
    const { world } = await reload(await reload(sim, cargo), { ...cargo, formerNames: [] });
    const boxes = store(world, Box);
    expect([query(world, [boxes]).map((box) => boxes.mass[box]), resource(world, Total)]).toEqual([[7], 4]);
  });

  test('whose migration throws is named', async () => {
    const next = crates({}, { version: 2, migrate: () => expect.fail('no such crate') });
    await expect(reload(worldWithCrate({}, {}), next.plugin)).rejects.toThrow(
      'plugin "crates" failed to migrate from version 1: no such crate',
    );
  });
});

describe('a recording', () => {
  const Blasts = defineResource({ name: 'blasts', create: () => [] });
  const blasting = (name, key, more = {}) => ({
    name: 'explosives',
    resources: [Blasts],
    commands: [
      defineCommand({
        name,
        schema: z.strictObject({ [key]: z.number() }),
        apply: (world, payload) => resource(world, Blasts).push(`${name} ${payload[key]}`),
      }),
    ],
    ...more,
  });

  function record() {
    const bystander = { name: 'bystander', setup() {} };
    const painter = { name: 'painter', systems: [{ name: 'paint', phase: 'view', run() {} }] };
    const sim = simulate({ plugins: [bystander, painter, blasting('boom', 'size')] });
    for (const size of [1, 2, 3]) {
      sim.send('boom', { size });
      sim.step(50);
    }
    return { bystander, file: sim.recording() };
  }

  test('names the missing plugin whose command it holds', async () => {
    await expect(replay(await record().file)).rejects.toThrow('its command "boom" needs the plugin "explosives",');
  });

  test("of a plugin's earlier version plays all its commands, migrated, and can be recorded afresh", async () => {
    const { bystander, file } = record();
    const next = blasting('blast', 'radius', {
      version: 2,
      migrate: (saved) =>
        saved.updateCommands('boom', ({ input }) => ({ name: 'blast', input: { radius: input.size } })),
      systems: [{ name: 'watch', run: (world) => void (blasts = resource(world, Blasts)) }],
    });
    let blasts;
    const plugins = [bystander, next];
    const stale = await replay(await file, { plugins });
    expect(stale).toMatchObject({ matches: false, rulesChanged: true, divergedAt: undefined, missingPlugins: [] });
    expect(blasts).toEqual(['blast 1', 'blast 2', 'blast 3']);
    const fresh = await replay(await updateRecording(await file, { plugins }), { plugins });
    expect(fresh).toEqual({ matches: true, ticks: 150, hash: stale.hash });
    await expect(updateRecording(await file, { plugins: [next] })).rejects.toThrow('without the plugin "bystander"');
  });
});
