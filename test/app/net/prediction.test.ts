// A host, a link with delay and jitter, and a guest's frames, all on a clock of the test's own.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { loadSimulation, resource, rockfall, vec, type Plugin, type Vec3 } from '../../../app/index.js';
import { Copy, ticksNow } from '../../../app/net/guest/copy.js';
import { Inbox } from '../../../app/net/host/inbox.js';
import { Stream } from '../../../app/net/host/stream.js';
import { Predicted } from '../../../components/predicted.js';
import { seededRandom } from '../../../src/math/random.js';
import { packControls, type Held } from '../../../src/net/controls.js';
import { readHostMessage, type TicksMessage } from '../../../src/net/protocol.js';
import { observeTimeline } from '../../../src/replay/observe.js';
import { expedition } from '../../../systems/expedition/plugin.js';
import { beginWith } from '../../support/expedition.js';
import { flatWorld } from './harness.js';

const FRAME = 1000 / 60;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function overLink(delay: number, jitter: number, host = flatWorld(), plugins: Plugin[] = []) {
  const random = seededRandom(5, 'jitter');
  const way = () => {
    let freeAt = 0;
    return (deliver: () => void) => {
      freeAt = Math.max(freeAt + 1, Math.round(performance.now() + delay + jitter * (2 * random() - 1)));
      setTimeout(deliver, freeAt - performance.now());
    };
  };
  const [up, down] = [way(), way()];
  const guest = await loadSimulation(host.saveNow(), { plugins });
  const start = host.tick;
  const inbox = new Inbox(host.world, 1, expect.unreachable);
  const copy = new Copy('run', start, 1, {
    onSend: (at, [{ input }]) => up(() => inbox.receive([[at, packControls(input as Held)]], 0)),
    onSpoilt: (error) => expect.unreachable(String(error)),
  });
  copy.attach(guest);
  const stream = new Stream(start, (bytes) => down(() => copy.receive(readHostMessage(bytes) as TicksMessage)));
  /** Where the host had the submarine, by tick. */
  const truth = [host.submarine.position];
  observeTimeline(host.world, {
    onCommand: (sent) => stream.addCommand(sent),
    beforeTick: () => host.tick % 2 === 0 && inbox.admitControls(),
    afterTick: (checkpoint) => (stream.endTick(checkpoint), truth.push(host.submarine.position)),
  });
  setInterval(() => {
    while (host.tick + 2 <= start + ticksNow()) host.step(2);
    stream.flush();
  }, 1);
  setInterval(() => {
    const sentAt = ticksNow();
    up(() => ((tick) => down(() => copy.pacer.noteEcho(sentAt, tick)))(host.tick));
  }, 250);

  function frames(count: number) {
    return Array.from({ length: count }, () => {
      vi.advanceTimersByTime(FRAME);
      guest.frame(FRAME / 1000);
      return {
        shown: guest.tick - 1 + guest.world.frame.alpha,
        ahead: copy.pacer.ahead,
        ...resource(guest.world, Predicted).pose!,
      };
    });
  }
  frames(300);
  const truthAt = (tick: number): Vec3 => {
    const [from, to] = truth.slice(Math.floor(tick) - start);
    return vec.along(from, vec.subtract(to, from), tick % 1);
  };
  return { host, guest, copy, frames, truthAt };
}

test('with 150 ms of delay and 50 of jitter, the world moves evenly and not far behind', async () => {
  const { host, frames } = await overLink(150, 50);
  const shown = frames(1200).map((frame) => frame.shown);
  const paces = shown.slice(1).map((tick, n) => (tick - shown[n]) / (64 / 60));
  expect(Math.min(...paces)).toBeGreaterThan(0.8);
  expect(Math.max(...paces)).toBeLessThan(1.2);
  expect((host.tick - shown.at(-1)!) / 64).toBeLessThan(0.3);
});

test("a guest's submarine turns within three frames, long before the host has heard", async () => {
  const { host, guest, frames } = await overLink(150, 50);
  guest.control({ yaw: 1 });
  expect(frames(3).at(-1)!.yaw).toBeGreaterThan(0);
  expect([host.submarine.yaw, guest.submarine.yaw]).toEqual([0, 0]);
});

test('it is shown where the host then has it, through turns and a glancing crash, and the copy is not disturbed', async () => {
  const { guest, copy, frames, truthAt } = await overLink(150, 50);
  const course = [{ throttle: 1 }, { yaw: 1 }, { yaw: -0.5, lift: -1 }, { yaw: 0 }, { throttle: -1, lift: 0 }];
  const poses = course.flatMap((controls) => (guest.control(controls), frames(90)));
  frames(60);
  const errors = poses.map(({ position, ahead }) => vec.distance(position, truthAt(ahead)));
  expect(Math.max(...errors)).toBeLessThan(0.1);
  expect(Math.min(...poses.map(({ position }) => position[1]))).toBeCloseTo(1.6, 1);
  expect(copy.matches).toBeGreaterThan(10);
});

test('so it is while it crawls along a dry tunnel in an Expedition', async () => {
  const { sim } = beginWith(['hull1']);
  const [center, to]: Vec3[] = [
    [90, -110, 60],
    [90, -110, 30],
  ];
  sim.edit({ tool: 'fill', center, to, radius: 8 });
  sim.edit({ tool: 'carve', center, to, radius: 3 });
  sim.pour({ liquid: 'air', at: [90, -110, 45], volume: 1000 });
  sim.teleport(center);
  sim.step(128);
  const { guest, frames, truthAt } = await overLink(150, 50, sim, [expedition, rockfall]);
  const poses = [1, -1, 0].flatMap((throttle) => (guest.control({ throttle }), frames(90)));
  frames(60);
  expect(Math.max(...poses.map(({ speed }) => speed))).toBeCloseTo(6, 0);
  expect(Math.max(...poses.map(({ position, ahead }) => vec.distance(position, truthAt(ahead))))).toBeLessThan(0.1);
});

test('what it could not foresee is smoothed away, and a teleport is not', async () => {
  const { host, frames } = await overLink(150, 50);
  const longestStep = (path: { position: readonly number[] }[]) =>
    Math.max(...path.slice(1).map(({ position }, n) => position[0] - path[n].position[0]));
  host.teleport([2, 10, 0]);
  const nudged = frames(90);
  expect(longestStep(nudged)).toBeLessThan(0.3);
  expect(nudged.at(-1)!.position[0]).toBeCloseTo(2, 1);
  host.teleport([500, 10, 0]);
  expect(longestStep(frames(60))).toBeCloseTo(498, 0);
});
