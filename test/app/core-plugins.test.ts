import { describe, expect, test } from 'vitest';
import {
  AddPlayer,
  AllowEdit,
  corePlugins,
  defineCommand,
  defineComponent,
  defineOverride,
  edit,
  EditRefused,
  EditTerrain,
  events,
  gamePlugins,
  loadSimulation,
  onHook,
  playerIdOf,
  replay,
  senderOf,
  spawnSubmarine,
  Undo,
  z,
} from '../../app/index.js';
import { openWater, owned, simulate } from '../support/worlds.js';

const names = corePlugins.map(({ name }) => name);
const subsets = names.reduce((all, name) => all.flatMap((subset) => [subset, [...subset, name]]), [[]]);
const isSound = (without) =>
  corePlugins.every(({ name, needs = [] }) => without.includes(name) || !needs.some((need) => without.includes(need)));

describe('without', () => {
  test.each(subsets.filter(isSound).map((without) => [without]))('%j runs, saves and replays', async (without) => {
    const sim = simulate({ terrain: 'hills', spawn: undefined, without });
    sim.addPlayer().teleport([9, 30, 9]);
    if (!without.includes('edits')) sim.edit({ tool: 'fill', center: [9, 30, 9], radius: 4 });
    sim.step(64);
    sim.frame(0.1);
    const loaded = owned(await loadSimulation(await sim.save()));
    expect([loaded.hash(), Object.keys(loaded.stats())]).toEqual([sim.hash(), Object.keys(sim.stats())]);
    expect(await replay(await sim.recording())).toMatchObject({ matches: true });
  });

  test('says which plugin needs the one left out, and which a call needs', () => {
    for (const without of subsets.filter((each) => !isSound(each))) {
      expect(() => simulate({ without })).toThrow(/has no plugin "\w+", which is needed by "\w+"/);
    }
    expect(() => simulate({ without: ['edits'] })).toThrow('"edits", which is needed by "liquid", "submarine"');
    expect(() => simulate({ without: ['sonar'], plugins: gamePlugins })).toThrow('needed by "expedition"');
    expect(() => simulate({ without: ['sonr'] })).toThrow('did you mean "sonar"');
    const sim = simulate({ without: ['edits', 'liquid', 'submarine', 'sonar'] });
    expect(() => sim.control({})).toThrow('needs the plugin "submarine"');
    expect(() => sim.fogAt(0, 0, 0)).toThrow('needs the plugin "sonar"');
    expect(() => sim.liquidAt(0, 0, 0)).toThrow('needs the plugin "liquid"');
    expect(() => edit(sim.world, { tool: 'carve', center: [0, 0, 0], radius: 1 })).toThrow('needs the plugin "edits"');
    expect(() => spawnSubmarine(sim.world, { at: [0, 9, 0] })).toThrow('needs the plugin "submarine"');
    expect(sim.stats().entities).toBe(1);
  });

  test.each([
    { without: ['submarine', 'sonar'] },
    { plugins: [{ name: 'still', omit: ['steerSubmarine', 'moveSubmarine'] }] },
  ])('a moving hull, a fill has no tunnel: %j', (options) => {
    const sim = simulate({ terrain: openWater, spawn: [0, 0, 0], ...options });
    sim.edit({ tool: 'fill', center: [0, 0, 0], radius: 10 });
    sim.step(2);
    expect([sim.stats().edits, sim.density(0, 0, 0) >= 0]).toEqual([1, true]);
  });

  test('liquid, a submarine still floats at the surface', () => {
    const heights = [[], ['liquid']].map((without) => {
      const sim = simulate({ seaLevel: 20, spawn: [0, 30, 0], without });
      sim.step(200);
      return sim.submarine.position[1];
    });
    expect(heights[1]).toBe(heights[0]);
    expect(heights[1]).toBeLessThan(21);
  });

  test("keeps a left-out plugin's data, and sets up one that comes later", async () => {
    const whole = simulate();
    whole.pour({ liquid: 'brine', at: [0, 2, 0], volume: 8 });
    whole.step(8);
    const bare = owned(await loadSimulation(await whole.save(), { without: ['liquid', 'submarine'] }));
    bare.step(8);
    const again = owned(await loadSimulation(await bare.save(), { without: [] }));
    expect(again.ledger('brine').present).toBe(8 * 255);

    const late = owned(await loadSimulation(await simulate({ without: ['submarine'] }).save(), { without: [] }));
    late.control({ throttle: 1 });
    late.step(64);
    expect(late.submarine.speed).toBeGreaterThan(5);
  });

  test('leaves out a bundled plugin that is also among the plugins', async () => {
    const sim = simulate({ plugins: gamePlugins, without: ['life'] });
    sim.step();
    expect(sim.stats()).not.toHaveProperty('fish');
    expect(await replay(await sim.recording(), { plugins: gamePlugins })).toMatchObject({ matches: true });
  });
});

describe('a plugin that comes back to a world', () => {
  const reopen = async (sim, options) => owned(await loadSimulation(await sim.save(), options));

  test('sets up those who joined meanwhile, once each', async () => {
    const calls = [];
    const setupPlayer = (world, entity) => calls.push(playerIdOf(world, entity));
    const plugins = [
      { name: 'kit', setup: () => calls.push('setup'), resume: () => calls.push('resume'), setupPlayer },
    ];
    let sim = simulate({ plugins });
    for (const options of [{ plugins }, { without: ['submarine'] }, {}]) {
      sim = await reopen(sim, options);
      sim.addPlayer({ spawn: [40, 20, 0] });
      sim.step();
    }
    sim = await reopen(await reopen(sim, { plugins, without: [] }), { plugins });
    expect(calls).toEqual(['setup', 1, 2, 'resume', 3, 4]);
    sim.player(3).control({ throttle: 1 });
    sim.step(64);
    expect(sim.player(3).submarine.speed).toBeGreaterThan(5);
  });

  test('finds the rock as it is now, if it is liquid', async () => {
    const whole = simulate();
    for (const x of [-30, 30]) {
      whole.edit({ tool: 'carve', center: [x, 0, 0], radius: 6 });
      whole.pour({ liquid: 'brine', at: [x, -2, 0], volume: 100 });
    }
    whole.step(200);
    const dry = await reopen(whole, { without: ['liquid'] });
    dry.edit({ tool: 'fill', center: [30, 0, 0], radius: 9 });
    dry.edit({ tool: 'carve', center: [-30, -4, 0], to: [-30, -20, 0], radius: 4 });
    dry.step();
    const again = await reopen(dry, { without: [] });
    again.step(400);
    expect([again.liquidAt(30, -4, 0), again.liquidAt(-30, -22, 0)?.liquid]).toEqual([undefined, 'brine']);
    const { added, present, escaped, buried } = again.ledger('brine');
    expect(present + escaped + buried).toBe(added);
  });
});

test('systems can edit in a world whose `edits` plugin was replaced', () => {
  const edits = corePlugins.find(({ name }) => name === 'edits');
  const sim = simulate({ plugins: [{ ...edits, commands: [EditTerrain] }] });
  edit(sim.world, { tool: 'carve', center: [0, 0, 0], radius: 4 });
  expect(sim.density(0, -2, 0)).toBeLessThan(0);
});

test('a plugin with the name of a core one replaces it, and is missed when it is absent', async () => {
  let pings = 0;
  const Ping = defineCommand({ name: 'ping', schema: z.undefined(), apply: () => pings++ });
  const sim = simulate({ plugins: [{ name: 'sonar', commands: [Ping] }] });
  sim.step();
  sim.ping();
  sim.step();
  expect(pings).toBe(1);
  await expect(replay(await sim.recording())).rejects.toThrow('needs the plugin "sonar"');
});

test("names that a 0.1.0 plugin may own are still the plugin's", () => {
  const taken = ['transform', 'velocity', 'player', 'hull', 'sonar', 'shoal', 'hullState', 'viewer'];
  const components = taken.map((name) => defineComponent({ name, fields: {} }));
  const newSystems = ['ageBricks', 'ageFog', 'senseSight', 'packIdleLiquid', 'prefetchPing', 'prefetchPools'];
  const ran = [];
  const systems = newSystems.map((name) => ({ name, run: () => ran.push(name) }));
  const commands = ['addPlayer', 'leave'].map((name) => defineCommand({ name, schema: z.unknown(), apply() {} }));
  const sim = simulate({ plugins: [...gamePlugins, { name: 'players', components, systems, commands }] });
  sim.step();
  expect([sim.players, ran]).toEqual([[1], newSystems]);
});

describe('a plugin can', () => {
  const carve = (x) => ({ tool: 'carve', center: [x, -3, 0], radius: 4 });

  test('refuse or rewrite a built-in command, the last plugin first', async () => {
    const noUndo = defineOverride({ command: Undo, apply() {} });
    const shift = defineOverride({
      command: EditTerrain,
      apply: (_world, { center: [x] }, next) => next(carve(x + 100)),
    });
    const guests = defineOverride({
      command: EditTerrain,
      apply: (world, request, next) => (senderOf(world) === 1 || request.center[0] < 50) && next(request),
    });
    const plugins = [
      { name: 'rules', overrides: [noUndo, shift] },
      { name: 'guests', overrides: [guests] },
    ];
    const sim = simulate({ plugins });
    const guest = sim.addPlayer();
    sim.edit(carve(80));
    guest.edit(carve(0));
    guest.edit(carve(60));
    sim.undo();
    sim.step();
    expect([0, 80, 100, 160, 180].map((x) => sim.density(x, -3, 0) < 0)).toEqual([false, false, true, false, true]);
    expect(await replay(await sim.recording(), { plugins })).toMatchObject({ matches: true });
  });

  test('turn a player away, who then changes nothing and whose id is not given out again', async () => {
    const door = defineOverride({
      command: AddPlayer,
      apply: (_world, request, next) => request.id !== 2 && next(request),
    });
    const plugins = [{ name: 'door', overrides: [door] }];
    const sim = simulate({ plugins });
    const refused = sim.addPlayer();
    refused.edit(carve(0));
    sim.step();
    sim.addPlayer().edit(carve(60));
    sim.step();
    expect([sim.players, sim.stats().edits]).toEqual([[1, 3], 1]);
    expect(() => refused.undo()).toThrow('player 2');
    expect(await replay(await sim.recording(), { plugins })).toMatchObject({ matches: true });
  });

  test('protect ground from brushes, buildings and drills alike', () => {
    const hooks = [onHook(AllowEdit, (_world, { bounds }) => bounds.min[0] > 30)];
    const sim = simulate({ spawn: [0, 3, 0], plugins: [{ name: 'reserve', hooks }] });
    sim.edit(carve(0));
    sim.placeBuilding({ at: [0, 0, 0], width: 1, height: 1, tiles: [1] });
    sim.edit(carve(60));
    sim.step();
    expect(events(sim.world, EditRefused)).toEqual(Array(2).fill({ cause: 'edit', player: 1 }));
    sim.control({ pitch: -1, throttle: 1, drill: true });
    sim.step(200);
    expect(sim.stats()).toMatchObject({ edits: 1, undoDepth: 1 });
  });

  test('say how often a system runs', () => {
    const ticks = { plain: [], a: [], b: [], c: [] };
    const system = (name, more) => ({ name, every: 10, run: (world) => ticks[name].push(world.tick), ...more });
    const systems = Object.keys(ticks).map((name) => system(name, { staggered: name !== 'plain' }));
    simulate({ plugins: [{ name: 'slow', systems }] }).step(30);
    expect(ticks.plain).toEqual([0, 10, 20]);
    for (const each of Object.values(ticks)) expect(each.map((tick) => tick - each[0])).toEqual([0, 10, 20]);
    expect(new Set(Object.values(ticks).flat()).size).toBe(12);
    expect(() => simulate({ plugins: [{ name: 'slow', systems: [system('plain', { phase: 'view' })] }] })).toThrow(
      'since it runs in frames',
    );
  });
});
