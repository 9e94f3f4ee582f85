import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync } from 'node:fs';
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
  const child = spawn(process.execPath, [
    ...MAIN,
    'run',
    '--terrain',
    'hills',
    '--plugin',
    plugin,
    '--save',
    save,
    '--force',
  ]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  expect(String(await once(child.stderr, 'data'))).toContain('stuck at');
  child.kill('SIGINT');
  expect(await exited).toEqual([null, 'SIGINT']);
  expect([readdirSync(folder).sort(), readFileSync(save, 'utf8')]).toEqual([['dive.hadal', 'stuck.ts'], 'old']);
});

test('from source, a command that wants workers starts them', () => {
  const { file } = scratchFolder();
  const description = file('wide.json', JSON.stringify({ x_border: 1024, y_border: 1024 }));
  const { status, stderr } = spawnSync(process.execPath, [...MAIN, 'build', description, '--out', file('out')]);
  expect([status, String(stderr)]).toEqual([0, expect.not.stringContaining('workers')]);
});

// Node's recursive mkdir never returns there.
test.skipIf(process.platform !== 'linux')('a folder that the system will not make is refused', () => {
  const { status, stderr } = spawnSync(process.execPath, [...MAIN, 'new', '/proc/hadal/game'], { timeout: 50_000 });
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining('/proc/hadal')]);
});

test('a result that cannot be written is a failure, not a divergence', () => {
  const readOnly = openSync(scratchFolder().file('result', ''), 'r');
  onTestFinished(() => closeSync(readOnly));
  const { status, stderr } = spawnSync(process.execPath, [...MAIN, '--version'], {
    stdio: ['ignore', readOnly, 'pipe'],
  });
  expect([status, String(stderr)]).toEqual([2, expect.stringMatching(/^hadal: stdout: cannot write it: .*\n$/)]);
});

test.skipIf(process.platform === 'win32')('so is a result for which there is only partly room', () => {
  const { file } = scratchFolder();
  const map = file('map.csv', `${Array(900).fill(1).join()}\n`.repeat(900));
  // Files may grow to 1 or 2 MB, depending on the shell; the result has 3.
  const script = 'ulimit -f 2048; "$@" > "$0"';
  const { status, stderr } = spawnSync('sh', ['-c', script, file('map.json'), process.execPath, ...MAIN, 'tiles', map]);
  expect([status, String(stderr)]).toEqual([2, 'hadal: stdout: cannot write it: file too large\n']);
});

test('so is an error that a plugin throws outside any tick', () => {
  const plugin = scratchFolder().file(
    'late.mjs',
    `Promise.reject(new Error('late')); export default { name: 'late' };`,
  );
  const { status, stderr } = spawnSync(process.execPath, [...MAIN, 'run', '--terrain', 'hills', '--plugin', plugin]);
  expect([status, String(stderr)]).toEqual([2, 'hadal: late\n']);
});
