import { vi } from 'vitest';

/** Waits for a condition, for long enough on a loaded machine. Vitest's own waits give up after a second. */
export const until = <Found>(holds: () => Found) => vi.waitUntil(holds, { timeout: 45_000, interval: 5 });
