#!/usr/bin/env node
import { fstatSync, writeFileSync } from 'node:fs';
import { fileError } from './files.js';
import { EXIT_FAILURE, reportFailure } from './output.js';
import { runProgram } from './program.js';

// Node ends with status 1 on an error that nothing catches, and here 1 means that a replay diverged.
process.on('uncaughtException', (error) => {
  reportFailure(error);
  process.exit(EXIT_FAILURE);
});

// Node's own stream takes a partial write to a file for a success, so a disk that filled would cut a result unnoticed.
if (fstatSync(process.stdout.fd).isFile()) {
  process.stdout._write = (chunk: Uint8Array, _, done) => {
    try {
      writeFileSync(process.stdout.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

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
