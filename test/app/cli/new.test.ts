// What `hadal new` refuses. It needs a build to succeed, so test/package tries that.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hadal, scratchFolder } from './harness.js';

test.each(['package.json', '.env'])('a folder that holds %s is refused, and left as it was', async (name) => {
  const { folder, file } = scratchFolder();
  file(name, 'mine');
  expect(await hadal('new', folder)).toEqual({
    status: 2,
    stdout: '',
    stderr: `hadal: ${folder}: it holds ${name}; expected a folder that is empty or does not exist yet\n`,
  });
  expect([readdirSync(folder), readFileSync(file(name), 'utf8')]).toEqual([[name], 'mine']);
});

test('a repository is refused once it has files', async () => {
  const { folder, file } = scratchFolder();
  mkdirSync(file('.git'));
  file('notes.txt', '');
  expect((await hadal('new', folder)).stderr).toContain('it holds notes.txt');
});

test('a file is refused, and so is no name', async () => {
  const path = scratchFolder().file('game', 'mine');
  expect(await hadal('new', path)).toMatchObject({ status: 2, stderr: expect.stringContaining('not a directory') });
  expect(readFileSync(path, 'utf8')).toBe('mine');
  expect(await hadal('new', '')).toMatchObject({ status: 2, stderr: expect.stringContaining('name is empty') });
  expect(await hadal('new')).toMatchObject({ status: 2, stderr: expect.stringContaining('folder') });
});
