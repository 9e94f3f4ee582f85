import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { bundleForPage } from '../../../app/cli/serve/bundle-plugins.js';
import { obey } from '../../../app/cli/serve/console.js';
import * as library from '../../../app/index.js';
import { modeOf } from '../../../app/modes.js';
import { join } from '../../../app/net/index.js';
import { PAGE_MODULES_HOOK } from '../../../app/net/page-modules.js';
import { Fire, torpedoes } from '../../../examples/torpedoes/plugin.js';
import { served } from '../../support/served.js';
import { hosted, joined, rawGuest, until } from '../net/harness.js';
import { hadal, scratchFolder } from './harness.js';

const { ChooseMode, createSimulation, gamePlugins, loadSimulation, replay } = library;

test(
  'hadal serve makes a world, survives being killed, takes orders, and saves on Ctrl-C',
  { timeout: 120_000 },
  async () => {
    const { folder, file } = scratchFolder();
    const [save, recording] = [file('reef.hadal'), file('dive.hadalrec')];
    const args = [
      save,
      '--terrain',
      'hills',
      '--seed',
      '3',
      '--plugin',
      'examples/torpedoes/plugin.ts',
      '--record',
      recording,
    ];
    const plugins = [torpedoes];
    const first = await served(...args, '--port', '0');
    onTestFinished(async () => void (await first.stop('SIGKILL')));
    expect(statSync(`${save}.secret`).mode & 0o077).toBe(0);
    expect((await hadal('serve', save, '--port', '0')).stderr).toMatch(/another hadal serve has it open/);

    const [ann, bo] = [
      await joined(first.url, { name: 'Ann', plugins }),
      await joined(first.url, { name: 'Bo', plugins }),
    ];
    bo.player.teleport([300, 90, 0]);
    bo.player.edit({ tool: 'fill', center: [300, 70, 0], radius: 3 });
    await until(async () => (await loadSimulation(readFileSync(save))).stats().edits === 1);
    await first.stop('SIGKILL');

    const second = await served(...args, '--port', first.port);
    onTestFinished(async () => void (await second.stop('SIGKILL')));
    expect(second.url).toBe(first.url);
    await until(() => [ann, bo].every(({ resyncs, state }) => resyncs === 1 && state === 'playing'));
    expect([ann.player.id, bo.player.id, bo.player.undoDepth, bo.player.submarine.position[0]]).toEqual([1, 2, 1, 300]);
    bo.player.send(Fire, {});
    await until(() => ann.sim.stats().bodies > 0);

    second.type('remove ann');
    second.type('invite');
    const link = await second.nextLink();
    expect((await ann.ended).reason).toBe('removed');
    await expect(join(first.url, { plugins })).rejects.toMatchObject({ reason: 'uninvited' });
    expect(link.endsWith(readFileSync(`${save}.secret`, 'utf8').trim())).toBe(true);

    expect(await second.stop('SIGINT')).toBe(0);
    const end = await loadSimulation(readFileSync(save), { plugins });
    await until(() => bo.sim.tick === end.tick);
    expect(bo.sim.hash()).toBe(end.hash());
    expect(await replay(readFileSync(recording), { plugins })).toMatchObject({ matches: true, hash: end.hash() });
    expect(readdirSync(folder).sort()).toEqual(['dive.hadalrec', 'reef.hadal', 'reef.hadal.secret']);
    expect(first.output.stderr + second.output.stderr).not.toMatch(/[0-9a-f]{32}/);
  },
);

test('it refuses bad input in one line, and leaves what was there', async () => {
  const { folder, file } = scratchFolder();
  const { server } = await hosted();
  const refusals = [
    [[file('notes.hadal', 'my notes')], 'this is not a Hadal save'],
    [[file('a.hadal'), '--mode', 'expedtion'], 'did you mean "expedition"'],
    [[file('a.hadal'), '--mode', 'expedition', '--terrain', 'hills'], 'expected "ocean"'],
    [[file('a.hadal'), '--port', String(server.port)], 'it is in use'],
    [[file('a.hadal'), '--public-url', 'dive.test'], 'expected an address such as'],
    [[file('a.hadal'), '--record', file('notes.hadal')], 'something other than a recording'],
    [[file('absent/a.hadal')], 'cannot write it'],
  ] as const;
  for (const [args, text] of refusals)
    expect(await hadal('serve', '--port', '0', ...args)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(text),
    });
  expect([readdirSync(folder), readFileSync(file('notes.hadal'), 'utf8')]).toEqual([['notes.hadal'], 'my notes']);
});

test("its console lists and removes players, never by another's number as a name, and ends an Expedition", async () => {
  const world = createSimulation({ plugins: gamePlugins });
  world.send(ChooseMode, { mode: 'expedition' });
  const { sim, server } = await hosted(world);
  const order = (line: string) => obey({ sim, server, invite() {} }, line);
  const guests = [];
  for (const name of ['3', 'Bo', 'bo', 'Cy']) guests.push(await rawGuest(server.url, name));
  guests[3].socket.close();
  await until(() => order('players') === '  2  3\n  3  Bo\n  4  bo\n  5  Cy (away)');
  expect(order('remove Bo')).toContain('Give a number: 3, 4');
  expect(order('remove')).toContain('no such player');
  expect(order('plyers')).toContain('did you mean "players"');
  order('remove 3');
  order('remove away');
  expect(server.guests.map(({ id }) => id)).toEqual([2, 4]);
  order('sandbox');
  await until(() => modeOf(sim.world) === 'sandbox');
});

test("a plugin's bundle uses the page's own Hadal, holds the files beside it, and names no path", async () => {
  const { folder, file } = scratchFolder();
  file('fish.glb', 'glTF');
  const source = `import { Transform } from 'hadal';
    export const mine = { name: 'mine', components: [Transform], model: new URL('./fish.glb', import.meta.url) as URL };`;
  const text = await bundleForPage([{ path: file('mine.ts', source), name: 'mine' }]);
  expect(text).not.toContain(folder.split('/').at(-1));
  Object.assign(globalThis, { [PAGE_MODULES_HOOK]: () => library });
  const { plugins } = await import(/* @vite-ignore */ file('bundle.mjs', text));
  expect(plugins[0].components[0]).toBe(library.Transform);
  expect(await (await fetch(plugins[0].model)).text()).toBe('glTF');

  const path = file('disk.ts', "import 'node:fs';\nexport default { name: 'disk' };");
  await expect(bundleForPage([{ path, name: 'default' }])).rejects.toThrow(/disk\.ts:1: Could not resolve "node:fs"/);
});
