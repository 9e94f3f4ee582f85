import { Option, type Command } from 'commander';
import type { BuildFlags } from '../build-terrain.js';
import { heightmapOptions, type HeightmapFlags } from '../heightmap-options.js';
import { forceOption, jsonOption, wholeNumber } from '../options.js';
import { printResult } from '../output.js';

type Flags = BuildFlags & HeightmapFlags & { json?: boolean };

const EXAMPLES = `
Examples:
  echo '{ "x_border": 1023, "y_border": 1023, "seed": -1, "erosion": {} }' > terrain.json
  hadal build terrain.json --out terrain
  hadal build bay.tif --out bay`;

export function addBuild(program: Command): void {
  const command = program
    .command('build')
    .description('turn a terrain description or a heightmap into .glb files')
    .argument('<file>', 'a description in JSON, or a heightmap as for hadal import')
    .requiredOption('--out <folder>', 'where the files go; an earlier build there is replaced')
    .addOption(new Option('--seed <n>', "replaces the description's seed").argParser(wholeNumber()))
    .option('--heightmap', 'also write a 16-bit heightmap.png')
    .addOption(forceOption('replace files in the folder that hadal build did not write'))
    .addOption(jsonOption())
    .addHelpText('after', EXAMPLES)
    .action(async (path: string, flags: Flags) => {
      const { isHeightmapFile } = await import('../heightmap-file.js');
      await (flags.size || isHeightmapFile(path) ? buildHeightmap : buildDescription)(path, flags);
    });
  for (const option of heightmapOptions()) command.addOption(option.helpGroup('Options for a heightmap:'));
}

async function buildDescription(path: string, flags: Flags): Promise<void> {
  const misplaced = heightmapOptions().find((option) => option.attributeName() in flags);
  if (misplaced) throw new Error(`${misplaced.long} is for a heightmap, and ${path} is not one`);
  const { buildTerrain, describedGround, readDescription } = await import('../build-terrain.js');
  const description = readDescription(path, flags.seed);
  // At once, so that a fresh seed is known even if the build is stopped.
  (flags.json ? process.stderr : process.stdout).write(`seed: ${description.seed}\n`);
  const { seed, points, pieces, files } = await buildTerrain(describedGround(description), flags, [path]);
  if (flags.json) printResult({ seed, points, pieces, files: files.length }, flags);
  else process.stdout.write(`points: ${points.join(' x ')}\npieces: ${pieces}\nfiles: ${files.length}\n`);
}

async function buildHeightmap(path: string, flags: Flags): Promise<void> {
  if (flags.seed !== undefined) throw new Error(`--seed is for a description, and ${path} is a heightmap`);
  const { describeRelief, readHeightmapFile, scaleOptionsOf } = await import('../heightmap-file.js');
  const { toMetres } = await import('../../../src/heightmaps/to-metres.js');
  const { buildTerrain, surveyedGround } = await import('../build-terrain.js');
  const map = await readHeightmapFile(path, flags);
  const relief = toMetres(path, map, scaleOptionsOf(flags));
  const { pieces, files } = await buildTerrain(surveyedGround(relief), flags, [path]);
  printResult({ ...describeRelief(map, relief), pieces, files: files.length }, flags);
}
