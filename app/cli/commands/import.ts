import { Option, type Command } from 'commander';
import { heightmapOptions, numbers, type HeightmapFlags } from '../heightmap-options.js';
import { forceOption, jsonOption, seedOption } from '../options.js';
import { printResult } from '../output.js';

interface ImportFlags extends HeightmapFlags {
  out: string;
  seaLevel?: number;
  seed?: number;
  force?: boolean;
  json?: boolean;
}

const EXAMPLES = `
Examples:
  hadal import bay.tif --out bay.hadal
  hadal import island.png --cell-size 4 --height-range -120,60 --out island.hadal`;

export function addImport(program: Command): void {
  const command = program
    .command('import')
    .description('make a world of a heightmap')
    .argument('<file>', 'a GeoTIFF, an ESRI ASCII grid, a PNG, or raw 16-bit points')
    .requiredOption('--out <file>', 'the save to write');
  for (const option of heightmapOptions()) command.addOption(option);
  command
    .addOption(
      new Option('--sea-level <m>', 'default: 0, or over half the ground if none lies below 0').argParser(
        numbers('0', 1),
      ),
    )
    .addOption(seedOption())
    .addOption(forceOption())
    .addOption(jsonOption())
    .addHelpText('after', EXAMPLES)
    .action(importHeightmap);
}

async function importHeightmap(path: string, flags: ImportFlags): Promise<void> {
  const { checkOutputs, writeOutputs } = await import('../output-guard.js');
  const output = { path: flags.out, kind: 'save' as const };
  const rules = { inputs: [path], force: flags.force };
  checkOutputs([output], rules);

  const { describeRelief, readHeightmapFile, scaleOptionsOf } = await import('../heightmap-file.js');
  const map = await readHeightmapFile(path, flags);
  const { planWorld } = await import('../../../src/heightmaps/terrain.js');
  const { recipe, relief } = planWorld(path, map, { ...scaleOptionsOf(flags), seaLevel: flags.seaLevel });
  const { createSimulation } = await import('../../create.js');
  const { gamePlugins } = await import('../../game-plugins.js');
  const sim = createSimulation({ terrain: recipe, seed: flags.seed, plugins: gamePlugins });
  try {
    await writeOutputs([{ ...output, content: await sim.save() }], rules);
    printResult({ ...describeRelief(map, relief), seaLevel: recipe.seaLevel, spawn: sim.submarine.position }, flags);
  } finally {
    await sim.dispose();
  }
}
