// Commands import the engine only inside their actions, so that help and usage errors are instant.
import { Command, CommanderError } from 'commander';
import { addBuild } from './commands/build.js';
import { addExport } from './commands/export.js';
import { addImport } from './commands/import.js';
import { addNew } from './commands/new.js';
import { addPlay } from './commands/play.js';
import { addReplay } from './commands/replay.js';
import { addRun } from './commands/run.js';
import { addServe } from './commands/serve.js';
import { addTiles } from './commands/tiles.js';
import { refuseOptionsAsValues } from './options.js';
import { EXIT_FAILURE, reportFailure } from './output.js';
import { manifest } from './own-package.js';

const COMMANDS = [addNew, addPlay, addServe, addRun, addReplay, addImport, addBuild, addExport, addTiles];

/** Runs one command line, and leaves its status in `process.exitCode`. */
export async function runProgram(args: readonly string[]): Promise<void> {
  const program = new Command('hadal')
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: (text) => reportFailure(text.replace(/^error: /, '')) })
    .addHelpText('after', '\nExample:\n  hadal run --terrain classic --ticks 640 --save dive.hadal');
  for (const add of COMMANDS) add(program);
  program.commands.forEach(refuseOptionsAsValues);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) reportFailure(error);
    else if (error.exitCode === 0) return;
    process.exitCode = EXIT_FAILURE;
  }
}
