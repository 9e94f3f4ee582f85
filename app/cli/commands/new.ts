import type { Command } from 'commander';

const HELP_FOOTER = `
Example:
  hadal new my-game`;

export function addNew(program: Command): void {
  program
    .command('new')
    .description('write a small game with tests, as the start of a project of your own')
    .argument('<folder>', 'a folder that is empty or does not exist yet')
    .addHelpText('after', HELP_FOOTER)
    .action(createProject);
}

async function createProject(folder: string): Promise<void> {
  const { writeStarter } = await import('../starter.js');
  process.stdout.write(`${await writeStarter(folder)}\n`);
  process.stderr.write('In that folder, run npm install. Then npm start plays the game, and npm test tests it.\n');
}
