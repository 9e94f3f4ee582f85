// Work that can wait a frame shares one allowance, so that its peaks add neither to each other nor to a slow tick's.
import { finish } from '../state/steps.js';
import { defineResource, type World } from './definitions.js';
import { resource } from './resources.js';

/** Of the time between frames: once this much has gone since the frame began, there is none to spare. */
const BUSY_SHARE = 0.1;
/** Where input and ticks are always slow, the limit is this many times what they usually take. */
const SLOW_ALLOWANCE = 1.6;
/** The share by which each frame moves what is usual. */
const ADAPTING = 0.02;
/** Milliseconds. A slow machine gets an allowance to match, but a pause between frames does not. */
const SHORTEST_FRAME = 1000 / 60;
const LONGEST_FRAME = 400;
/** Frames with nothing after which a task gets its whole share, however busy the frame. One task a frame may. */
const PATIENCE = 3;
/** A frame this share past its limit is late. It gives no such turn, unless PATIENCE frames in a row have been late. */
const LATE_SHARE = 0.015;

export interface BudgetedTask {
  /** The most that it may take of the time between frames. */
  readonly share: number;
}

const Waiting = defineResource({
  name: 'tasksWaiting',
  saved: false,
  create: () => ({
    frames: new Map<BudgetedTask, number>(),
    /** The `startedAt` of the latest frame with a task, and whether one has been let past that frame's limit. */
    latestFrame: -1,
    hasOverrun: false,
    /** Whether that frame is late, and how many just before it were. */
    isLate: false,
    lateFrames: 0,
    /** Milliseconds from a frame's start to its first task. */
    usualStart: 0,
  }),
});

/** The time between frames, in milliseconds, as allowances count it. */
export const frameLength = ({ frame }: World): number =>
  Math.min(LONGEST_FRAME, Math.max(SHORTEST_FRAME, 1000 * frame.seconds));

/**
 * The `performance.now()` at which a task should stop for this frame. It may be past already.
 * `reserve` is the milliseconds that its last step may run over.
 */
export function deadlineFor(world: World, task: BudgetedTask, reserve = 0): number {
  const waiting = resource(world, Waiting);
  const waited = waiting.frames.get(task) ?? 0;
  const { startedAt } = world.frame;
  const now = performance.now();
  if (waiting.latestFrame !== startedAt) {
    waiting.lateFrames = waiting.isLate ? waiting.lateFrames + 1 : 0;
    [waiting.latestFrame, waiting.hasOverrun, waiting.isLate] = [startedAt, false, false];
    waiting.usualStart += ADAPTING * (Math.min(now - startedAt, frameLength(world)) - waiting.usualStart);
  }
  let limit = startedAt + Math.max(BUSY_SHARE * frameLength(world), SLOW_ALLOWANCE * waiting.usualStart) - reserve;
  waiting.isLate ||= now - reserve >= limit + LATE_SHARE * frameLength(world);
  const mayOverrun = !waiting.hasOverrun && (!waiting.isLate || waiting.lateFrames >= PATIENCE);
  const isItsTurn = now >= limit && waited >= PATIENCE && Math.max(...waiting.frames.values()) === waited;
  if (isItsTurn && mayOverrun) [limit, waiting.hasOverrun] = [Infinity, true];
  waiting.frames.set(task, now < limit ? 0 : waited + 1);
  return Math.min(limit, now + task.share * frameLength(world));
}

/** For a task done in one piece: whether half its share is left. A frame that takes no time shows everything. */
export function hasSpareTime(world: World, task: BudgetedTask): boolean {
  if (world.frame.seconds === 0) return true;
  const needed = (task.share * frameLength(world)) / 2;
  return performance.now() < deadlineFor(world, task, needed);
}

/** A task that pauses itself, a tenth of a millisecond or so apart. The world may change in any pause. */
export interface SteppedTask extends BudgetedTask {
  begin(world: World): Iterator<void>;
}

const Begun = defineResource({
  name: 'tasksBegun',
  saved: false,
  create: () => new Map<BudgetedTask, Iterator<void>>(),
});

/** Goes on with a task until its deadline. One that has ended, or has thrown, begins again at the next call. */
export function resumeTask(world: World, task: SteppedTask): void {
  const deadline = deadlineFor(world, task);
  const begun = resource(world, Begun);
  const steps = begun.get(task) ?? task.begin(world);
  begun.delete(task);
  while (performance.now() < deadline) if (steps.next().done) return;
  begun.set(task, steps);
}

/** Does a task afresh and whole, however long it takes. */
export function finishTask(world: World, task: SteppedTask): void {
  resource(world, Begun).delete(task);
  finish(task.begin(world));
}
