import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn, read, root } from './pages.js';

const prose = (page: string) => read(page).replace(/^```.*?^```$/gms, '');

/** As GitHub makes them from headings. */
const anchorsOf = (page: string) =>
  [...prose(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page: string) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    target: path ? posix.join(page, '..', path) : page,
    anchor,
  }));

const docs = filesIn('docs', '.md');

test.each(['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...docs])('every link of %s leads somewhere', (page) => {
  const broken = linksOf(page).filter(
    ({ target, anchor }) => !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  expect(linksOf('README.md').map(({ target }) => target)).toEqual(expect.arrayContaining(docs));
});
