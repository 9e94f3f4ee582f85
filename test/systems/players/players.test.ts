import { describe, expect, test } from 'vitest';
import {
  AddShoal,
  attach,
  ChooseMode,
  Collided,
  Controls,
  defineCommand,
  defineResource,
  detach,
  events,
  gamePlugins,
  Hull,
  hullStateOf,
  loadSimulation,
  nextFind,
  Pinged,
  PlaceMarker,
  playerOf,
  positionOf,
  positionsOf,
  replay,
  resource,
  senderOf,
  Shoals,
  Sonar,
  spawn,
  spawnSubmarine,
  stableId,
  store,
  Submarine,
  TerrainEdited,
  Transform,
  vec,
  z,
} from '../../../app/index.js';
import { checkDeterminism } from '../../../app/testing/index.js';
import { openWater, owned, simulate } from '../../support/worlds.js';

const carve = (x) => ({ tool: 'carve', center: [x, -3, 0], radius: 4 });
const dug = (sim, ...places) => places.map((x) => sim.density(x, -3, 0) < 0);

test('a second player flies exactly as the first would alone, near or far', () => {
  const controls = { throttle: 1, yaw: 0.3, pitch: -0.6, drill: true };
  for (const at of [
    [300, 20, 0],
    [6e6, 20, -6e6],
  ]) {
    const [alone, shared] = [simulate({ spawn: at }), simulate()];
    const second = shared.addPlayer({ spawn: at });
    for (const pilot of [alone, second]) pilot.control(controls);
    for (const sim of [alone, shared]) sim.step(400);
    expect(alone.stats().edits).toBeGreaterThan(10);
    expect([second.id, second.submarine]).toEqual([2, alone.submarine]);
    expect(shared.submarine.position).toEqual([0, 20, 0]);
  }
});

test("a command knows its sender, and a system's queries mean player 1", () => {
  const Seen = defineResource({ name: 'seen', create: () => [] });
  const note = (world) => resource(world, Seen).push([senderOf(world), positionOf(world)[0]]);
  const Wave = defineCommand({ name: 'wave', schema: z.strictObject({}), apply: note });
  const systems = [{ name: 'watch', run: note }];
  const sim = simulate({ plugins: [{ name: 'waving', resources: [Seen], commands: [Wave], systems }] });
  sim.addPlayer({ spawn: [40, 20, 0] }).send(Wave, {});
  sim.send(Wave, {});
  sim.step();
  expect(resource(sim.world, Seen)).toEqual([
    [2, 40],
    [1, 0],
    [1, 0],
  ]);
});

test('each player undoes and redoes only their own strokes, after a load too', async () => {
  const first = simulate();
  const second = first.addPlayer();
  first.edit(carve(0));
  second.edit(carve(20));
  first.edit({ ...carve(40), continues: true });
  second.edit(carve(60));
  second.undo();
  // A new stroke ends only its own player's redo.
  first.edit(carve(80));
  first.step();
  const sim = owned(await loadSimulation(await first.save()));
  expect([sim.hash(), sim.player(2).undoDepth, sim.player(2).redoDepth]).toEqual([first.hash(), 1, 1]);
  sim.undo();
  sim.undo();
  sim.undo();
  sim.step();
  expect(dug(sim, 0, 20, 40, 60, 80)).toEqual([false, true, false, false, false]);
  sim.player(2).redo();
  sim.step();
  expect(dug(sim, 0, 20, 40, 60, 80)).toEqual([false, true, false, true, false]);
  expect(events(sim.world, TerrainEdited)).toMatchObject([{ cause: 'redo', player: 2 }]);
});

test("one player's rock frees every hull that it lands on", () => {
  const sim = simulate({ terrain: openWater, spawn: [0, 0, 0] });
  const second = sim.addPlayer({ spawn: [200, 0, 0] });
  const drone = spawnSubmarine(sim.world, { at: [200, 0, 10] });
  sim.edit({ tool: 'fill', center: [200, 0, 5], radius: 20 });
  sim.step(2);
  for (const place of [second.submarine.position, positionOf(sim.world, drone)]) {
    expect(sim.density(...place)).toBeLessThan(0);
    expect(sim.raycast(place, [0, 1, 0], 5)).toBeDefined();
  }
  expect([sim.stats().undoDepth, second.undoDepth]).toEqual([1, 0]);
});

test('any entity with a Submarine moves, collides by its own radius, and is named by its events', () => {
  const sim = simulate();
  const { world } = sim;
  const drone = spawn(world, Submarine, [Transform, { x: 50, y: 12 }], [Hull, { radius: 4 }], [Controls, { lift: -1 }]);
  sim.runUntil(() => events(world, Collided).length > 0);
  expect(events(world, Collided)).toMatchObject([{ entity: stableId(world, drone) }]);
  expect(positionOf(world, drone)[1]).toBeCloseTo(0.25 + 4, 1);
  expect(() => detach(world, drone, Hull)).toThrow('required by "submarine"');
});

test('fog and markers are shared, and each has a sonar of their own', () => {
  const sim = simulate();
  const second = sim.addPlayer({ spawn: [1000, 20, 0] });
  sim.step();
  attach(sim.world, playerOf(sim.world, 2), Sonar, { range: 120 });
  for (const player of [sim, second]) player.ping();
  second.send(PlaceMarker, { position: [1, 2, 3] });
  sim.step();
  expect(events(sim.world, Pinged).map(({ entity, range }) => [entity, range])).toEqual([
    [1, 64],
    [2, 120],
  ]);
  sim.step(190);
  const isSeen = (x) => sim.fogAt(x, 20, 0) !== 'unexplored';
  expect([50, 100, 1050, 1100].map(isSeen)).toEqual([true, false, true, true]);
});

test('natural liquid and fish wake around each player, and a shared vent pours no faster', () => {
  const vent = (x) => ({ type: 'vent', liquid: 'brine', at: [[x, 5, 0]], volume: 1000 });
  const terrain = { density: { type: 'plane', height: 0.25 }, life: {}, features: [vent(0), vent(2000)] };
  const sim = simulate({ terrain, plugins: gamePlugins });
  sim.addPlayer({ spawn: [10, 20, 0] });
  const far = sim.addPlayer({ spawn: [2000, 20, 0] });
  sim.step(256);
  expect(sim.ledger('brine').added).toBeCloseTo(2 * 4 * 3 * 255, -1);
  for (const x of [0, 2000]) expect(sim.liquidAt(x + 2, 0.52, 0)?.liquid).toBe('brine');
  const shoalsNear = (x) => resource(sim.world, Shoals).filter(({ home }) => Math.abs(home[0] - x) < 100).length;
  for (const x of [0, 2000]) expect(shoalsNear(x)).toBeGreaterThan(8);
  expect(shoalsNear(0)).toBeLessThanOrEqual(14);
  far.leave();
  sim.step(16);
  expect(shoalsNear(2000)).toBe(0);
});

test('fish flee a submarine that is no player', () => {
  const sim = simulate({ plugins: gamePlugins });
  const at = [80, 20, 0];
  sim.send(AddShoal, { at, count: 60 });
  spawnSubmarine(sim.world, { at });
  sim.step(128);
  const gaps = positionsOf(resource(sim.world, Shoals)[0]).map((place) => vec.distance(place, at));
  expect(Math.min(...gaps)).toBeGreaterThan(4);
});

test('a find that one player takes equips all, and those who come later', () => {
  const sim = simulate({ terrain: 'ocean', seed: 7, spawn: undefined, plugins: gamePlugins });
  sim.send(ChooseMode, { mode: 'expedition' });
  const second = sim.addPlayer();
  second.ping();
  sim.step(2);
  const { position } = nextFind(sim.world);
  second.edit({ tool: 'carve', center: position, radius: 6 });
  second.teleport(position);
  sim.step(40);
  sim.addPlayer();
  sim.step();
  const entities = sim.players.map((id) => playerOf(sim.world, id));
  expect(entities.map((entity) => store(sim.world, Sonar).range[entity])).toEqual([96, 96, 96]);
  expect(hullStateOf(sim.world, entities[2]).rating).toBe(70);
});

describe('leaving', () => {
  test('keeps the edits, never gives the id again, and refuses further commands', () => {
    const sim = simulate();
    const second = sim.addPlayer();
    second.edit(carve(0));
    second.leave();
    expect(() => second.control({ throttle: 1 })).toThrow('player 2 has left');
    sim.step();
    expect([sim.players, dug(sim, 0), sim.addPlayer().id, sim.addPlayer().id]).toEqual([[1], [true], 3, 4]);
    expect(() => sim.player(2)).toThrow('player: id is 2');
    expect(() => sim.addPlayer({ spawn: [0, NaN, 0] })).toThrow('spawn[1] is NaN');
  });

  test('can leave a world with nobody, which runs, saves, replays and takes players again', async () => {
    const sim = simulate({ terrain: 'ocean', spawn: undefined, plugins: gamePlugins });
    sim.send(ChooseMode, { mode: 'expedition' });
    sim.step(70);
    sim.player(1).leave();
    sim.control({ throttle: 1 });
    sim.step(70);
    expect(() => sim.submarine).toThrow('player 1 is not in the world');
    expect(() => sim.ping()).toThrow('player 1 is not in the world');
    sim.pour({ liquid: 'brine', at: [0, -20, 0], volume: 5 });
    sim.edit(carve(0));
    sim.step(70);
    expect(await replay(await sim.recording())).toMatchObject({ matches: true });
    const loaded = owned(await loadSimulation(await sim.save()));
    expect([loaded.players, loaded.hash(), loaded.stats().fish]).toEqual([[], sim.hash(), 0]);
    const newcomer = loaded.addPlayer();
    loaded.step();
    expect(loaded.density(...newcomer.submarine.position)).toBeLessThan(0);
  });
});

test('players who come, dig, undo and go are deterministic', () =>
  checkDeterminism({
    terrain: 'hills',
    plugins: gamePlugins,
    ticks: 150,
    script(sim) {
      if (sim.tick === 50) sim.addPlayer({ spawn: [900, 10, 0] }).control({ throttle: 1, pitch: -1, drill: true });
      if (sim.tick === 100) sim.player(2).edit({ tool: 'fill', center: sim.submarine.position, radius: 5 });
      if (sim.tick === 120) sim.player(2).undo();
      if (sim.tick === 130) sim.player(1).leave();
    },
  }));
