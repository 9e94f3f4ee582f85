import { availableParallelism } from 'node:os';
import { InvalidArgumentError, type Command } from 'commander';
import { boxAround, volumeOf } from '../../../src/math/box.js';
import type { Vec3 } from '../../../src/math/vector.js';
import { forceOption, pluginOption, seedOption, terrainOption, withoutOption } from '../options.js';
import { printResult, sendLogsToStderr } from '../output.js';
import type { WorldFlags } from '../world-inputs.js';

interface ExportFlags extends WorldFlags {
  out: string;
  min?: Vec3;
  max?: Vec3;
  force?: boolean;
}

/** Cubic metres. A smaller box takes less time than starting workers. */
const LEAST_VOLUME_FOR_WORKERS = 16_000_000;
const MAX_WORKERS = 8;

function corner(text: string): Vec3 {
  const parts = text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  if (parts.length === 3 && parts.every(Number.isFinite)) return parts as Vec3;
  throw new InvalidArgumentError('Expected three numbers, such as -64,-96,-64.');
}

const EXAMPLES = `
Examples:
  hadal export dive.hadal --out around-the-submarine.glb
  hadal export --terrain classic --seed 7 --min=0,-32,0 --max=128,64,128 --out classic.glb`;

export function addExport(program: Command): void {
  program
    .command('export')
    .description('write a box of a new world or a save as one welded .glb')
    .argument('[save]', 'a save to read')
    .requiredOption('--out <file>', 'the .glb file')
    .option('--min <x,y,z>', 'the lowest corner (default: 64 m around the submarine)', corner)
    .option('--max <x,y,z>', 'the highest corner', corner)
    .addOption(seedOption())
    .addOption(terrainOption())
    .addOption(pluginOption())
    .addOption(withoutOption())
    .addOption(forceOption())
    .addHelpText('after', EXAMPLES)
    .action(async (savePath: string | undefined, flags: ExportFlags) => {
      const { out, min, max, force } = flags;
      if (!min !== !max) throw new Error('--min and --max go together; give both or neither');
      const { firstSubmarine, openWorld, worldInputFiles } = await import('../world-inputs.js');
      const { withProgress } = await import('../progress.js');
      const { checkOutputs, writeOutputs } = await import('../output-guard.js');
      const output = { path: out, kind: 'model' } as const;
      const rules = { inputs: worldInputFiles(flags), source: savePath, force };
      checkOutputs([output], rules);
      sendLogsToStderr();
      const isLarge = min && max && volumeOf({ min, max }) > LEAST_VOLUME_FOR_WORKERS;
      const sim = await openWorld(savePath, flags, isLarge ? Math.min(MAX_WORKERS, availableParallelism()) : 0);
      try {
        const center = firstSubmarine(sim)?.position;
        const box = min && max ? { min, max } : center && boxAround(center, 64);
        if (!box) throw new Error(`${savePath}: it has no player to export around; give a box with --min and --max`);
        const bytes = await withProgress('of the chunks', (report) =>
          sim.exportGlb(box, (share) => report(Math.floor(100 * share))),
        );
        await writeOutputs([{ ...output, content: bytes }], rules);
        printResult({ file: out, bytes: bytes.length }, {});
      } finally {
        await sim.dispose();
      }
    });
}
