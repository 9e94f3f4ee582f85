// Tries the packed package as its users will: installed in a project of their own.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import type { Page } from '@playwright/test';
import { serveFolder } from '../../app/cli/serve-folder.js';
import { expectGame } from './browser.js';
import { Project, ROOT, run } from './project.js';

const scratch = mkdtempSync(join(tmpdir(), 'hadal-package-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const project = await Project.install(scratch);
const ON_LOOPBACK = ['--host', '127.0.0.1'];

test('publint finds nothing', async () => {
  await run(ROOT, 'npx', 'publint', 'run', project.tarball, '--strict');
});

test('the command runs a recipe with a TypeScript plugin, and replays it', async () => {
  const shared = ['--plugin', 'odometer.ts', '--json'];
  const ran = JSON.parse(await project.run('hadal', 'run', '--terrain', 'reef.jsonc', '--record', 'a.rec', ...shared));
  assert.ok('metresTravelled' in ran.stats);
  const replayed = JSON.parse(await project.run('hadal', 'replay', 'a.rec', ...shared));
  assert.deepEqual(replayed, { matches: true, ticks: 640, hash: ran.hash });
});

test('Babylon is installed once, and nothing headless needs it', async () => {
  const copies = await run(project.folder, 'npm', 'ls', '--all', '--parseable', '@babylonjs/core');
  const babylon = join(project.folder, 'node_modules/@babylonjs/core');
  assert.equal(copies.trim().split('\n').length, 1);
  renameSync(babylon, `${babylon}-hidden`);
  try {
    await project.run('hadal', 'export', '--terrain', 'reef.jsonc', '--plugin', 'odometer.ts', '--out', 'reef.glb');
    await run(
      project.folder,
      process.execPath,
      '--input-type=module',
      '-e',
      "import 'hadal/testing'; import 'hadal/kernels'; import 'hadal/net'",
    );
  } finally {
    renameSync(`${babylon}-hidden`, babylon);
  }
});

test('the recipe schema is shipped', () => {
  const path = createRequire(join(project.folder, 'package.json')).resolve('hadal/recipe.schema.json');
  assert.deepEqual(JSON.parse(readFileSync(path, 'utf8')).required, ['density']);
});

test('a Node script meshes with workers and exits by itself', async () => {
  assert.ok(JSON.parse(await run(project.folder, process.execPath, 'workers.js')).meshes > 0);
});

test('a new project has all of the package, and its tests pass', async () => {
  const listing = async (tarball: string) => (await run(project.folder, 'tar', '-tzf', tarball)).split('\n').sort();
  assert.deepEqual(await listing(basename(project.tarball)), await listing(project.tarball));
  const report = JSON.parse(await run(project.folder, 'npm', '--silent', 'test', '--', '--reporter=json'));
  const files = report.testResults.map(({ name }: { name: string }) => basename(name));
  assert.deepEqual(files.sort(), ['dive.spec.js', 'game.test.ts']);
});

// The project's own build checks them under NodeNext.
test('the types resolve under bundler rules', async () => {
  await project.run('tsc', '--module', 'esnext', '--moduleResolution', 'bundler');
});

async function mineCobalt(page: Page): Promise<void> {
  await page.getByText('Cobalt: 0 of').waitFor();
  await page.waitForFunction("game.scene.materials.some(({ name }) => name.includes('hide'))");
  await page.evaluate('game.sim.control({ throttle: 1, drill: true }); game.sim.step(200)');
  await page.getByText(/Cobalt: [1-9]/).waitFor();
}

test('a new project plays in Vite dev', () =>
  project.serving('vite', ON_LOOPBACK, (address) => expectGame(address, 'game', { play: mineCobalt })));

test('a new project builds, and plays when built', async () => {
  await run(project.folder, 'npm', 'run', 'build');
  await project.serving('vite', ['preview', ...ON_LOOPBACK], (address) =>
    expectGame(address, 'game', { play: mineCobalt }),
  );
});

/** `bundle` writes main.js into the folder that it is given. */
async function expectBundledGame(bundle: (folder: string) => Promise<unknown>, script: string, hasWorkers: boolean) {
  const host = mkdtempSync(join(scratch, 'bundle-'));
  await bundle(join(host, 'game'));
  cpSync(join(ROOT, 'test/fixtures/interlaced-2-bit.png'), join(host, 'texture.png'));
  const page = readFileSync(join(project.folder, 'index.html'), 'utf8');
  writeFileSync(join(host, 'game/index.html'), page.replace(/<script.*/, script));
  const { server, address } = await serveFolder(host, 0);
  try {
    await expectGame(`${address.href}game/`, 'game', { hasWorkers });
  } finally {
    server.close();
  }
}

const CLASSIC_SCRIPT = '<script src="main.js"></script>';
const MODULE_SCRIPT = '<script type="module" src="main.js"></script>';

function esbuild(...flags: string[]) {
  return (folder: string) => project.run('esbuild', 'main=bundled.js', '--bundle', `--outdir=${folder}`, ...flags);
}

test('a webpack bundle runs, with workers', () =>
  expectBundledGame((folder) => run(project.folder, process.execPath, 'webpack.js', folder), CLASSIC_SCRIPT, true));

test('an esbuild bundle runs with no options', () => expectBundledGame(esbuild(), CLASSIC_SCRIPT, false));

test('an esbuild module runs without its worker', () =>
  expectBundledGame(esbuild('--format=esm'), MODULE_SCRIPT, false));

test('an esbuild module has workers, given their entry', () =>
  expectBundledGame(esbuild('--format=esm', 'hadal-worker=hadal/worker'), MODULE_SCRIPT, true));

test('hadal play serves the game', () =>
  project.serving('hadal', ['play', '--port', '0', '--seed', '7'], async (address) => {
    assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/\?seed=7$/);
    assert.match(await (await fetch(address)).text(), /<title>Hadal<\/title>/);
  }));

test('hadal serve hosts a world with a plugin, for a script and a browser', () =>
  project.serving('hadal', ['serve', 'shared.hadal', '--port', '0', '--plugin', 'odometer.ts'], async (address) => {
    assert.match(await run(project.folder, process.execPath, 'guest.js', address), /needs the plugin "odometer"/);
    await expectGame(address, 'hadal', { guestName: 'Ann' });
  }));

test('the static site runs from a sub-path', async () => {
  const host = join(scratch, 'host');
  cpSync(join(project.folder, 'node_modules/hadal/dist/site'), join(host, 'games/hadal'), { recursive: true });
  const { server, address } = await serveFolder(host, 0);
  try {
    await expectGame(`${address.href}games/hadal/?terrain=hills`, 'hadal');
  } finally {
    server.close();
  }
});
