import { linkSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkOutputs, writeOutputs } from '../../../app/cli/output-guard.js';
import { hadal, scratchFolder } from './harness.js';

const RUN = ['run', '--terrain', 'hills', '--ticks', '1'];
const WRITERS = {
  save: [...RUN, '--save'],
  recording: [...RUN, '--record'],
  model: ['export', '--terrain', 'hills', '--min=0,-16,0', '--max=4,16,4', '--out'],
};
const CONTENTS = { save: 'HADALSAV old', recording: 'HADALREC old', model: 'glTF old', text: 'notes', empty: '' };
const FREE_TO_REPLACE = { save: ['empty'], recording: ['recording', 'empty'], model: ['model', 'empty'] };

test.each(['save', 'recording', 'model'] as const)(
  'a %s needs --force to replace a save or another kind',
  async (kind) => {
    const { file } = scratchFolder();
    await hadal(...WRITERS[kind], file('fresh'));
    for (const [found, content] of Object.entries(CONTENTS)) {
      const path = file(found, content);
      const { status, stderr } = await hadal(...WRITERS[kind], path);
      if (FREE_TO_REPLACE[kind].includes(found)) expect(status).toBe(0);
      else {
        expect([status, stderr, readFileSync(path, 'utf8')]).toEqual([
          2,
          expect.stringContaining('add --force'),
          content,
        ]);
        expect((await hadal(...WRITERS[kind], path, '--force')).status).toBe(0);
      }
      expect(readFileSync(path)).toEqual(readFileSync(file('fresh')));
    }
  },
);

test('the save that was read may be replaced under any of its names, and no other save', async () => {
  const { file } = scratchFolder();
  for (const name of ['dive', 'other']) await hadal(...WRITERS.save, file(name));
  symlinkSync(file('dive'), file('link'));
  const goOn = (to: string) => hadal('run', file('dive'), '--ticks', '1', '--json', '--save', file(to));
  expect((await goOn('other')).stderr).toContain('it holds another save');
  await goOn('link');
  expect(JSON.parse((await goOn('dive')).stdout).tick).toBe(3);
});

test('not even --force replaces an input or another output', async () => {
  const { file } = scratchFolder();
  const input = file('input', '{ "density": -1 }');
  // As on a disk that ignores case, two names that no link resolves lead to one file.
  linkSync(input, file('second name'));
  const faultOf = async (...args: string[]) => (await hadal(...args, '--force')).stderr;
  expect(await faultOf('run', '--terrain', input, '--save', file('second name'))).toContain('also an input');
  expect(await faultOf('run', input, '--record', file('second name'))).toContain('also an input');
  expect(await faultOf('export', input, '--out', input)).toContain('also an input');
  expect(await faultOf('run', '--save', input, '--record', input)).toContain('also another output');
  expect(await faultOf('run', '--save', file('new'), '--record', file('New'))).toContain('also another output');
  expect(readFileSync(input, 'utf8')).toBe('{ "density": -1 }');
});

test('a save that appears during the work is kept', async () => {
  const output = { path: scratchFolder().file('dive'), kind: 'save' as const, content: Uint8Array.of(1) };
  checkOutputs([output]);
  writeFileSync(output.path, CONTENTS.save);
  await expect(writeOutputs([output])).rejects.toThrow('it holds another save');
  expect(readFileSync(output.path, 'utf8')).toBe(CONTENTS.save);
});

test('a build needs --force for any file that is not its own, and never replaces its description', async () => {
  const { file } = scratchFolder();
  const description = '{ "x_border": 8, "y_border": 8 }';
  const build = (path: string, ...more: string[]) => hadal('build', path, '--out', file('out'), ...more);
  mkdirSync(file('out'));
  expect((await build(file('out/manifest.json', description), '--force')).stderr).toContain('also an input');
  expect((await build(file('terrain.json', description), '--force')).status).toBe(0);
  const { files } = JSON.parse(readFileSync(file('out/manifest.json'), 'utf8'));
  for (const name of [files[0].name, 'preview.png']) {
    const written = readFileSync(file(`out/${name}`));
    const path = file(`out/${name}`, CONTENTS.save);
    expect((await build(file('terrain.json'))).stderr).toContain('add --force');
    expect(readFileSync(path, 'utf8')).toBe(CONTENTS.save);
    await build(file('terrain.json'), '--force');
    expect(readFileSync(path)).toEqual(written);
  }
});
