import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { loadSimulation } from '../../app/index.js';
import { owned } from '../support/worlds.js';

// Never regenerate a fixture: it stands for the files that players hold.
test('a save of format version 1 opens whole', async () => {
  const sim = owned(await loadSimulation(await readFile(new URL('../fixtures/version-1.hadal', import.meta.url))));
  expect([sim.tick, sim.hash()]).toEqual([200, '2fbbf9018eaeaaa4bdb14d9bafa6ad92']);
  expect(sim.stats()).toMatchObject({ edits: 3, undoDepth: 2, redoDepth: 1, fish: 1198 });
  expect(sim.ledger('brine').present).toBe(20 * 255);

  const isRock = () =>
    [
      [0, -40, 0],
      [30, 60, 0],
      [-30, 60, 0],
    ].map((at) => sim.density(...at) >= 0);
  expect(isRock()).toEqual([false, true, false]);
  sim.redo();
  sim.step();
  expect(isRock()).toEqual([false, true, true]);
});
