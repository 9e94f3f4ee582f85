/**
 * The baseline for liquids: the usual dense-grid automaton. Each cell holds a mass, and may be slightly compressed so
 * that pressure can push liquid up. Every step, every cell passes mass down, to its four sides, then up.
 */
export class PlainAutomaton {
  private mass: Float32Array;
  private next: Float32Array;
  private readonly isOpen: Uint8Array;

  /** The grid's outer layer must be rock. */
  constructor(
    private readonly size: readonly [number, number, number],
    isOpen: (x: number, y: number, z: number) => boolean,
    isWet: (x: number, y: number, z: number) => boolean,
  ) {
    const [width, height, depth] = size;
    const each = (holds: typeof isOpen) => (_: unknown, i: number) =>
      Number(holds(i % width, Math.floor(i / width) % height, Math.floor(i / width / height)));
    const length = width * height * depth;
    this.isOpen = Uint8Array.from({ length }, each(isOpen));
    this.mass = Float32Array.from({ length }, each(isWet));
    this.next = this.mass.slice();
  }

  step(): void {
    const { mass, next, isOpen } = this;
    const up = this.size[0];
    const across = up * this.size[1];
    const sides = [1, -1, across, -across];
    const give = 0.02;
    /** What the lower of two cells holds at rest. */
    const lowerShare = (total: number) =>
      total <= 1 ? 1 : total < 2 + give ? (1 + total * give) / (1 + give) : (total + give) / 2;
    next.set(mass);
    for (let i = 0; i < mass.length; i++) {
      let left = mass[i];
      for (let way = -1; way < 5 && left > 0; way++) {
        const to = i + (way < 0 ? -up : way < 4 ? sides[way] : up);
        if (!isOpen[to]) continue;
        const wanted =
          way < 0
            ? lowerShare(left + mass[to]) - mass[to]
            : way < 4
              ? (mass[i] - mass[to]) / 5
              : left - lowerShare(left + mass[to]);
        const flow = Math.max(0, Math.min(wanted / (way < 0 || way === 4 ? 2 : 1), left, 1));
        next[i] -= flow;
        next[to] += flow;
        left -= flow;
      }
    }
    [this.mass, this.next] = [next, mass];
  }

  /** Metres of liquid in a column. */
  depthAt(x: number, z: number): number {
    const [width, height] = this.size;
    let total = 0;
    for (let y = 0; y < height; y++) total += Math.min(1, this.mass[x + width * (y + height * z)]);
    return total;
  }
}
