/** A token bucket. It starts full, and may be overdrawn. Times are in milliseconds. */
export class Bucket {
  private tokens: number;

  constructor(
    private readonly rate: readonly [perSecond: number, capacity: number],
    private filledAt: number,
  ) {
    this.tokens = rate[1];
  }

  /** Gives how long it will stay overdrawn, or 0 if it is not. */
  take(amount: number, now: number): number {
    const [perSecond, capacity] = this.rate;
    this.tokens = Math.min(capacity, this.tokens + (perSecond * (now - this.filledAt)) / 1000) - amount;
    this.filledAt = now;
    return Math.max(0, (-1000 * this.tokens) / perSecond);
  }
}
