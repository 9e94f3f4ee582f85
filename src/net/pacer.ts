// A guest's two clocks, in ticks. `shown` stays just behind the ticks that have come, by as much as they come late, so
// that the world moves evenly. `ahead` is the tick that a command sent now will be in time for.
import { clamp } from '../math/vector.js';

/** Ticks for which a delay is remembered. */
const MEMORY = 4 * 64;
/** Ticks beyond the worst delay that is remembered. */
const SHOWN_MARGIN = 2;
const AHEAD_MARGIN = 2;
/** The most that `shown` waits behind what has come, and that `ahead` runs before `shown`. */
const MAX_BUFFER = 40;
const MAX_LEAD = 64;
/** A clock closes its error over about this many ticks, and jumps if the error is greater. */
const SETTLING = 32;
/** The share by which it may run slow, and fast. */
const SLEW = [-0.1, 0.25] as const;

/** Offsets from the local time, of the last `MEMORY` ticks; or the latest, if there are none so new. */
class Offsets {
  private readonly samples: { at: number; offset: number }[] = [];

  add(at: number, offset: number): void {
    const { samples } = this;
    while (samples.length > 0 && samples[0].at < at - MEMORY) samples.shift();
    samples.push({ at, offset });
  }

  get all(): number[] {
    return this.samples.map(({ offset }) => offset);
  }
}

function follow(clock: number, elapsed: number, target: number): number {
  const error = target - (clock + elapsed);
  if (Math.abs(error) > SETTLING) return target;
  return clock + elapsed * (1 + clamp(error / SETTLING, ...SLEW));
}

/** Each `now` is the local time, in ticks. */
export class Pacer {
  shown: number;
  ahead: number;
  private readonly arrivals = new Offsets();
  private readonly echoes = new Offsets();

  constructor(
    tick: number,
    private updatedAt: number,
  ) {
    this.shown = this.ahead = tick;
  }

  /** A message sent at `sentAt` was in time for that tick. */
  noteEcho(sentAt: number, tick: number): void {
    this.echoes.add(sentAt, tick - sentAt);
  }

  /** For a frame. The world has run up to `ran`, and ticks have come up to `received`. */
  update(now: number, ran: number, received: number): void {
    const elapsed = now - this.updatedAt;
    this.updatedAt = now;
    this.arrivals.add(now, received - now);
    const even = now + Math.min(...this.arrivals.all) - SHOWN_MARGIN;
    const shown = follow(this.shown, elapsed, Math.max(even, received - MAX_BUFFER));
    this.shown = clamp(shown, Math.min(Math.max(this.shown, ran - 1), received), received);
    const ahead = follow(this.ahead, elapsed, now + Math.max(...this.echoes.all, received - now) + AHEAD_MARGIN);
    this.ahead = clamp(ahead, this.shown, this.shown + MAX_LEAD);
  }

  /** The tick for a command that is sent now. A host applies controls at even ticks only. */
  stamp(now: number): number {
    return 2 * Math.ceil((this.ahead + now - this.updatedAt) / 2);
  }
}
