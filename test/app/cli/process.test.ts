import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from './harness.js';

const MAIN = ['--import', 'tsx', '--conditions=hadal-source', 'app/cli/main.ts'];

// It lies where no copy of Hadal is installed, and its system never returns.
const STUCK_PLUGIN = `
import { positionOf, type World } from 'hadal';
function run(world: World) {
  console.log('stuck at', positionOf(world));
  for (;;);
}
export const stuck = { name: 'stuck', systems: [{ name: 'hang', run }] };`;

test('Ctrl-C ends a run in the middle of a tick, and leaves the old save whole', async () => {
  const { folder, file } = scratchFolder();
  const [plugin, save] = [file('stuck.ts', STUCK_PLUGIN), file('dive.hadal', 'old')];
  const child = spawn(process.execPath, [...MAIN, 'run', '--terrain', 'hills', '--plugin', plugin, '--save', save]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  expect(String(await once(child.stderr, 'data'))).toContain('stuck at');
  child.kill('SIGINT');
  expect(await exited).toEqual([null, 'SIGINT']);
  expect([readdirSync(folder).sort(), readFileSync(save, 'utf8')]).toEqual([['dive.hadal', 'stuck.ts'], 'old']);
});
