#!/usr/bin/env node
import { fileError } from './files.js';
import { EXIT_FAILURE, reportFailure } from './output.js';
import { runProgram } from './program.js';

// Node ends with status 1 on an error that nothing catches, and here 1 means that a replay diverged.
process.on('uncaughtException', (error) => {
  reportFailure(error);
  process.exit(EXIT_FAILURE);
});

let hasLostOutput = false;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early, which is no fault.
  if (error.code === 'EPIPE' || hasLostOutput) return;
  hasLostOutput = true;
  reportFailure(fileError('write', 'stdout', error));
  process.on('exit', () => (process.exitCode = EXIT_FAILURE));
});
// There is nowhere to report this, and the result and the status still hold.
process.stderr.on('error', () => undefined);

await runProgram(process.argv.slice(2));
