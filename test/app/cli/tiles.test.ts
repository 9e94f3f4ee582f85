import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hadal } from './harness.js';

test('hadal tiles prints a map as JSON', async () => {
  const { stdout, status } = await hadal('tiles', join(import.meta.dirname, 'room.csv'));
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ width: 3, height: 2, layers: [{ tiles: [1, 1, 1, 1, 0, 2] }] });
});
