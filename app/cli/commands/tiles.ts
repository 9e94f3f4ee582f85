import type { Command } from 'commander';
import { readBytes } from '../files.js';
import { printResult } from '../output.js';

const HELP_FOOTER = `
Example:
  hadal tiles level.tmx > level.json`;

export function addTiles(program: Command): void {
  program
    .command('tiles')
    .description('print a tile map as JSON')
    .argument('<file>', "CSV, a JSON array of rows, or Tiled's TMX or JSON")
    .addHelpText('after', HELP_FOOTER)
    .action(printTiles);
}

async function printTiles(path: string): Promise<void> {
  const { readTileMap } = await import('../../../src/tiles/files/read-tile-map.js');
  const { printTileMap } = await import('../../../src/tiles/files/printed.js');
  printResult(printTileMap(await readTileMap(readBytes(path), path)), { json: true });
}
