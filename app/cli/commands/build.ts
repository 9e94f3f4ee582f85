import { Option, type Command } from 'commander';
import type { BuildFlags } from '../build-terrain.js';
import { forceOption, jsonOption, wholeNumber } from '../options.js';
import { printResult } from '../output.js';

const EXAMPLE = `
Example:
  echo '{ "x_border": 1023, "y_border": 1023, "seed": -1, "erosion": {} }' > terrain.json
  hadal build terrain.json --out terrain`;

export function addBuild(program: Command): void {
  program
    .command('build')
    .description('turn a terrain description into .glb files')
    .argument('<description>', 'a JSON file')
    .requiredOption('--out <folder>', 'where the files go; an earlier build there is replaced')
    .addOption(new Option('--seed <n>', "replaces the description's seed").argParser(wholeNumber()))
    .option('--heightmap', 'also write a 16-bit heightmap.png')
    .addOption(forceOption('replace files in the folder that hadal build did not write'))
    .addOption(jsonOption())
    .addHelpText('after', EXAMPLE)
    .action(async (path: string, flags: BuildFlags & { json?: boolean }) => {
      const { buildTerrain, readDescription } = await import('../build-terrain.js');
      const description = readDescription(path, flags.seed);
      // At once, so that a fresh seed is known even if the build is stopped.
      (flags.json ? process.stderr : process.stdout).write(`seed: ${description.seed}\n`);
      const { seed, points, pieces, files } = await buildTerrain(description, flags, [path]);
      if (flags.json) printResult({ seed, points, pieces, files: files.length }, flags);
      else process.stdout.write(`points: ${points.join(' x ')}\npieces: ${pieces}\nfiles: ${files.length}\n`);
    });
}
