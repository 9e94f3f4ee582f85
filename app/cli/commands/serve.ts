import { Option, type Command } from 'commander';
import { forceOption, pluginOption, seedOption, terrainOption, wholeNumber, withoutOption } from '../options.js';
import type { ServeFlags } from '../serve/index.js';

/** Fixed, so that the link still holds after a restart. */
const DEFAULT_PORT = 4736;

const HELP_FOOTER = `
While it runs, type players, remove ID, invite or help. Ctrl-C saves and stops.

Examples:
  hadal serve reef.hadal
  hadal serve reef.hadal --host 0.0.0.0 --mode expedition
  hadal serve reef.hadal --public-url https://dive.example.org/`;

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('host a world for up to 16 players, and print its invitation link')
    .argument('<save>', 'the world; it is made if it does not exist, and saved every few seconds')
    .option('--port <n>', 'the port; 0 takes any free one', wholeNumber(0, 65535), DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines in (default: 127.0.0.1)')
    .option('--public-url <url>', 'where guests reach it, if that is through a proxy or by a name')
    .option('--new-secret', 'replace the secret, so that earlier links stop working')
    .addOption(seedOption())
    .addOption(terrainOption())
    .addOption(new Option('--mode <name>', 'the mode of a new world: sandbox or expedition (default: sandbox)'))
    .addOption(pluginOption())
    .addOption(withoutOption())
    .option('--record <file>', 'keep a recording of the dive, for hadal replay')
    .addOption(forceOption('let the recording replace a save, or a file of another kind'))
    .addHelpText('after', HELP_FOOTER)
    .action(async (path: string, flags: ServeFlags) => (await import('../serve/index.js')).serve(path, flags));
}
