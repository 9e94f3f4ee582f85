/** Runs the suites named on the command line, or all of them. A suite is any script in `suites/`. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';

const folder = join(import.meta.dirname, 'suites');
const known = readdirSync(folder)
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'));
const named = process.argv.slice(2);

const unknown = named.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`bench: suite is "${unknown}"; expected one of ${known.join(', ')}`);
  process.exit(2);
}

console.log(`Node ${process.versions.node} on ${cpus()[0]?.model ?? 'an unknown processor'}`);
for (const suite of named.length > 0 ? named : known) {
  console.log(`\n${suite}`);
  // A process each, so that no suite inherits another's compiled code or heap.
  const { status } = spawnSync(process.execPath, ['--expose-gc', ...process.execArgv, join(folder, `${suite}.ts`)], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
