// The decisions of `auto`. It is told the frame rate about once a second, and answers with a level.
import { PRESET_LEVELS, SOFTWARE_LEVEL } from './levels.js';

/** Frames a second. Between the two nothing changes. */
const GPU_RATES = { slow: 45, smooth: 57 };
const SOFTWARE_RATES = { slow: 15, smooth: 40 };
/** Readings ignored after a change, while chunks are rebuilt. */
const SETTLING_READINGS = 2;
/** Readings in a row before a step down, and before a first step up. */
const SLOW_READINGS = 2;
const SMOOTH_READINGS = 5;
/** Each time a level proves too slow, the wait before trying it again grows by this factor. */
const BACK_OFF = 6;
/** Rates within this factor are taken to be the same. */
const SAME_RATE = 1.1;
/** Browsers that save power hold frames to 30 a second. Anything well under that is a slow machine. */
const LOWEST_CAP = 27;

export interface Adaptation {
  /** A place in `LEVELS`. */
  readonly level: number;
  readonly rates: { readonly slow: number; readonly smooth: number };
  readonly settling: number;
  /** Readings in a row that were smooth, or if negative, slow. */
  readonly streak: number;
  /** How often each level has proved too slow. */
  readonly failures: Readonly<Record<number, number>>;
  /** Where the present run of steps down began. */
  readonly descent?: { readonly level: number; readonly rate: number };
}

export function startAdapting(isSoftware: boolean): Adaptation {
  return {
    level: isSoftware ? SOFTWARE_LEVEL : PRESET_LEVELS.high,
    rates: isSoftware ? SOFTWARE_RATES : GPU_RATES,
    settling: SETTLING_READINGS,
    streak: 0,
    failures: {},
  };
}

const moveTo = (state: Adaptation, level: number): Adaptation => ({
  ...state,
  level,
  settling: SETTLING_READINGS,
  streak: 0,
});

function stepDown(state: Adaptation, rate: number): Adaptation {
  const { level, rates, failures, descent } = state;
  if (level > 0) {
    const blamed = { ...failures, [level]: (failures[level] ?? 0) + 1 };
    const steps = rate < rates.slow / 2 ? 2 : 1;
    return moveTo({ ...state, failures: blamed, descent: descent ?? { level, rate } }, Math.max(0, level - steps));
  }
  // Giving everything up gained nothing, so the display sets the rate: take it all back, and aim for that rate.
  if (!descent || descent.rate < LOWEST_CAP || rate > descent.rate * SAME_RATE) return state;
  const capped = { slow: 0.75 * descent.rate, smooth: 0.95 * descent.rate };
  return moveTo({ ...state, rates: capped, failures: {}, descent: undefined }, descent.level);
}

/** The state after one more reading of the frames drawn in a second. */
export function adapt(state: Adaptation, rate: number): Adaptation {
  const { level, rates, settling, failures } = state;
  if (settling > 0) return { ...state, settling: settling - 1 };
  if (rate < rates.slow) {
    const streak = Math.min(state.streak, 0) - 1;
    return -streak < SLOW_READINGS ? { ...state, streak } : stepDown(state, rate);
  }
  const streak = rate >= rates.smooth ? Math.max(state.streak, 0) + 1 : 0;
  const next = { ...state, streak, descent: undefined };
  const wait = SMOOTH_READINGS * BACK_OFF ** (failures[level + 1] ?? 0);
  return level < PRESET_LEVELS.high && streak >= wait ? moveTo(next, level + 1) : next;
}

/** Frames a second, from their lengths in seconds. The longest is left out: one stall says nothing of the load. */
export function frameRate(frames: readonly number[]): number {
  const total = frames.reduce((sum, seconds) => sum + seconds);
  return frames.length > 1 ? (frames.length - 1) / (total - Math.max(...frames)) : 1 / total;
}
