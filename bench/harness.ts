/** Timing and reporting for the suites. Times depend on the machine and its load; ratios from one run carry over. */
import { randomInt } from 'node:crypto';

export function percentile(values: readonly number[], share: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

/** Five seeds that nothing was tuned to. They are printed, and SEEDS=1,2,3 repeats a run. */
export function freshSeeds(): number[] {
  const seeds = process.env.SEEDS?.split(',').map(Number) ?? Array.from({ length: 5 }, () => randomInt(1000, 100_000));
  console.log(`seeds ${seeds.join()}`);
  return seeds;
}

/** Milliseconds that `work` takes, awaited if it returns a promise. */
export async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  const result = work();
  if (result instanceof Promise) await result;
  return performance.now() - start;
}

/** Unlike the clock, this leaves out the time that other processes take. */
export function cpuMilliseconds(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export interface RaceOptions {
  /** Timed turns for each contender. */
  rounds?: number;
  /** Untimed rounds run for this long first, and at least one unless it is 0. */
  warmUpMs?: number;
  /** Calls in a turn. Raise it until a turn takes some milliseconds, so that garbage collection is counted too. */
  calls?: number;
}

/** Median milliseconds a call for each contender. They take turns, so that a change in load falls on all alike. */
export async function race<Name extends string>(
  contenders: Record<Name, () => unknown>,
  { rounds = 15, warmUpMs = 200, calls = 1 }: RaceOptions = {},
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => unknown>(contenders).map(([name, work]) => ({
    name,
    work,
    turns: [] as number[],
  }));
  const takeTurn = async (work: () => unknown) => {
    let total = 0;
    for (let call = 0; call < calls; call++) total += await time(work);
    return total / calls;
  };

  for (const end = performance.now() + warmUpMs; performance.now() < end;) {
    for (const { work } of entries) await takeTurn(work);
  }
  for (let round = 0; round < rounds; round++) {
    for (const { work, turns } of entries) turns.push(await takeTurn(work));
    // Nobody always runs on the caches and garbage that the same rival left.
    entries.reverse();
  }
  return Object.fromEntries(entries.map(({ name, turns }) => [name, median(turns)])) as Record<Name, number>;
}

export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** The target, if there is one. */
  atLeast?: number;
  atMost?: number;
  detail?: string;
}

/** Three significant digits. */
export const rounded = (value: number): string => String(Number(value.toPrecision(3)));

/** Prints a row of the table. A missed target makes the process exit with a failure once the suite is done. */
export function report({ name, value, unit, atLeast, atMost, detail = '' }: Figure): void {
  const limits = [];
  if (atLeast !== undefined) limits.push(`>= ${atLeast}`);
  if (atMost !== undefined) limits.push(`<= ${atMost}`);
  const isMet = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  if (!isMet) process.exitCode = 1;
  const verdict = !isMet ? 'MISSED' : limits.length > 0 ? 'met' : '';
  const cells = [
    name.padEnd(48),
    `${rounded(value)} ${unit}`.padEnd(14),
    limits.join(', ').padEnd(8),
    verdict.padEnd(6),
  ];
  console.log([...cells, detail].join('  ').trimEnd());
}
