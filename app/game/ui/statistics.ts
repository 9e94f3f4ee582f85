import { element } from './element.js';

/** Seconds between updates: slow enough to read. */
const INTERVAL = 0.5;

/** The statistics overlay. `read` is called only while it is open. */
export function createStatistics() {
  const node = element('div', 'statistics');
  node.hidden = true;
  let [frames, seconds, busy] = [0, 0, 0];
  return {
    node,
    countFrame(frameSeconds: number, busyMilliseconds: number, read: () => Record<string, string | number>): void {
      if (node.hidden) return;
      frames++;
      seconds += frameSeconds;
      busy += busyMilliseconds;
      if (seconds < INTERVAL && node.textContent) return;
      const rows = {
        'frames/s': seconds > 0 ? Math.round(frames / seconds) : '-',
        'CPU ms/frame': (busy / frames).toFixed(1),
        ...read(),
      };
      node.textContent = Object.entries(rows)
        .map(([name, value]) => name.padEnd(16) + value.toLocaleString('en').padStart(14))
        .join('\n');
      frames = seconds = busy = 0;
    },
  };
}
