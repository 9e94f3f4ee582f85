import { createSimulation } from 'hadal';
import { expect, test } from 'vitest';
import { withView } from '../../app/game/view-plugin.js';
import { loadExample, withExample } from '../../app/page/examples.js';
import { examples } from '../../examples/index.js';

test.for(examples)('a save and a recording find $name again', async ({ name }) => {
  const options = withExample({ example: name }, await loadExample({ example: name }));
  expect(() => withView(options.plugins), 'its keys are free').not.toThrow();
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
