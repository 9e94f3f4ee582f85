import { createSimulation, events, query, resource, store, vec, type SimulationOptions, type Vec3 } from 'hadal';
import { box, checkDeterminism, openWater, settle, sliceText } from 'hadal/testing';
import { describe, expect, test } from 'vitest';
import { ARRIVAL_RADIUS, autopilot, SetRoute, waypointsOf } from '../../examples/autopilot/plugin.js';
import { current, CURRENT_SPEED, currentAt, DropFloats } from '../../examples/current/plugin.js';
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

  test('are deterministic', () => checkDeterminism({ ...options, ticks: 150, script: (sim) => sim.send(Fire, {}) }));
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
