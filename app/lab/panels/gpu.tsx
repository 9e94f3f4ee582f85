import './gpu.css';
import { signal } from '@preact/signals';
import type { PresetName } from '../../../src/terrain/presets.js';
import { Button, Progress } from '../../../systems/ui/controls.js';
import { benchmarkGpu, type GpuBenchmark } from '../../gpu-benchmark.js';
import { Choice, counted, Note, Panel, Readout } from '../layout.js';
import { attempt } from '../notices.js';
import { openWork } from '../work.js';

const TERRAINS: PresetName[] = ['classic', 'ocean', 'hills'];

const work = await openWork(
  'gpu',
  { preset: TERRAINS[0], results: new Map<PresetName, GpuBenchmark>() },
  { hasHistory: false },
);
/** A run goes on while another tab is open. */
const isRunning = signal(false);

async function run(): Promise<void> {
  const { preset } = work.value;
  isRunning.value = true;
  await attempt(async () => {
    const result = await benchmarkGpu(preset);
    work.set({ results: new Map(work.value.results).set(preset, result) });
  });
  isRunning.value = false;
}

function Bars({ oneThread, workers, workerCount, gpu, isSoftware }: GpuBenchmark) {
  const rows = [
    ['One thread', oneThread],
    [counted(workerCount, 'worker'), workers],
    [isSoftware ? 'Software adapter' : 'GPU', gpu],
  ] as const;
  return rows.map(([name, milliseconds]) => (
    <label class="hadal-row">
      <span>{name}</span>
      <b>{counted(Math.round(1000 / milliseconds), 'chunk')} a second</b>
      <meter max={1000 / Math.min(oneThread, workers, gpu)} value={1000 / milliseconds} />
    </label>
  ));
}

function verdictOf({ adapter, isSoftware, oneThread, gpu, chunks }: GpuBenchmark): string {
  if (isSoftware) return `${chunks} chunks. The adapter (${adapter}) is software, so this says nothing about any GPU.`;
  return `${chunks} chunks. The GPU (${adapter}) is ${(oneThread / gpu).toFixed(1)} times one thread, read-back included.`;
}

export default function GpuPanel() {
  const { preset, results } = work.value;
  const result = results.get(preset);
  return (
    <Panel
      title="GPU against workers"
      introduction="Generates and meshes the same chunks three ways, on this machine."
      picture={
        <div class="hadal-gpu-chart">{result ? <Bars {...result} /> : <Note>Press Run to time {preset}.</Note>}</div>
      }
    >
      <Choice label="Terrain" options={TERRAINS} value={preset} onChange={(chosen) => work.set({ preset: chosen })} />
      <Button look="primary" isDisabled={isRunning.value} onPress={run}>
        Run
      </Button>
      {isRunning.value && <Progress label="Timing" />}
      <Readout>{isRunning.value ? 'Timing…' : result && verdictOf(result)}</Readout>
    </Panel>
  );
}
