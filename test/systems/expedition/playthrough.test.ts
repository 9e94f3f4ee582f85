import { expect, test } from 'vitest';
import { loadSimulation } from '../../../app/index.js';
import { Bot } from '../../support/bot/index.js';
import { beginWith } from '../../support/expedition.js';
import { owned } from '../../support/worlds.js';

// `npm run bench -- expedition` plays ten seeds.
test('a bot that follows the guide reaches the ending, by way of a save', { timeout: 600_000 }, async () => {
  const first = new Bot(beginWith([], 11).sim);
  expect(first.playUntil(() => first.timeline.has('find: chime'), 20)).toBe(true);
  const loaded = owned(await loadSimulation(await first.sim.save()));
  for (const each of [first.sim, loaded]) each.step(64);
  expect(loaded.hash()).toBe(first.sim.hash());
  const second = new Bot(loaded);
  expect(
    second.playUntil(() => second.timeline.has('find: answer'), 45),
    [...second.timeline].join('\n'),
  ).toBe(true);
});
