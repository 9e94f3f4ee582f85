import { expect } from '@playwright/test';
import { PANELS } from '../../app/lab/panel-list.js';
import { presets } from '../../src/terrain/presets.js';
import { downloadFrom, dropFile, test } from './fixtures.js';
import { expectAccessible, layoutFaults, SCREENS } from './screen-checks.js';

test.use({ viewport: { width: 720, height: 400 } });

const LEVEL = '{ "density": { "type": "plane", "height": 0.5 } } // level';

const drop = (page, name, text) => dropFile(page, name, new TextEncoder().encode(text));
const exported = async (page) => String((await downloadFrom(page, 'Export')).bytes);
const previewStatus = (page) => page.locator('.hadal-recipe-state').getByRole('status');

test('every tab is reached by the keyboard, passes axe and fits every screen', async ({ page }) => {
  const scripts = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
  const parts = 'header > *, .hadal-lab-over :is(.hadal-readout:not(:empty), button), .hadal-lab-side > :not(:empty)';
  await page.goto('/lab.html');
  await page.getByRole('tab', { name: PANELS[0].title }).focus();
  let hasSeenRecipe = false;
  for (const { name, title } of PANELS) {
    await page.getByRole('tabpanel', { name: title }).getByRole('heading', { level: 2 }).waitFor();
    hasSeenRecipe ||= name === 'recipe';
    expect((await Promise.all(scripts)).some((text) => text.includes('cm-editor'))).toBe(hasSeenRecipe);
    await expectAccessible(page, title);
    // Drawing at 4K would take a software renderer seconds.
    await page.locator('.hadal-lab-picture canvas').evaluateAll((all) => all.forEach((each) => (each.hidden = true)));
    for (const screen of [...SCREENS.filter(({ width }) => [320, 640, 1280, 3840].includes(width)), SCREENS[2]]) {
      await page.setViewportSize(screen);
      expect.soft(await layoutFaults(page, parts), `${title} at ${screen.width}`).toEqual([]);
    }
    await page.keyboard.press('ArrowRight');
  }
});

test('the ocean is tuned by its tree, and no preset, tab, reload or dive loses the work', async ({ page }) => {
  const choice = page.getByRole('combobox', { name: 'Recipe' });
  const chosen = page.getByRole('treeitem', { selected: true });
  const rooms = page.getByRole('slider', { name: 'Rooms across' });
  await page.goto('/lab.html#recipe');
  await choice.selectOption('ocean');
  await page.getByRole('treeitem', { name: 'Rock: Ruins' }).click();
  await expect(page.getByRole('slider')).toHaveCount(9);
  await rooms.press('ArrowRight');
  const tuned = { ...presets.ocean, density: { ...presets.ocean.density, rooms: 5 } };
  expect(JSON.parse(await exported(page))).toEqual(tuned);

  await page.getByRole('tree').press('End');
  await expect(chosen).toHaveText('Look');
  await expect(page.locator('.cm-activeLine')).toContainText('"look"');
  await page.getByRole('textbox', { name: 'Recipe text' }).press('Control+Home');
  await expect(chosen).toHaveText('Recipe');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await expect(chosen).toHaveText('Rock: Ruins');

  await choice.selectOption('hills');
  await choice.selectOption('ocean (edited)');
  await page.getByRole('button', { name: 'Reset' }).click();
  await expect(rooms).toHaveValue('4');
  await page.reload();
  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('tab', { name: 'GPU' }).click();
  await page.getByRole('button', { name: 'hills' }).click();
  await page.getByRole('tab', { name: 'Recipe' }).click();
  await expect(rooms).toHaveValue('5');
  await page.getByRole('tab', { name: 'GPU' }).click();
  await expect(page.getByRole('button', { name: 'hills' })).toHaveAttribute('aria-pressed', 'true');

  await drop(page, 'level.json', LEVEL);
  await page.getByRole('slider', { name: 'Height', exact: true }).fill('-12');
  await page.getByRole('button', { name: 'Dive into this' }).click();
  await page.waitForFunction(() => 'hadal' in window);
  const isRock = await page.evaluate(() => (hadal.pause(), [-13, -11].map((y) => hadal.sim.density(0, y, 0) > 0)));
  expect(isRock).toEqual([true, false]);
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Open the lab' }).click();
  await page.getByRole('tab', { name: 'Recipe' }).click();
  expect(await exported(page)).toBe(LEVEL.replace('0.5', '-12'));
  await choice.selectOption('ocean (edited)');
  expect(JSON.parse(await exported(page))).toEqual(tuned);
});

test('the editor completes, marks faults where they are, and cancels a slow preview', async ({ page }) => {
  const editor = page.getByRole('textbox', { name: 'Recipe text' });
  async function write(text) {
    await editor.press('Control+A');
    await page.keyboard.insertText(text);
  }
  await page.setViewportSize(SCREENS[0]);
  await page.goto('/lab.html#recipe');
  await write(LEVEL.replace('0.5', '"<b>"'));
  await expect(page.locator('.hadal-recipe-mistake')).toHaveText('"height": "<b>"');
  await expect(page.locator('.hadal-recipe-fault')).toContainText('height is "<b>"; expected a number');
  await expect(page.getByRole('alert').filter({ hasText: 'Line 1: height is "<b>"' })).toBeInViewport();
  await expectAccessible(page, 'a faulty recipe');

  await write('{ "density": }');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('sph');
  await page.getByRole('option', { name: 'sphere' }).click();
  await expect(editor).toHaveText('{ "density": { "type": "sphere", "radius": 10 }}');
  await page.keyboard.press('Control+Z');
  await expect(editor).toContainText('{ "density": sph}');

  const noise = { type: 'fractal', frequency: 0.001, amplitude: 99, octaves: 12, gain: 1, lattice: [] };
  await write(JSON.stringify({ density: { type: 'sum', of: Array(100).fill(noise) }, slope: 1 }));
  await expect(page.getByRole('progressbar', { name: 'Building the preview' })).toHaveAttribute('value', /^0\.\d/);
  await write(LEVEL);
  await expect(previewStatus(page)).toContainText('41,472 triangles');

  await page
    .locator('[type=file]')
    .setInputFiles({ name: 'cut.json', mimeType: 'text/plain', buffer: Buffer.from('{\r\n') });
  await expect(page.getByRole('alert')).toContainText('Line 2: found the end');
  await drop(page, 'song.mp3', '');
  await expect(page.getByText('The lab cannot open song.mp3')).toBeInViewport();
  await drop(page, 'room.json', '[[1, 1, 1], [1, 0, 1]]');
  await expect(page.getByRole('tabpanel', { name: 'Tiles' })).toContainText(/3 [x×] 2 tiles/);
});
