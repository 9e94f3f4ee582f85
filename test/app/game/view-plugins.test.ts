import { corePlugins, createSimulation, gamePlugins, loadSimulation } from 'hadal';
import { expect, test } from 'vitest';
import { gameWithoutScreen, viewFor } from '../../support/game-without-screen.js';

const namesOf = (plugins) => plugins.map(({ name }) => name);

test.each(namesOf([...corePlugins, ...gamePlugins]))(
  'a game runs without %s, and its save opens that way',
  async (name) => {
    const { sim, devices, play } = gameWithoutScreen({ terrain: 'hills', without: [name] });
    devices.held.add('KeyW');
    devices.presses.push('KeyR', 'KeyZ');
    play(0.2);
    const save = await sim.save();
    const options = viewFor({ save });
    expect(options.without).toContain(name);
    expect(namesOf(options.plugins)).toEqual(namesOf(viewFor({ without: [name] }).plugins));
    const loaded = await loadSimulation(save, options);
    expect(loaded.hash()).toBe(sim.hash());
    await loaded.dispose();
  },
);

test('what needs a plugin is left out with it, and nothing else is', () => {
  const all = namesOf(viewFor({}).plugins);
  const droppedBy = (name) => all.filter((each) => !namesOf(viewFor({ without: [name] }).plugins).includes(each));
  expect(droppedBy('sonar')).toEqual(['hadal:sonarView', 'expedition']);
  expect(droppedBy('life')).toEqual(['life', 'plants']);
  expect(viewFor({ without: ['edits'] }).without).toEqual(['edits', 'liquid', 'submarine', 'expedition', 'rockfall']);
});

test('a save made with a bundled plugin opens without it when asked', async () => {
  const save = await createSimulation({ terrain: 'hills', plugins: gamePlugins }).save();
  const loaded = await loadSimulation(save, viewFor({ save, without: ['life'] }));
  expect(loaded.stats()).not.toHaveProperty('fish');
});

test('a replaced core plugin keeps its view only if it keeps its components', () => {
  const sonar = corePlugins.find(({ name }) => name === 'sonar')!;
  expect(namesOf(viewFor({ plugins: [{ ...sonar, systems: [] }] }).plugins)).toContain('hadal:sonarView');
  expect(namesOf(viewFor({ plugins: [{ name: 'sonar' }] }).plugins)).not.toContain('hadal:sonarView');
});

test('the view claims no plain name that is new since 0.1.0, but for a bundled plugin', () => {
  const plain = namesOf(viewFor({}).plugins).filter((name) => !name.startsWith('hadal:'));
  expect(plain).toEqual(['life', 'plants', 'expedition', 'rockfall']);
});
