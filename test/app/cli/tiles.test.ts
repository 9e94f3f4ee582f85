import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTileMap } from '../../../app/kernels.js';
import { hadal, scratchFolder } from './harness.js';

test('hadal tiles prints a map as JSON', async () => {
  const { stdout, status } = await hadal('tiles', join(import.meta.dirname, 'room.csv'));
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ width: 3, height: 2, layers: [{ tiles: [1, 1, 1, 1, 0, 2] }] });
});

test.each([
  '1,-1,1\n1,0,2',
  `<map width="2" height="1" infinite="1"><layer name="walls" visible="0"><data encoding="csv">
    <chunk x="-2" y="3" width="2" height="1">2147483655,0</chunk></data></layer></map>`,
])('what it prints is read back as the same map, even after PowerShell has made it UTF-16', async (text) => {
  const { file } = scratchFolder();
  const { stdout } = await hadal('tiles', file('level', text));
  writeFileSync(file('level.json'), `\uFEFF${stdout}`, 'utf16le');
  expect(await readTileMap(readFileSync(file('level.json')))).toEqual(await readTileMap(Buffer.from(text)));
});
