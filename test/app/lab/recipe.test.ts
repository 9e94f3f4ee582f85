import { afterEach, describe, expect, test, vi } from 'vitest';
import { suggestionsAt } from '../../../app/lab/panels/recipe/completion.js';
import { outlineOf, partAt, partWithId } from '../../../app/lab/panels/recipe/outline.js';
import { Preview } from '../../../app/lab/panels/recipe/preview.js';
import { rangeFor, settingsOf, withSetting } from '../../../app/lab/panels/recipe/settings.js';
import { checkText, layOut } from '../../../app/lab/panels/recipe/text.js';
import { presets } from '../../../src/terrain/presets.js';
import { BUILT_IN_NODES } from '../../../src/terrain/recipe.js';

const everyPart = (part) => [part, ...part.parts.flatMap(everyPart)];
const densityOf = (text) => outlineOf(text).parts[0];
const ocean = layOut(presets.ocean);

describe('the tree and its sliders', () => {
  test('a preset is laid out whole', () => {
    for (const preset of Object.values(presets)) expect(JSON.parse(layOut(preset))).toEqual(preset);
  });

  test('every node of the ocean is in the tree, is found by the cursor, and has a few sliders with names', () => {
    const root = outlineOf(ocean);
    const parts = everyPart(root);
    expect(parts.filter(({ kind }) => kind)).toHaveLength(ocean.match(/"type"/g).length);
    for (const part of parts) {
      expect(partAt(root, part.node.offset + 1)).toBe(part);
      expect(partWithId(root, part.id)).toBe(part);
      const labels = settingsOf(part).map(({ label }) => label);
      expect(labels.length).toBeLessThanOrEqual(12);
      expect(new Set(labels).size).toBe(labels.length);
      for (const label of [part.label, ...labels]) expect(label).toMatch(/^[A-Z](?!.*\d \d)/);
    }
    expect(settingsOf(root.parts[0]).map(({ label }) => label)).toEqual([
      ...['Site 1 x', 'Site 1 y (up)', 'Site 1 z', 'Site spacing', 'Scattered height, from', 'Scattered height, to'],
      ...['Rooms across', 'Tile size', 'Wall height'],
    ]);
  });

  test("each slider holds its value, and its ends are within the field's limits", () => {
    for (const preset of Object.values(presets)) {
      for (const setting of everyPart(outlineOf(layOut(preset))).flatMap(settingsOf)) {
        if (typeof setting.value !== 'number') continue;
        const { min, max, step } = rangeFor(setting);
        const { minimum = -Infinity, exclusiveMinimum = -Infinity, maximum } = setting.allows;
        const isSound = min <= setting.value && setting.value <= max && step <= 1 && max - min >= 10 * step;
        expect(isSound && min >= minimum && min > exclusiveMinimum && max <= maximum, JSON.stringify(setting)).toBe(
          true,
        );
      }
    }
  });

  test.each([
    [{ type: 'fractal', frequency: 0.1, octaves: 3 }, 'octaves'],
    [{ type: 'fractal', frequency: 0.1, salt: 900 }, 'salt'],
    [{ type: 'ruins', on: 0, rooms: 4 }, 'rooms'],
    [{ type: 'heightfield', x_border: 9, y_border: 9, seed: 4 }, 'seed'],
  ])('whole numbers step by one: %j', (density, field) => {
    const settings = settingsOf(densityOf(JSON.stringify({ density })));
    const { min, step } = rangeFor(settings.find(({ path }) => path[0] === field));
    expect([Number.isInteger(min), step]).toEqual([true, 1]);
  });

  test('a slider changes its number or adds its field, and leaves comments and layout', () => {
    const text = '{ "density": {\n  "type": "sphere", // ball\n  "radius": 5, // big\n} }';
    expect(withSetting(text, densityOf(text), ['radius'], 7.5)).toBe(text.replace('5', '7.5'));
    expect(withSetting(text, densityOf(text), ['center', 1], -3)).toBe(text.replace('5', '5,\n  "center": [0, -3, 0]'));
    const bare = '{ "life": {}, "density": 0 }';
    expect(withSetting(bare, densityOf(bare), ['fish'], 2)).toBe('{ "life": { "fish": 2 }, "density": 0 }');
  });

  test('no unfinished or strange text breaks the tree or completion', () => {
    const text = layOut(presets.terraces);
    const strange = ['['.repeat(1e5), '{"density":{"type":"constructor","__proto__":{"a":1e999}}}', '{"look":[{}]}'];
    for (const each of [...Array.from(text, (_, n) => text.slice(0, n)), ...strange]) {
      const root = outlineOf(each);
      expect(() => root && everyPart(root).flatMap(settingsOf)).not.toThrow();
      expect(() => suggestionsAt(each, Math.min(2000, each.length))).not.toThrow();
      expect(checkText(each).fault.message).toContain('expected');
    }
  });
});

describe('the editor', () => {
  /** `|` is the cursor. Gives the text that each suggestion would make. */
  function completed(marked) {
    const text = marked.replace('|', '');
    const { from, to, options } = suggestionsAt(text, marked.indexOf('|'));
    return Object.fromEntries(
      options.map(({ label, insert }) => [label, text.slice(0, from) + insert + text.slice(to)]),
    );
  }

  test("it completes the fields that a node's kind has and its text lacks", () => {
    expect(completed('{"density":{"type":"sphere","radius":2,"c|"}}')).toEqual({
      center: '{"density":{"type":"sphere","radius":2,"center": [0, 0, 0]}}',
    });
    const { octaves } = completed('{"density":{"type":"sum","of":[1,{oct| "type":"fractal","frequency":1}]}}');
    expect(checkText(octaves).recipe.density.of[1]).toEqual({ type: 'fractal', frequency: 1, octaves: 4 });
    expect(completed('{"density":{"type":"sphere","rad|":2}}').radius).toBe('{"density":{"type":"sphere","radius":2}}');
    expect(Object.keys(completed('{"density":{|}}'))).toEqual(['type']);
    expect(completed('{ // the ro|\n}')).toEqual({});
  });

  test('it completes names, and whole nodes that are valid as they come', () => {
    const kinds = BUILT_IN_NODES.map(({ name }) => name);
    expect(Object.keys(completed('{"density":{"type":"|"}}'))).toEqual(kinds);
    expect(Object.keys(completed('{"life":{"plants":"k|"}}'))).toContain('kelp');
    const nodes = completed('{"density":{"type":"sum","of":[1,|]}}');
    expect(Object.values(nodes).map((text) => checkText(text).recipe?.density.of[1].type)).toEqual(kinds);
  });

  test('it completes materials, and explains the nodes that place them', () => {
    const entry = (fields) => `{"density":0,"materials":[{${fields}}]}`;
    const { iron } = completed(entry('"where":1,"material":"i|"'));
    expect(checkText(iron).recipe.materials).toEqual([{ material: 'iron', where: 1 }]);
    expect(outlineOf(iron).parts[0].parts[0].detail).toBe('of iron');
    expect(checkText(completed(entry('"where":1,|')).material).fault).toBeUndefined();
    const marked = entry('"material":"sand","where":|');
    const nodes = Object.values(completed(marked)).map((text) => checkText(text).recipe?.materials[0].where.type);
    expect(nodes).toEqual([...BUILT_IN_NODES.map(({ name }) => name), 'crust', 'level', 'strata']);
    const { options } = suggestionsAt(marked.replace('|', ''), marked.indexOf('|'));
    expect(options.filter(({ detail }) => !detail)).toEqual([]);
  });

  test('a fault deep in the ocean is marked on its field, and named without its path', () => {
    const text = ocean.replace('"octaves": 3', '"octave": 3');
    const { message, place } = checkText(text).fault;
    expect(text.slice(place.from, place.to)).toBe('"octave": 3');
    expect(text.split('\n')[place.line - 1]).toContain('"octave": 3');
    expect(message).toMatch(/^octave is unknown.*did you mean "octaves"/);
  });
});

describe('the preview', () => {
  afterEach(() => vi.useRealTimers());

  function start() {
    vi.useFakeTimers();
    const [calls, stop] = [[], vi.fn()];
    const advance = (request) => new Promise((resolve, reject) => calls.push({ request, resolve, reject }));
    const answer = (step) => (calls.at(-1).resolve(step), vi.advanceTimersByTimeAsync(0));
    return { preview: new Preview(() => ({ advance, stop })), calls, stop, answer };
  }

  test('it shows progress, and the newest request cancels the rest', async () => {
    const { preview, calls, stop, answer } = start();
    preview.request('slow');
    await answer({ done: false, value: 0.25 });
    expect(preview.progress.value).toBe(0.25);
    preview.request('passed over');
    preview.request('newest');
    await answer({ done: false, value: 0.5 });
    await answer({ done: true, value: 'mesh' });
    await vi.runAllTimersAsync();
    expect(calls.map(({ request }) => request)).toEqual(['slow', undefined, 'newest']);
    expect([preview.built.value.surface, preview.progress.value]).toEqual(['mesh', undefined]);
    expect(stop).not.toHaveBeenCalled();
  });

  test('a worker that does not come up for air is replaced, and a failure lasts until the next request', async () => {
    const { preview, calls, stop } = start();
    preview.request('endless');
    preview.request('faulty');
    await vi.runAllTimersAsync();
    expect([stop.mock.calls.length, calls[1].request]).toEqual([1, 'faulty']);
    calls[1].reject(new Error('too fine'));
    await vi.runAllTimersAsync();
    expect(preview.failure.value).toBe('too fine');
    preview.request('mended');
    expect(preview.failure.value).toBeUndefined();
  });
});
