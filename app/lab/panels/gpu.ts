import type { PresetName } from '../../../src/terrain/presets.js';
import { messageOf } from '../../../src/validation/parse.js';
import { element } from '../../../systems/render/element.js';
import { benchmarkGpu, type GpuBenchmark } from '../../gpu-benchmark.js';
import { button, choice, errorLine, layOut, readout } from '../controls.js';

function chartOf({ oneThread, workers, workerCount, gpu, isSoftware }: GpuBenchmark): HTMLElement {
  const rows = [
    ['One thread', oneThread],
    [`${workerCount} workers`, workers],
    [isSoftware ? 'Software adapter' : 'GPU', gpu],
  ] as const;
  const max = 1000 / Math.min(oneThread, workers, gpu);
  const bars = rows.map(([name, milliseconds]) =>
    element(
      'label',
      'slider',
      element('span', '', name),
      element('b', '', `${Math.round(1000 / milliseconds)} chunks a second`),
      Object.assign(element('meter', ''), {
        max,
        value: 1000 / milliseconds,
        style: 'width: 100%; height: 2em; grid-column: 1 / -1',
      }),
    ),
  );
  return Object.assign(element('div', '', ...bars), { style: 'display: grid; gap: 1.5em; padding: 2em' });
}

function verdictOf({ adapter, isSoftware, oneThread, gpu, chunks }: GpuBenchmark): string {
  if (isSoftware) return `${chunks} chunks. The adapter (${adapter}) is software, so this says nothing about any GPU.`;
  return `${chunks} chunks. The GPU (${adapter}) is ${(oneThread / gpu).toFixed(1)} times one thread, read-back included.`;
}

export function mount(panel: HTMLElement): () => void {
  const { stage, side } = layOut(
    panel,
    'GPU against workers',
    'Generates and meshes the same chunks three ways, on this machine.',
  );
  const [verdict, error] = [readout(), errorLine()];
  let preset: PresetName = 'classic';

  async function run(): Promise<void> {
    start.disabled = true;
    error.textContent = '';
    verdict.textContent = 'Timing…';
    try {
      const result = await benchmarkGpu(preset);
      stage.replaceChildren(chartOf(result));
      verdict.textContent = verdictOf(result);
    } catch (thrown) {
      verdict.textContent = '';
      error.textContent = messageOf(thrown);
    }
    start.disabled = false;
  }

  const start = button('Run', () => void run(), 'primary');
  side.append(
    choice<PresetName>('Terrain', ['classic', 'ocean', 'hills'], preset, (chosen) => (preset = chosen)),
    start,
    verdict,
    error,
  );
  return () => {};
}
