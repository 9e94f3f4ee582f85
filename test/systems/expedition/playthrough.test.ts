import { expect, test } from 'vitest';
import { Expedition, loadSimulation, resource, trovesLeft } from '../../../app/index.js';
import { Bot } from '../../support/bot/index.js';
import { beginWith } from '../../support/expedition.js';
import { owned } from '../../support/worlds.js';

// `npm run bench -- expedition` plays ten seeds.
test(
  'a bot that follows the guide takes every trove, reaches the ending and fulfils a contract, by way of a save',
  { timeout: 600_000 },
  async () => {
    const first = new Bot(beginWith([], 11).sim);
    expect(first.playUntil(() => first.timeline.has('find: chime'), 20)).toBe(true);
    const loaded = owned(await loadSimulation(await first.sim.save()));
    for (const each of [first.sim, loaded]) each.step(64);
    expect(loaded.hash()).toBe(first.sim.hash());
    const second = new Bot(loaded);
    const progress = resource(loaded.world, Expedition);
    expect(
      second.playUntil(() => progress.contracts > 0, 45),
      [...second.timeline].join('\n'),
    ).toBe(true);
    expect(trovesLeft(loaded.world)).toEqual([]);
  },
);
