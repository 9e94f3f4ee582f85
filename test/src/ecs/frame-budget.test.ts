import { expect, onTestFinished, test, vi } from 'vitest';
import { LiquidMeshes } from '../../../components/liquid.js';
import { defineSystem, resource, type System } from '../../../src/ecs/index.js';
import { countPendingChunks } from '../../../systems/streaming/mesh-chunks.js';
import { resumeTask, finishTask, type SteppedTask } from '../../../src/ecs/frame-budget.js';
import { fieldOf, settleLiquid } from '../../support/liquids.js';
import { settle, simulate } from '../../support/worlds.js';

const FRAME = 1 / 64;

/** A clock that moves only when it is told to. */
function stopClock() {
  const clock = { now: 1000 };
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => clock.now);
  onTestFinished(() => spy.mockRestore());
  return clock;
}

const inFrames = (name: string, run: System['run']) => defineSystem({ name, phase: 'view', run });

function withTicksOf(milliseconds: number, others: System[], viewDistance = 0) {
  const clock = stopClock();
  const slow = defineSystem({ name: 'slow', run: () => void (clock.now += milliseconds) });
  return { clock, sim: simulate({ viewDistance, plugins: [{ name: 'test', systems: [slow, ...others] }] }) };
}

/** For each frame, the milliseconds taken by each of four endless tasks, whose shares are 0.67 ms. */
function timesTaken(tickMilliseconds: number, frames: number, slowFrame = -1): number[][] {
  const taken: number[][] = [];
  const systems = [0, 1, 2, 3].map((n) => {
    const task: SteppedTask = {
      share: 0.04,
      *begin() {
        for (;;) {
          clock.now += 0.25;
          taken.at(-1)![n] += 0.25;
          yield;
        }
      },
    };
    return inFrames(`task${n}`, (world) => resumeTask(world, task));
  });
  const hitch = inFrames('hitch', () => void (clock.now += taken.length - 1 === slowFrame ? 3 : 0));
  const { clock, sim } = withTicksOf(tickMilliseconds, [hitch, ...systems]);
  while (taken.length < frames) {
    taken.push([0, 0, 0, 0]);
    sim.frame(FRAME);
  }
  return taken;
}

test('tasks stop at their own share, and together at a tenth of the frame', () => {
  expect(timesTaken(0.1, 1)).toEqual([[0.75, 0.75, 0.25, 0]]);
});

test.each([0.1, 30])('every task gets turns while each tick takes %d ms', (milliseconds) => {
  const taken = timesTaken(milliseconds, 60);
  for (let first = 0; first < 60; first += 12) {
    for (const task of [0, 1, 2, 3]) expect(taken.slice(first, first + 12).some((frame) => frame[task])).toBe(true);
  }
});

test('one late frame among quick ones takes on no task, however long any has waited', () => {
  for (let late = 3; late < 16; late++) expect(timesTaken(0.1, late + 1, late)[late]).toEqual([0, 0, 0, 0]);
});

test('each of a run of late frames takes on one task at most', () => {
  expect(Math.max(...timesTaken(5, 30).map((frame) => frame.filter(Boolean).length))).toBe(1);
});

test('where every tick is slow, tasks get their whole shares again', () => {
  expect(timesTaken(5, 256).at(-1)).toEqual([0.75, 0.75, 0.75, 0.75]);
});

test('a task goes on where it paused, and begins again after it throws or is done at once', () => {
  const steps: number[] = [];
  const task: SteppedTask = {
    share: 0.01,
    *begin() {
      for (const step of [1, 2, 3]) {
        clock.now += 1;
        if (steps.push(step) === 2) throw new Error('snagged');
        yield;
      }
    },
  };
  const { clock, sim } = withTicksOf(0.1, [inFrames('task', (world) => resumeTask(world, task))]);
  sim.frame(FRAME);
  expect(() => sim.frame(FRAME)).toThrow('snagged');
  sim.frame(FRAME);
  finishTask(sim.world, task);
  sim.frame(FRAME);
  expect(steps).toEqual([1, 2, 1, 1, 2, 3, 1]);
});

test('frames alone bring all the rock on show, however slow the ticks', async () => {
  const { sim } = withTicksOf(30, [], 32);
  for (let frame = 0; frame < 300 && (frame === 0 || countPendingChunks(sim.world) > 0); frame++) {
    sim.frame(FRAME);
    await settle();
  }
  expect(sim.stats().pendingChunks).toBe(0);
  expect(sim.stats().triangles).toBeGreaterThan(0);
});

test('liquid is drawn even if finding the changed tiles takes the whole share', async () => {
  const { clock, sim } = withTicksOf(0.1, [], 32);
  sim.pour({ liquid: 'brine', at: [16, 1, 16], volume: 1 });
  settleLiquid(sim);
  const field = fieldOf(sim);
  const tileAt = field.tileAt.bind(field);
  field.tileAt = (x, z) => {
    clock.now += 0.1;
    return tileAt(x, z);
  };
  for (let frame = 0; frame < 30; frame++) {
    sim.frame(FRAME);
    await settle();
  }
  expect(resource(sim.world, LiquidMeshes).size).toBe(1);
});
