import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../../../app/cli/files.js';
import { pluginsIn } from '../../../app/cli/plugins.js';
import { serveFolder } from '../../../app/cli/serve-folder.js';
import { createSimulation, loadSimulation } from '../../../app/index.js';
import { packFile, unpackFile } from '../../../src/state/file.js';
import { readValidGlb } from '../../support/glb.js';
import { hadal, scratchFolder } from './harness.js';

test.each(['new', 'play', 'run', 'replay'])('%s has help with an example', async (command) => {
  const { status, stdout } = await hadal(command, '--help');
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`Examples?:\n  hadal ${command} `));
});

test('a run in two parts, saved over its own input, equals the library in one', async () => {
  const save = scratchFolder().file('dive.hadal');
  await hadal('run', '--seed', '-7', '--terrain', 'hills', '--ticks', '30', '--save', save);
  const { stdout, stderr } = await hadal('run', save, '--ticks', '40', '--save', save, '--json');
  const sim = createSimulation({ seed: -7, terrain: 'hills' });
  sim.step(70);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject({ tick: 70, hash: sim.hash() });
  expect((await hadal('run', save, '--ticks', '0')).stdout).toContain(sim.hash());
});

test('replay exits with 0 on a match, 1 on a divergence and 2 on a damaged file', async () => {
  const path = scratchFolder().file('dive.hadalrec');
  await hadal('run', '--terrain', 'hills', '--ticks', '70', '--record', path);
  expect((await hadal('replay', path)).status).toBe(0);
  const content = { ...(unpackFile('recording', readFileSync(path)).content as object), checkpoints: [1] };
  writeFileSync(path, packFile({ kind: 'recording', content }));
  const diverged = await hadal('replay', path, '--json');
  expect([diverged.status, JSON.parse(diverged.stdout).divergedAt]).toEqual([1, 64]);
  writeFileSync(path, readFileSync(path).subarray(0, 50));
  expect(await hadal('replay', path)).toMatchObject({ status: 2, stderr: expect.stringContaining('truncated') });
});

test('replay exits with 3 on a recording of other rules, until --update records it afresh', async () => {
  const path = scratchFolder().file('dive.hadalrec');
  writeFileSync(path, readFileSync('test/fixtures/release-1/classic.hadalrec'));
  const stale = await hadal('replay', path, '--json');
  expect(stale).toMatchObject({ status: 3, stderr: expect.stringContaining('--update') });
  expect((await hadal('replay', path, '--update')).status).toBe(0);
  const fresh = await hadal('replay', path, '--json');
  const { ticks, hash } = JSON.parse(stale.stdout);
  expect([fresh.status, JSON.parse(fresh.stdout)]).toEqual([0, { matches: true, ticks, hash }]);
});

test.each([
  ['rnu', 'Did you mean run?'],
  ['run --tick 5', 'Did you mean --ticks?'],
  ['run --ticks 1.5', 'a whole number from 0'],
  ['run --terrain clasic', 'did you mean "classic"?'],
  ['run --terrain absent.json', 'absent.json: cannot read it: no such file'],
  ['run --without sonnar', 'did you mean "sonar"?'],
  ['export --out a.glb --without terrain', 'no plugin "terrain", which is needed by'],
  ['run --plugin absent.js', 'absent.js: cannot read it'],
  ['run package.json', 'package.json: save: this is not a Hadal save'],
  ['run dive.hadal --seed 1', '--seed is for a new world'],
  ['run --save absent/dive.hadal', 'absent/dive.hadal: cannot write it'],
  ['run --save app', 'it is a folder'],
  ['run --save --json', 'It looks like an option. Give --save a value'],
  ['run --record -', 'It looks like an option'],
  ['run --plugin --force', 'It looks like an option'],
  ['export --out -h', 'It looks like an option'],
  ['build terrain.json --out --heightmap', 'It looks like an option'],
  ['replay dive.hadalrec --terrain --json', 'It looks like an option'],
  ['play --terrain clasic', 'did you mean "classic"?'],
])('hadal %s fails with one line', async (line, message) => {
  const { status, stdout, stderr } = await hadal(...line.split(' '));
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^hadal: .*\n$/);
  expect(stderr).toContain(message);
});

test('if one file cannot be written, none is replaced and nothing is left behind', async () => {
  const { folder, file } = scratchFolder();
  const writing = writeFiles([file('kept', 'old'), file('absent/other')].map((path) => [path, 'new']));
  await expect(writing).rejects.toThrow('cannot write it');
  expect([readdirSync(folder), readFileSync(file('kept'), 'utf8')]).toEqual([['kept'], 'old']);
});

test('writing follows a link and keeps permissions', async () => {
  const { file } = scratchFolder();
  chmodSync(file('real', 'old'), 0o600);
  symlinkSync(file('real'), file('link'));
  await writeFiles([[file('link'), 'new']]);
  expect(lstatSync(file('link')).isSymbolicLink()).toBe(true);
  expect([readFileSync(file('real'), 'utf8'), statSync(file('real')).mode & 0o777]).toEqual(['new', 0o600]);
});

test("a module's plugin is its default export, its only plugin, or the one named", () => {
  const [a, b] = ['a', 'b'].map((name) => ({ name, systems: [] }));
  const Age = { name: 'age', fields: {} };
  expect(pluginsIn('p.js', { default: [a, b], a })).toEqual([a, b]);
  expect(pluginsIn('p.js', { Age, a })).toEqual([a]);
  expect(pluginsIn('p.js', { a, b }, 'b')).toEqual([b]);
  expect(() => pluginsIn('p.js', { a, b })).toThrow('pick one, as in p.js#a');
  expect(() => pluginsIn('p.js', { Age })).toThrow('it exports Age but no plugin');
  expect(() => pluginsIn('p.js', { default: () => a })).toThrow('is a function; expected a plugin');
  expect(() => pluginsIn('p.js', { default: { name: 'a', system: [] } })).toThrow('did you mean "systems"?');
});

test('the server listens on loopback, and says so when its port is taken', async () => {
  const { folder, file } = scratchFolder();
  file('index.html', 'the game');
  const { server, address } = await serveFolder(folder, 0);
  onTestFinished(() => void server.close());
  expect(server.address()).toMatchObject({ address: '127.0.0.1' });
  expect(await (await fetch(address)).text()).toBe('the game');
  await expect(serveFolder(folder, Number(address.port))).rejects.toThrow('it is in use');
});

test('--without leaves out core plugins, and adds to those that a save was made without', async () => {
  const save = scratchFolder().file('dive.hadal');
  await hadal('run', '--terrain', 'hills', '--ticks', '30', '--without', 'sonar', '--save', save);
  const { stdout } = await hadal('run', save, '--ticks', '40', '--without', 'liquid', '--json');
  const first = createSimulation({ terrain: 'hills', without: ['sonar'] });
  first.step(30);
  const second = await loadSimulation(await first.save(), { without: ['sonar', 'liquid'] });
  second.step(40);
  expect(JSON.parse(stdout)).toMatchObject({ hash: second.hash() });
  expect(JSON.parse(stdout).stats).toEqual(second.stats());
  expect(second.stats()).not.toHaveProperty('awakeCells');
});

test('a save with no submarine plugin runs and exports', async () => {
  const { file } = scratchFolder();
  const sim = createSimulation({ terrain: 'hills', without: ['submarine', 'sonar', 'liquid', 'streaming'] });
  writeFileSync(file('bare.hadal'), await sim.save());
  sim.step(5);
  const { stdout } = await hadal('run', file('bare.hadal'), '--ticks', '5', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ hash: sim.hash(), speed: 0 });
  await hadal('export', file('bare.hadal'), '--out', file('bare.glb'));
  expect(await readValidGlb(readFileSync(file('bare.glb')))).toHaveLength(1);
});

test('run and export go by the first player who is left, and need none', async () => {
  const { file } = scratchFolder();
  const [save, model] = [file('dive.hadal'), file('dive.glb')];
  const sim = createSimulation({ terrain: { density: { type: 'plane', height: 0.25 } } });
  const guest = sim.addPlayer({ spawn: [500, 20, 0] });
  const leave = async (player) => {
    player.leave();
    sim.step();
    writeFileSync(save, await sim.save());
    return JSON.parse((await hadal('run', save, '--ticks', '0', '--json')).stdout);
  };

  expect((await leave(sim.player(1))).position).toEqual([500, 20, 0]);
  await hadal('export', save, '--out', model);
  expect((await readValidGlb(readFileSync(model)))[0].origin).toEqual([436, -44, -64]);

  expect(await leave(guest)).toEqual({ tick: 2, hash: sim.hash(), stats: expect.anything() });
  expect(await hadal('export', save, '--out', model)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no player to export around; give a box with --min and --max'),
  });
  expect((await hadal('export', save, '--out', model, '--min=0,-8,0', '--max=8,8,8')).status).toBe(0);
});
