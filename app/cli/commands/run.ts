import type { Command } from 'commander';
import {
  forceOption,
  jsonOption,
  pluginOption,
  seedOption,
  terrainOption,
  wholeNumber,
  withoutOption,
} from '../options.js';
import type { Output } from '../output-guard.js';
import { printResult, sendLogsToStderr } from '../output.js';
import type { WorldFlags } from '../world-inputs.js';

interface RunFlags extends WorldFlags {
  ticks: number;
  save?: string;
  record?: string;
  force?: boolean;
  json?: boolean;
}

const EXAMPLES = `
Examples:
  hadal run --seed 7 --terrain classic --ticks 640 --save dive.hadal
  hadal run dive.hadal --plugin current.ts --record dive.hadalrec --json`;

export function addRun(program: Command): void {
  program
    .command('run')
    .description('simulate a new world or a save, headless')
    .argument('[save]', 'a save to go on from')
    .addOption(seedOption())
    .addOption(terrainOption())
    .option('--ticks <n>', 'ticks to run, 64 to the second', wholeNumber(0), 640)
    .addOption(pluginOption())
    .addOption(withoutOption())
    .option('--save <file>', 'write the world at the end; it may be the save that was read')
    .option('--record <file>', 'write a recording of the run, for hadal replay')
    .addOption(forceOption())
    .addOption(jsonOption())
    .addHelpText('after', EXAMPLES)
    .action(run);
}

async function run(savePath: string | undefined, flags: RunFlags): Promise<void> {
  const { ticks, save, record, force } = flags;
  const { firstSubmarine, openWorld, worldInputFiles } = await import('../world-inputs.js');
  const { withProgress } = await import('../progress.js');
  const { checkOutputs, writeOutputs } = await import('../output-guard.js');
  const outputs: Output[] = [];
  if (save !== undefined) outputs.push({ path: save, kind: 'save' });
  if (record !== undefined) outputs.push({ path: record, kind: 'recording' });
  const rules = { inputs: worldInputFiles(flags), source: savePath, force };
  checkOutputs(outputs, rules);

  sendLogsToStderr();
  const sim = await openWorld(savePath, flags);
  try {
    await withProgress('ticks', (report) => {
      for (let done = 1; done <= ticks; done++) {
        sim.step();
        report(done, ticks);
      }
    });
    const submarine = firstSubmarine(sim);
    const result = {
      tick: sim.tick,
      hash: sim.hash(),
      position: submarine?.position,
      speed: submarine?.speed,
      stats: sim.stats(),
    };
    const files = [];
    for (const output of outputs) {
      files.push({ ...output, content: await (output.kind === 'save' ? sim.save() : sim.recording()) });
    }
    await writeOutputs(files, rules);
    printResult(result, flags);
  } finally {
    await sim.dispose();
  }
}
