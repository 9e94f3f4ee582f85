import { describe, expect, test } from 'vitest';
import { attach, Hull, loadSimulation, openReplay, playerOf, replay } from '../../app/index.js';
import { defineEvent, emit, events } from '../../src/ecs/index.js';
import { owned, simulate } from '../support/worlds.js';

const withSystem = (system) => simulate({ plugins: [{ name: 'test', systems: [{ name: 'own', ...system }] }] });

test('a pause holds the ticks, keeps the frames, and is not caught up afterwards', () => {
  let drawn = 0;
  const sim = withSystem({ phase: 'draw', run: () => drawn++ });
  sim.paused = true;
  sim.frame(0.125);
  expect([sim.tick, drawn]).toEqual([0, 1]);
  sim.step(2);
  sim.paused = false;
  sim.frame(0.125);
  expect(sim.tick).toBe(10);
  expect(() => (sim.paused = 'yes')).toThrow('expected true or false');
});

test('async tick systems, async conditions and misspelt options are refused', () => {
  expect(() => withSystem({ run: () => Promise.resolve() }).step()).toThrow('cannot be async');
  expect(() => simulate().runUntil(() => Promise.resolve(false))).toThrow('cannot be async');
  expect(() => simulate().runUntil(() => true, { maxticks: 5 })).toThrow('maxticks');
});

describe('after a system throws', () => {
  test.each([3, 63])('part-way through tick %i, only a replay of its recording goes on', async (tick) => {
    let isLeaking = true;
    const run = (world) => isLeaking && world.tick === tick && expect.fail('hull breach');
    const plugins = [{ name: 'test', systems: [{ name: 'own', run }] }];
    const [sim, sound] = [simulate({ plugins }), simulate()];
    for (const each of [sim, sound]) {
      each.step(tick);
      each.control({ throttle: 1 });
    }
    const failure = `system "own" failed at tick ${tick}: hull breach`;
    expect(() => sim.step(10)).toThrow(failure);
    sim.control({ throttle: -1 });
    const recording = await sim.recording();
    await expect(replay(recording, { plugins })).rejects.toThrow(failure);

    isLeaking = false;
    const refusal = `a world whose tick was left half done: ${failure}`;
    await expect(sim.save()).rejects.toThrow(`cannot save ${refusal}`);
    for (const act of [() => sim.saveNow(), () => sim.step(), () => sim.frame(1), () => sim.restartRecording()])
      expect(act).toThrow(refusal);

    const mended = openReplay(recording, { plugins });
    owned(mended.sim).step(100);
    sound.step();
    expect([mended.sim.hash(), mended.playback.divergedAt]).toEqual([sound.hash(), undefined]);
  });

  test('in a frame, the world is whole', async () => {
    const sim = withSystem({ phase: 'view', run: () => expect.fail('smudge') });
    expect(() => sim.frame(1 / 64)).toThrow('smudge');
    expect(owned(await loadSimulation(await sim.save())).hash()).toBe(sim.hash());
  });

  test('on a faulty terrain function, the world is as the last tick left it, events included', async () => {
    const Beep = defineEvent({ name: 'beep' });
    const run = (world) => emit(world, Beep, 1);
    const terrain = (_x, _y, z) => (z < -80 ? expect.fail('off the chart') : -4);
    const plugins = [{ name: 'beeper', systems: [{ name: 'beep', run }] }];
    const sim = simulate({ terrain, plugins });
    sim.control({ throttle: 1 });
    let before;
    expect(() => sim.runUntil(() => void (before = sim.hash()))).toThrow('system "hadal:senseSight" failed');
    expect(sim.hash()).toBe(before);

    const loaded = owned(await loadSimulation(await sim.save(), { terrain, plugins }));
    expect(loaded.hash()).toBe(before);
    expect(events(loaded.world, Beep)).toEqual([1]);
  });

  test('on a faulty terrain function, a player whose default place is there is refused at once', () => {
    let isCharted = true;
    const terrain = (x, y) => (x < 200 && !isCharted ? expect.fail('off the chart') : -y);
    const sim = simulate({ terrain, spawn: [900, 9, 0] });
    isCharted = false;
    expect(() => sim.addPlayer()).toThrow('off the chart');
    sim.step();
    expect(sim.players).toEqual([1]);
  });

  test('on a faulty terrain function, a wide hull leaves the world whole too', () => {
    const terrain = (_x, y, z) => (z < -70 ? expect.fail('off the chart') : -y);
    const sim = simulate({ terrain, spawn: [0, 40, 0], without: ['sonar'] });
    attach(sim.world, playerOf(sim.world), Hull, { radius: 16 });
    sim.control({ throttle: 1 });
    expect(() => sim.step(640)).toThrow('off the chart');
    expect(sim.tornBy).toBeUndefined();
  });
});
