import { createSimulation } from 'hadal';
import { expect, test, vi } from 'vitest';
import { openWorld } from '../../app/game/open-world.js';
import { loadExample, withExample } from '../../app/page/examples.js';
import { examples } from '../../examples/index.js';
import { unpackFile } from '../../src/state/file.js';
import { viewFor } from '../support/game-without-screen.js';
import { owned, simulate } from '../support/worlds.js';

vi.mock('../../src/state/file.js', { spy: true });

test.for(examples)('a save and a recording find $name again', async ({ name }) => {
  const options = withExample({ example: name }, await loadExample({ example: name }));
  expect(() => viewFor(options), 'its keys are free').not.toThrow();
  const sim = createSimulation(options);
  for (const file of [{ save: await sim.save() }, { recording: await sim.recording() }]) {
    expect(withExample(file, await loadExample(file))).toEqual({ ...file, plugins: options.plugins });
  }
});

test('a plain or damaged save needs no example, and a misspelt name is refused', async () => {
  expect(await loadExample({ save: await createSimulation().save() })).toBeUndefined();
  expect(await loadExample({ save: new Uint8Array(9) })).toBeUndefined();
  await expect(loadExample({ example: 'torpedos' })).rejects.toThrow('torpedoes');
});

test.for(['save', 'recording'] as const)('a %s is unpacked once for each world opened from it', async (kind) => {
  const file = { [kind]: await simulate()[kind]() };
  vi.mocked(unpackFile).mockClear();
  await loadExample(file);
  viewFor(file);
  for (const times of [1, 2]) {
    owned((await openWorld(file)).sim);
    expect(unpackFile).toHaveBeenCalledTimes(times);
  }
});

test("a misspelt field in a user's only plugin is reported at the user's own index", () => {
  const plugins = [{ name: 'mine', sytems: [] }];
  expect(() => viewFor({ plugins })).toThrow(/plugins\[0\]\.sytems is unknown.*did you mean "systems"/);
  expect(() => viewFor({ plugins: [{ name: 'mine', view: { panles: [] } }] })).toThrow('plugin "mine": view.panles');
});
