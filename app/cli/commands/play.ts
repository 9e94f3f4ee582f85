import type { Command } from 'commander';
import { seedOption, wholeNumber } from '../options.js';
import { builtSite } from '../own-package.js';

interface PlayFlags {
  port: number;
  seed?: number;
  terrain?: string;
}

/** Fixed, because a browser keeps saved worlds for each address apart. */
const DEFAULT_PORT = 4735;

export function addPlay(program: Command): void {
  program
    .command('play')
    .description('serve the game to this machine, and print its address')
    .option('--port <n>', 'the port; 0 takes any free one', wholeNumber(0, 65535), DEFAULT_PORT)
    .addOption(seedOption())
    .option('--terrain <name>', 'the preset of a new world')
    .addHelpText('after', '\nExample:\n  hadal play --terrain classic --seed 7')
    .action(play);
}

async function play({ port, seed, terrain }: PlayFlags): Promise<void> {
  const query = new URLSearchParams();
  if (seed !== undefined) query.set('seed', String(seed));
  if (terrain !== undefined) {
    (await import('../../../src/terrain/compile.js')).presetNamed(terrain);
    query.set('terrain', terrain);
  }
  const { serveFolder } = await import('../serve-folder.js');
  const { address } = await serveFolder(builtSite(), port);
  address.search = query.toString();
  process.stdout.write(`${address.href}\n`);
  process.stderr.write('Open that address in a browser. Ctrl-C stops the server.\n');
}
