// Shares the host's time among the guests' commands. Each is charged what it was expected to cost, or else what its tick
// took beyond the usual, if that is more. So a command with no estimate, or a wrong one, is paid for all the same.
import { MAX_COST, TICK_SECONDS } from '../../../src/ecs/definitions.js';
import { clamp } from '../../../src/math/vector.js';
import { TICKS_A_BEAT } from './clock.js';
import type { Inbox } from './inbox.js';

const TICK_MILLISECONDS = 1000 * TICK_SECONDS;
/** Commands get what the world's own work leaves of half the time, but always between these shares of it. */
const BUSY_SHARE = 0.5;
const SHARES = [0.03, 0.3] as const;
/** Milliseconds of commands after which the rest wait for the next tick. */
const TICK_ALLOWANCE = 4;
/** The same for a beat, by the clock. Its ticks are sent together, so two slow commands in it would be one long wait. */
const BEAT_ALLOWANCE = 16;
/** The weight of the latest tick in the mean of those without commands. */
const SMOOTHING = 1 / 32;

/** Milliseconds that all guests together can use at once, since each newcomer brings credit of their own. */
const MAX_POOL = 800;

export class Ration {
  private pool = MAX_POOL;
  private usualMilliseconds = 0;
  private startedAt = 0;
  private turn = 0;
  /** Milliseconds that commands have taken in this beat. */
  private taken = 0;
  /** What each has had queued for this tick is expected to cost. */
  private readonly spent = new Map<Inbox, number>();

  /** Queues the commands that can be afforded, taking the guests in turn. */
  beforeTick(tick: number, inboxes: readonly Inbox[]): void {
    const share = clamp(BUSY_SHARE - this.usualMilliseconds / TICK_MILLISECONDS, ...SHARES);
    this.pool = Math.min(MAX_POOL, this.pool + BUSY_SHARE * TICK_MILLISECONDS);
    const needy = inboxes.filter(({ credit }) => credit < MAX_COST);
    for (const inbox of needy) inbox.credit += (share * TICK_MILLISECONDS) / needy.length;

    this.startedAt = performance.now();
    this.spent.clear();
    if (tick % TICKS_A_BEAT === 0) this.taken = 0;
    if (this.taken > BEAT_ALLOWANCE) return;
    for (let total = 0, passes = 0; this.pool > 0 && total < TICK_ALLOWANCE && passes < inboxes.length;) {
      const inbox = inboxes[this.turn++ % inboxes.length];
      const cost = inbox.admitNext();
      passes = cost === undefined ? passes + 1 : 0;
      if (cost === undefined) continue;
      inbox.credit -= cost;
      total += cost;
      this.spent.set(inbox, (this.spent.get(inbox) ?? 0) + cost);
    }
  }

  afterTick(): void {
    const extra = performance.now() - this.startedAt - this.usualMilliseconds;
    if (this.spent.size === 0) this.usualMilliseconds += SMOOTHING * extra;
    else this.taken += extra;
    const expected = [...this.spent.values()].reduce((sum, cost) => sum + cost, 0);
    if (expected > 0) this.pool -= Math.max(expected, extra);
    for (const [inbox, cost] of this.spent) inbox.credit -= cost * Math.max(0, extra / expected - 1);
  }
}
