/** The lab's GPU benchmark, in Chromium. Only a hardware adapter gives a figure for the target. */
import { chromium } from '@playwright/test';
import { createServer } from 'vite';
import type { GpuBenchmark } from '../../app/gpu-benchmark.js';
import { hardwareOptions, softwareGpuOptions } from '../../test/browser/chromium.js';
import { report, rounded } from '../harness.js';

const server = await createServer({ logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
await server.listen();

async function measure(options: ReturnType<typeof hardwareOptions>): Promise<GpuBenchmark | undefined> {
  const browser = await chromium.launch(options);
  try {
    const page = await browser.newPage();
    await page.goto(`${server.resolvedUrls!.local[0]}LICENSE`);
    return await page.evaluate(
      `navigator.gpu?.requestAdapter().then(async (adapter) => adapter ? (await import('/app/gpu-benchmark.ts')).benchmarkGpu('classic') : undefined)`,
    );
  } finally {
    await browser.close();
  }
}

const result = ((await measure(hardwareOptions())) ?? (await measure(softwareGpuOptions())))!;
await server.close();

report({ name: 'dispatches a chunk', value: result.dispatchesPerChunk, unit: '' });
report({ name: 'read back a chunk', value: result.bytesPerChunk / 1000, unit: 'kB' });
if (result.isSoftware) console.log('There is no hardware adapter, so the GPU was not timed.');
else {
  const detail = `${result.adapter}: ${rounded(result.gpu)} ms a chunk against ${rounded(result.oneThread)}`;
  report({
    name: 'GPU against one thread, classic',
    value: result.oneThread / result.gpu,
    unit: 'x',
    atLeast: 20,
    detail,
  });
  report({ name: `GPU against ${result.workerCount} workers`, value: result.workers / result.gpu, unit: 'x' });
}
