import type { Command } from 'commander';
import { readBytes } from '../files.js';
import { jsonOption, pluginOption, terrainOption } from '../options.js';
import { blaming, EXIT_MISMATCH, printResult, reportFailure, sendLogsToStderr } from '../output.js';
import type { WorldFlags } from '../world-inputs.js';

const AFTERWORD = `
Exits with 0 on a match, 1 if the run diverges, and 2 if it cannot be run.

Example:
  hadal replay dive.hadalrec --plugin current.ts`;

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('run a recording, and check that it comes out as it did')
    .argument('<file>', 'a recording, from the game or from hadal run --record')
    .addOption(pluginOption())
    .addOption(terrainOption("the module that exports the world's terrain, if that is a function"))
    .addOption(jsonOption())
    .addHelpText('after', AFTERWORD)
    .action(checkRecording);
}

async function checkRecording(path: string, flags: WorldFlags & { json?: boolean }): Promise<void> {
  const bytes = readBytes(path);
  const { replay } = await import('../../index.js');
  const { loadWorldInputs } = await import('../world-inputs.js');
  const { withProgress } = await import('../progress.js');

  sendLogsToStderr();
  const inputs = await loadWorldInputs(flags);
  const result = await withProgress('ticks', (onProgress) =>
    blaming(path, () => replay(bytes, { ...inputs, onProgress })),
  );
  const { matches, divergedAt, missingPlugins = [] } = result;
  printResult({ ...result, missingPlugins: missingPlugins.length > 0 ? missingPlugins : undefined }, flags);
  if (matches) return;
  const hint = missingPlugins.length > 0 ? `; give --plugin for ${missingPlugins.join(', ')}` : '';
  reportFailure(`${path}: the run differs from the recording by tick ${divergedAt}${hint}`);
  process.exitCode = EXIT_MISMATCH;
}
