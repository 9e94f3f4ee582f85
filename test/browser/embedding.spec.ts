import { expect } from '@playwright/test';
import type { GameOptions } from '../../app/game/index.js';
import { flagGlb } from '../support/animated-models.js';
import { advance, changedShare, dive, picture } from './fixtures.js';
import { embed } from './embed.js';
import { test } from './plugin-page.js';
import type { ForEmbedding } from './user-plugins.js';

declare const forEmbedding: ForEmbedding;

const plain = (height: number) => ({ density: { type: 'plane', height } }) as GameOptions['terrain'];

test("the user's own camera shows terrain far from the player, and turns by its own controls", async ({ page }) => {
  await dive(page, '?terrain=hills');
  await embed(page, { terrain: plain(0), interface: false }, [5000, 0, 0]);
  await expect(page.locator('.hadal-game :is(.hadal-panel, button, .hadal-progress:visible)')).toHaveCount(0);
  const before = await picture(page);
  expect(changedShare(before, await picture(page, { terrain: false }))).toBeGreaterThan(0.5);

  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(220, 100, { steps: 4 });
  await page.mouse.up();
  await page.keyboard.press('KeyW');
  await advance(page, 30);
  expect(await page.evaluate(() => [document.pointerLockElement, hadal.sim.submarine.speed])).toEqual([null, 0]);
  expect(changedShare(before, await picture(page))).toBeGreaterThan(0.05);
});

test('each copy of a model has its own pose, in one draw call, in two games and 6,000 km out', async ({ page }) => {
  const body = Buffer.from(await flagGlb());
  await page.route('**/flag.glb', (route) => route.fulfill({ body }));
  await dive(page, '?terrain=hills');
  const seen = await page.evaluate(async () => {
    const { startGame, flagsOf, ArcRotateCamera, Vector3 } = forEmbedding;
    await hadal.dispose();
    async function start(x: number) {
      const crowd = Array.from({ length: 300 }, () => [x, -4, 0, 'rise', 0]);
      const flags = flagsOf('flag.glb', [
        [x + 5, 0, 0, 'widen', 0],
        [x, 0, 0, 'rise', 1],
        [x - 5, 0, 0, 'widen', 1],
        ...crowd,
      ]);
      const element = document.body.appendChild(document.createElement('div'));
      element.style.cssText = 'width: 400px; height: 240px';
      // A metre is 10 pixels of the copy below.
      const camera = (scene) =>
        Object.assign(new ArcRotateCamera('front', -Math.PI / 2, Math.PI / 2, 12, new Vector3(x, 0, 0), scene), {
          fov: 2 * Math.atan(0.5),
        });
      const game = await startGame(element, {
        terrain: { density: { type: 'plane', height: -900 } },
        interface: false,
        camera,
        plugins: [flags],
      });
      game.pause();
      return game;
    }
    const results = [];
    for (const { sim, scene } of [await start(0), await start(6e6)]) {
      await sim.meshes();
      for (let round = 0; round < 2; round++) await (sim.frame(0), scene.whenReadyAsync());
      const flag = scene.getMeshByName('flag')!;
      let draws = 0;
      flag.onBeforeDrawObservable.add(() => draws++);
      sim.frame(0);
      const copy = new OffscreenCanvas(200, 120).getContext('2d')!;
      copy.drawImage(scene.getEngine().getRenderingCanvas()!, 0, 0, 200, 120);
      const metresOfRed = (left: number, row: number) => {
        const { data } = copy.getImageData(left, row, 70, 1);
        return Math.round(data.filter((red, at) => at % 4 === 0 && red > data[at + 2]).length / 10);
      };
      results.push([draws, metresOfRed(15, 60), metresOfRed(65, 20), metresOfRed(115, 60)]);
    }
    return results;
  });
  expect(seen).toEqual([0, 1].map(() => [1, 2, 2, 6]));
});

test("another submarine's lamps light the rock", async ({ page }) => {
  await dive(page, '?terrain=hills');
  await embed(page, { terrain: plain(-2000), spawn: [0, -1994, 0], interface: false });
  const brightness = async () => (await picture(page)).reduce((sum, byte, at) => sum + (at % 4 < 3 ? byte : 0), 0);
  const alone = await brightness();
  await page.evaluate(() => {
    // Behind the camera, so that only its light is in the picture.
    forEmbedding.spawnSubmarine(hadal.sim.world, { at: [6, -1996, 12] });
    hadal.sim.frame(0);
  });
  expect(await brightness()).toBeGreaterThan(1.1 * alone);
});

test('the whole interface works without each plugin, and after the player leaves', async ({ page }) => {
  async function pressEverything(): Promise<void> {
    for (const key of ['w', 'r', 'z', '2', 'i', 'l', 'l', 'm', 'm', 'F2', 'F2']) {
      await page.keyboard.press(key);
      await page.evaluate(() => hadal.sim.frame(0.1));
    }
  }
  await dive(page, '?terrain=hills');
  for (const name of [
    'terrain',
    'edits',
    'streaming',
    'liquid',
    'physics',
    'submarine',
    'sonar',
    'life',
    'expedition',
  ]) {
    await embed(page, { terrain: 'hills', quality: 'low', without: [name] });
    await pressEverything();
    await expect(page.locator('.hadal-minimap')).toHaveCount(name === 'terrain' || name === 'sonar' ? 0 : 1);
  }
  await embed(page, { mode: 'expedition', quality: 'low' });
  await page.evaluate(() => hadal.sim.player(1).leave());
  await pressEverything();
  expect(await page.evaluate(() => hadal.sim.players)).toEqual([]);
  await expect(page.locator('.hadal-quest-guide')).toBeHidden();
  expect(changedShare(await picture(page), await picture(page, { terrain: false }))).toBeGreaterThan(0.05);
});

test("a plugin's panels and layers work in a shadow root, among a host's styles and its own use of the keys", async ({
  context,
}) => {
  // A tab of its own, because the view that throws is reported as an error.
  const page = await context.newPage();
  await page.setViewportSize({ width: 640, height: 420 });
  await dive(page, '?terrain=hills&quality=low');
  await page.evaluate(async (terrain) => {
    await hadal.dispose();
    document.body.innerHTML = '<div style="height: 40px">Host</div><div></div>';
    const shadow = document.body.lastElementChild!.attachShadow({ mode: 'open' });
    shadow.innerHTML = '<style>button { width: 300px } h2, p { color: #111 }</style><div style="height: 380px"></div>';
    const options = { terrain, quality: 'low', plugins: [forEmbedding.captain] } as const;
    Object.assign(window, { hadal: await forEmbedding.startGame(shadow.querySelector('div')!, options) });
    hadal.scene.render = () => {};
  }, plain(-60));
  const [layers, resume] = [page.getByRole('dialog'), page.getByRole('button', { name: 'Resume' })];
  await expect(page.locator('#chart')).toBeVisible();
  await page.getByRole('textbox').click();
  await page.keyboard.type('wasd');
  await expect(page.getByRole('textbox')).toHaveValue('wasd');

  await page.getByRole('button', { name: 'Go', exact: true }).click();
  await page.keyboard.press('u');
  await expect(layers).toContainText('This could not be shown. <i>oops</i>');
  await page.keyboard.press('Escape');

  const isCaptured = () => page.evaluate(() => document.pointerLockElement !== null);
  await page.mouse.click(320, 330);
  await expect.poll(isCaptured).toBe(true);
  await page.keyboard.press('j');
  await expect(layers.getByText('Nothing to report')).toHaveCSS('color', 'rgb(234, 248, 255)');
  expect((await layers.getByRole('button').boundingBox())!.width).toBeLessThan(100);
  await expect.poll(isCaptured).toBe(false);
  await page.keyboard.press('Escape');

  await page.evaluate(() => hadal.pause());
  await page.keyboard.press('j');
  await page.evaluate(() => hadal.resume());
  await page.getByText('Host').click();
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await expect(resume).toBeVisible();
  await expect(page.locator('.hadal-layer')).toHaveCount(1);
  await expect(resume).not.toBeFocused();
  await page.keyboard.press('Tab');
  await expect(resume).toBeFocused();
});

test('a page whose policy forbids WebAssembly says what to allow, and starts once that is allowed', async ({
  browser,
  baseURL,
}) => {
  // A page of its own, because the browser logs the refusal as an error.
  const page = await browser.newPage({ baseURL });
  let sources = "'self'";
  await page.route('/?*', async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      headers: { ...response.headers(), 'content-security-policy': `script-src ${sources}` },
    });
  });
  await page.goto('/?seed=7&quality=low');
  await expect(page.getByRole('alert')).toContainText("must allow 'wasm-unsafe-eval'");

  sources += " 'wasm-unsafe-eval'";
  await page.goto('/?seed=7&quality=low');
  await expect.poll(() => page.evaluate(() => window.hadal?.sim.stats().triangles)).toBeGreaterThan(0);
  await page.close();
});
