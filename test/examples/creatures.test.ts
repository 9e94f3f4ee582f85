import {
  Character,
  ControlCharacter,
  events,
  Hull,
  isDeclared,
  playerOf,
  positionOf,
  steering,
  store,
  vec,
  velocityOf,
} from 'hadal';
import { box, carve, checkDeterminism, sphere } from 'hadal/testing';
import { describe, expect, test } from 'vitest';
import { Bitten, Eel, eel, EEL_RADIUS, inTheCaves, spawnEel } from '../../examples/eel/plugin.js';
import { onFoot } from '../../examples/walker/plugin.js';
import { simulate } from '../support/worlds.js';

const isBitten = (sim) => () => events(sim.world, Bitten).length > 0;

describe('eel', () => {
  /** Two rooms, and a tunnel with a bend. */
  const terrain = carve(
    () => 10,
    sphere([0, 0, 0], 6),
    sphere([30, 0, 30], 6),
    box([0, -3, -3], [33, 3, 3]),
    box([27, -3, 0], [33, 3, 30]),
  );

  test('hunts the player through the caves', () => {
    const sim = simulate({ ...inTheCaves, seed: 4 });
    expect(sim.runUntil(isBitten(sim), { maxTicks: 20 * 64 })).toBeGreaterThan(10 * 64);
  });

  test('is stopped by a plugged tunnel, until the plug goes', () => {
    const sim = simulate({ terrain, spawn: [0, 0, 0], plugins: [steering, eel] });
    const hunter = spawnEel(sim.world, [30, 0, 30]);
    sim.step(64);
    sim.edit({ tool: 'fill', center: [15, 0, 0], radius: 5 });
    for (let tick = 0; tick < 10 * 64; tick++) {
      sim.step();
      expect(sim.distanceToRock(...positionOf(sim.world, hunter))).toBeGreaterThan(0.95 * EEL_RADIUS);
    }
    const { hasWay, bites } = store(sim.world, Eel);
    expect([hasWay[hunter], bites[hunter]]).toEqual([0, 0]);
    sim.undo();
    sim.runUntil(isBitten(sim), { maxTicks: 15 * 64 });
  });

  test('is deterministic', () => checkDeterminism({ ...inTheCaves, ticks: 100 }));
});

describe('walker', () => {
  test('crosses the hills on foot, with no submarine in the world', () => {
    const sim = simulate({ ...onFoot, seed: 1 });
    expect(isDeclared(sim.world, Hull)).toBe(false);
    sim.step(64);
    expect(store(sim.world, Character).isGrounded[playerOf(sim.world)]).toBe(1);
    const start = positionOf(sim.world);
    for (let tick = 0; tick < 15 * 64; tick++) {
      // It turns away from whatever stops it.
      sim.send(ControlCharacter, { forward: 1, yaw: Number(vec.length(velocityOf(sim.world)) < 2) });
      sim.step();
      expect(sim.distanceToRock(...positionOf(sim.world))).toBeGreaterThan(0.35);
    }
    expect(vec.distance(start, positionOf(sim.world))).toBeGreaterThan(20);
  });

  test('is deterministic, pushing a crate', () =>
    checkDeterminism({ ...onFoot, ticks: 200, script: (sim) => sim.send(ControlCharacter, { forward: 1 }) }));
});
