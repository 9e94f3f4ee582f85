import { readFileSync } from 'node:fs';
import {
  attach,
  controlsToward,
  createSimulation,
  headingOf,
  spawn,
  spawnBody,
  Transform,
  Velocity,
  velocityOf,
  events,
  loadSimulation,
  playerOf,
  positionOf,
  query,
  resource,
  store,
  vec,
  type SimulationOptions,
  type Vec3,
} from 'hadal';
import { box, checkDeterminism, openWater, settle, sliceText } from 'hadal/testing';
import { describe, expect, test } from 'vitest';
import { ARRIVAL_RADIUS, autopilot, SetRoute, waypointsOf } from '../../examples/autopilot/plugin.js';
import { convoy, escortsOf, FormUp, stationOf } from '../../examples/convoy/plugin.js';
import { BAY, crates, cratesInBay, cratesOf, harbour, Tow, towLineOf } from '../../examples/crates/plugin.js';
import { current, CURRENT_SPEED, currentAt, DropFloats, Float } from '../../examples/current/plugin.js';
import { cliff, Hold, mining } from '../../examples/mining/plugin.js';
import { canopy, oil } from '../../examples/oil/plugin.js';
import { pillars, temple } from '../../examples/pillars/plugin.js';
import { CRATER_RADIUS, Exploded, Fire, Torpedo, torpedoes, Tube } from '../../examples/torpedoes/plugin.js';

/** Its face is 30 m ahead of the origin. */
const wall = box([-40, -40, -42], [40, 40, -30]);

describe('torpedoes', () => {
  const options: SimulationOptions = { terrain: wall, spawn: [0, 0, 0], plugins: [torpedoes] };

  test('blast a crater where they hit', () => {
    const sim = createSimulation(options);
    sim.send(Fire, {});
    sim.runUntil(() => events(sim.world, Exploded).length > 0);
    expect(sim.raycast([0, 0, 0], [0, 0, -1])?.distance).toBeCloseTo(30 + CRATER_RADIUS, 1);
    expect(resource(sim.world, Tube).hits).toBe(1);
  });

  test('take time to reload, and run out in open water', () => {
    const sim = createSimulation({ ...options, terrain: openWater });
    const running = () => query(sim.world, [store(sim.world, Torpedo)]).length;
    sim.send(Fire, {});
    sim.send(Fire, {});
    sim.step();
    expect(running()).toBe(1);
    sim.step(5 * 64);
    expect(running()).toBe(0);
  });

  test('go off at once with the nose against the rock', () => {
    const sim = createSimulation({ ...options, spawn: [0, 0, -28] });
    sim.send(Fire, {});
    sim.step(3);
    expect([resource(sim.world, Tube).hits, sim.stats().bodies]).toEqual([1, 0]);
  });

  test('strike a body, and blow it and its neighbours away', () => {
    const sim = createSimulation({ ...options, terrain: openWater });
    const [struck, beside, far] = [0, 4, 30].map((x) =>
      spawnBody(sim.world, { shape: 'box', size: [2, 2, 2], at: [x, 0, -20], density: 1025 }),
    );
    sim.send(Fire, {});
    sim.runUntil(() => events(sim.world, Exploded).length > 0);
    expect(events(sim.world, Exploded)[0].point[2]).toBeCloseTo(-19, 0);
    expect(velocityOf(sim.world, struck)[2]).toBeLessThan(-10);
    expect(velocityOf(sim.world, beside)[0]).toBeGreaterThan(5);
    expect(velocityOf(sim.world, far)).toEqual([0, 0, 0]);
  });

  test('that version 2 saved run on as bodies, beside the bodies of that save', async () => {
    const sim = createSimulation({ ...options, plugins: [{ name: 'torpedoes', version: 2, components: [Torpedo] }] });
    const old = spawn(sim.world, Torpedo, [Transform, { z: -9, yaw: 0.4, pitch: -0.3 }]);
    const heading = headingOf(sim.world, old);
    const [x, y, z] = vec.scale(heading, 30);
    attach(sim.world, old, Velocity, { x, y, z });
    spawnBody(sim.world, { shape: 'sphere', radius: 1, at: [0, 0, 20] });
    const loaded = await loadSimulation(await sim.save(), { terrain: wall, plugins: [torpedoes] });
    loaded.step(16);
    const [torpedo] = query(loaded.world, [store(loaded.world, Torpedo)]);
    expect(vec.distance(headingOf(loaded.world, torpedo), heading)).toBeLessThan(1e-6);
    expect(vec.distance(positionOf(loaded.world, torpedo), vec.along([0, 0, -9], heading, 7.5))).toBeLessThan(1e-9);
    loaded.step(64);
    expect([resource(loaded.world, Tube).hits, loaded.stats().bodies]).toEqual([1, 1]);
  });

  test('are deterministic', () => checkDeterminism({ ...options, ticks: 150, script: (sim) => sim.send(Fire, {}) }));
});

describe('crates', () => {
  const options: SimulationOptions = { terrain: harbour, spawn: [-4, 8, -2], plugins: [crates] };

  test('stand in their pile, and one is towed to the bay and stays there', () => {
    const sim = createSimulation(options);
    const { world } = sim;
    sim.runUntil(() => sim.stats().awakeBodies === 0);
    const top = cratesOf(world).at(-1)!;
    expect(positionOf(world, top)[1]).toBeCloseTo(5, 1);
    sim.send(Tow, {});
    const above = vec.add(BAY.center, [0, 9, 0]);
    sim.runUntil(() => {
      sim.control({ ...controlsToward(world, above), drill: false });
      return vec.distance(sim.submarine.position, above) < 4;
    });
    sim.control({ throttle: 0, yaw: 0, pitch: 0, lift: 0 });
    sim.step(4 * 64);
    expect(vec.distance(positionOf(world, top), sim.submarine.position)).toBeLessThan(6.1);
    sim.send(Tow, {});
    sim.step(15 * 64);
    expect([towLineOf(world, playerOf(world)), cratesInBay(world)]).toEqual([undefined, [top]]);
  });

  test('are let go by a teleport', () => {
    const sim = createSimulation(options);
    const isTowing = () => (sim.step(3), towLineOf(sim.world, playerOf(sim.world)) !== undefined);
    sim.send(Tow, {});
    expect(isTowing()).toBe(true);
    sim.teleport([300, 8, 0]);
    expect(isTowing()).toBe(false);
  });

  test('are deterministic', () =>
    checkDeterminism({
      ...options,
      ticks: 200,
      script: (sim) => sim.tick === 70 && (sim.send(Tow, {}), sim.control({ throttle: 1 })),
    }));
});

describe('the current', () => {
  const options: SimulationOptions = { terrain: wall, spawn: [0, 0, 0], plugins: [current] };

  test('brings an idle submarine up to the speed of the water', () => {
    const sim = createSimulation(options);
    sim.step(5 * 64);
    const { position, velocity } = sim.submarine;
    expect(vec.distance(velocity, currentAt(sim.world, position))).toBeLessThan(0.1 * CURRENT_SPEED);
  });

  test('is deterministic', () =>
    checkDeterminism({ ...options, ticks: 90, script: (sim) => sim.tick === 40 && sim.send(DropFloats, {}) }));
});

describe('the autopilot', () => {
  const options: SimulationOptions = { terrain: wall, spawn: [0, 0, 0], plugins: [autopilot] };
  const route: Vec3[] = [
    [15, 8, -10],
    [0, 0, -60],
    [-20, -10, -55],
  ];

  test('visits each waypoint in turn, drilling through a wall, and stops', () => {
    const sim = createSimulation(options);
    sim.send(SetRoute, { route });
    for (const waypoint of route) sim.runUntil(() => vec.distance(sim.submarine.position, waypoint) < ARRIVAL_RADIUS);
    sim.step(10 * 64);
    expect(waypointsOf(sim.world)).toEqual([]);
    expect(sim.submarine.speed).toBeLessThan(0.01);
  });

  test('is deterministic', () =>
    checkDeterminism({ ...options, script: (sim) => sim.tick === 3 && sim.send(SetRoute, { route }) }));
});

describe('the convoy', () => {
  const options: SimulationOptions = { terrain: wall, spawn: [0, 0, 0], plugins: [convoy] };
  const gapsOf = ({ world }, id) =>
    escortsOf(world, playerOf(world, id)).map((escort) =>
      vec.distance(positionOf(world, escort), stationOf(world, escort, playerOf(world, id))),
    );

  test('follows its leader through a wall and round a turn, and only the leader can undo', () => {
    const sim = createSimulation(options);
    sim.control({ throttle: 0.6, drill: true });
    sim.runUntil(() => sim.submarine.position[2] < -70);
    sim.control({ yaw: 0.5, drill: false });
    sim.step(128);
    sim.control({ throttle: 0, yaw: 0 });
    sim.step(10 * 64);
    expect(gapsOf(sim, 1).map((gap) => gap < 4)).toEqual([true, true]);
    expect(sim.stats().undoDepth).toBe(1);
    sim.undo();
    sim.step();
    expect([-6, 0, 6].map((x) => sim.density(x, 0, -36) < 0)).toEqual([true, false, true]);
  });

  test('of each player answers to that player, and drifts once they leave', () => {
    const sim = createSimulation({ ...options, terrain: openWater });
    const second = sim.addPlayer({ spawn: [500, 0, 0] });
    second.send(FormUp, { formation: 'file' });
    sim.step(20 * 64);
    const escorts = [1, 2].flatMap((id) => escortsOf(sim.world, playerOf(sim.world, id)));
    const areAstern = () => escorts.map((escort) => positionOf(sim.world, escort)[2] > 5);
    expect(areAstern()).toEqual([false, false, true, true]);
    second.leave();
    sim.step(64);
    expect(areAstern()).toEqual([false, false, true, true]);
  });

  test('is deterministic', () =>
    checkDeterminism({
      ...options,
      ticks: 400,
      script(sim) {
        if (sim.tick === 0) sim.control({ throttle: 1, drill: true });
        if (sim.tick === 200) sim.send(FormUp, { formation: 'file' });
      },
    }));
});

test('a world that 0.1.0 saved with its examples goes on with these', async () => {
  const fixture = (name) => readFileSync(new URL(`../fixtures/release-1/${name}`, import.meta.url));
  const sim = await loadSimulation(fixture('examples.hadal'), { plugins: [torpedoes, current, autopilot] });
  const placesOf = (entities) => entities.map((entity) => positionOf(sim.world, entity));
  const facts = JSON.parse(fixture('examples.json').toString());
  const read = () => ({
    torpedoes: placesOf(query(sim.world, [store(sim.world, Torpedo)])),
    floats: placesOf(query(sim.world, [store(sim.world, Float)])),
    waypoints: placesOf(waypointsOf(sim.world)),
    position: sim.submarine.position,
  });
  expect(read()).toEqual(facts.saved);
  sim.step(20);
  const later = read();
  expect(later).toEqual({ ...facts.twentyTicksLater, torpedoes: [expect.anything()] });
  // It was saved inside the hull, which now eases it out.
  expect(vec.distance(later.torpedoes[0], facts.twentyTicksLater.torpedoes[0])).toBeLessThan(0.15);
});

describe('oil', () => {
  const options: SimulationOptions = { terrain: canopy, plugins: [oil] };

  test('gathers under the canopy, and none is lost', () => {
    const sim = createSimulation(options);
    settle(sim);
    expect(sim.liquidAt(0, 18.4, 0)?.liquid, sliceText(sim, { center: [0, 12, 0] })).toBe('oil');
    expect(sim.ledger('oil').present).toBe(200 * 255);
  });

  test('is deterministic', () => checkDeterminism({ ...options, ticks: 90 }));
});

describe('pillars', () => {
  const options: SimulationOptions = { terrain: temple, plugins: [pillars] };

  test('stand 28 m apart and 30 m tall, with water between', () => {
    const sim = createSimulation(options);
    for (const x of [-14, 14, 42]) expect(sim.raycast([x, 60, 14], [0, -1, 0])?.point[1]).toBeCloseTo(30, 0);
    expect(sim.raycast([0, 15, 0], [0, 0, -1], 100)).toBeUndefined();
  });

  test('are deterministic', () =>
    checkDeterminism({ ...options, ticks: 60, script: (sim) => sim.control({ throttle: 1 }) }));
});

describe('mining', () => {
  const options: SimulationOptions = { terrain: cliff, spawn: cliff.spawn, plugins: [mining], seed: 3 };

  test('fills the hold with the cobalt that was in the tunnel, and an undo takes it back', () => {
    const [sim, untouched] = [createSimulation(options), createSimulation(options)];
    const [across, height] = sim.submarine.position;
    sim.control({ throttle: 1, drill: true });
    sim.runUntil(() => sim.submarine.position[2] < -110);
    sim.control({ throttle: 0, drill: false });
    sim.step(2);

    let cubicMetres = 0;
    for (let z = -125.25; z < -10; z += 0.5)
      for (let y = height - 5.75; y < height + 6; y += 0.5)
        for (let x = across - 5.75; x < across + 6; x += 0.5)
          if (sim.density(x, y, z) < 0 && untouched.materialAt(x, y, z) === 'cobalt') cubicMetres += 0.125;
    expect(cubicMetres).toBeGreaterThan(100);
    expect(resource(sim.world, Hold).ore / cubicMetres).toBeCloseTo(1, 1);

    sim.undo();
    sim.step(2);
    expect(resource(sim.world, Hold).ore).toBe(0);
  });

  test('is deterministic', () =>
    checkDeterminism({ ...options, ticks: 240, script: (sim) => sim.control({ throttle: 1, drill: true }) }));
});
