import type { Command } from 'commander';
import { readBytes } from '../files.js';
import { jsonOption, pluginOption, terrainOption } from '../options.js';
import {
  withErrorContext,
  EXIT_MISMATCH,
  EXIT_RULES_CHANGED,
  printResult,
  reportFailure,
  sendLogsToStderr,
} from '../output.js';
import type { WorldFlags } from '../world-inputs.js';

interface ReplayFlags extends WorldFlags {
  update?: boolean;
  json?: boolean;
}

const HELP_FOOTER = `
Exits with 0 on a match, 1 if the run diverges, 2 if it cannot be run, and 3 if
another version of Hadal's rules or of a plugin made the recording.

Examples:
  hadal replay dive.hadalrec --plugin current.ts
  hadal replay dive.hadalrec --update`;

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('run a recording, and check that it comes out as it did')
    .argument('<file>', 'a recording, from the game or from hadal run --record')
    .addOption(pluginOption())
    .addOption(terrainOption("the module that exports the world's terrain, if that is a function"))
    .option('--update', "rewrite the file with the same commands and the hashes of today's rules")
    .addOption(jsonOption())
    .addHelpText('after', HELP_FOOTER)
    .action((path: string, flags: ReplayFlags) => (flags.update ? update : check)(path, flags));
}

async function update(path: string, flags: ReplayFlags): Promise<void> {
  const bytes = readBytes(path);
  const { updateRecording } = await import('../../index.js');
  const { loadWorldInputs } = await import('../world-inputs.js');
  const { withProgress } = await import('../progress.js');
  const { writeOutputs } = await import('../output-guard.js');

  sendLogsToStderr();
  const inputs = await loadWorldInputs(flags);
  const content = await withProgress('ticks', (onProgress) =>
    withErrorContext(path, () => updateRecording(bytes, { ...inputs, onProgress })),
  );
  await writeOutputs([{ path, kind: 'recording', content }], { source: path });
  printResult({ updated: path }, flags);
}

async function check(path: string, flags: ReplayFlags): Promise<void> {
  const bytes = readBytes(path);
  const { replay } = await import('../../index.js');
  const { loadWorldInputs } = await import('../world-inputs.js');
  const { withProgress } = await import('../progress.js');

  sendLogsToStderr();
  const inputs = await loadWorldInputs(flags);
  const result = await withProgress('ticks', (onProgress) =>
    withErrorContext(path, () => replay(bytes, { ...inputs, onProgress })),
  );
  const { matches, divergedAt, rulesChanged, missingPlugins = [] } = result;
  printResult({ ...result, missingPlugins: missingPlugins.length > 0 ? missingPlugins : undefined }, flags);
  if (matches) return;
  const hint = missingPlugins.length > 0 ? `; give --plugin for ${missingPlugins.join(', ')}` : '';
  const verdict = rulesChanged
    ? 'other rules made the recording, so it cannot be checked; --update records it afresh'
    : `the run differs from the recording by tick ${divergedAt}`;
  reportFailure(`${path}: ${verdict}${hint}`);
  process.exitCode = rulesChanged ? EXIT_RULES_CHANGED : EXIT_MISMATCH;
}
