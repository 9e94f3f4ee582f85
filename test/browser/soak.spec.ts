import { expect } from '@playwright/test';
import { dive, pauseOnceStarted, test } from './fixtures.js';

const MINUTES = Number(process.env.HADAL_SOAK_MINUTES ?? 4);

/** A minute of flying and drilling along the rock, with a frame every few seconds. */
const playAMinute = () =>
  (async ({ sim } = hadal) => {
    for (let stretch = 0; stretch < 12; stretch++) {
      const isStuck = sim.submarine.speed < 3;
      sim.control({ throttle: 1, lift: isStuck ? 1 : -0.4, drill: stretch % 4 === 0 });
      sim.step(320);
      sim.frame(0);
      await new Promise((resolve) => setTimeout(resolve));
    }
    sim.control({ throttle: 0, lift: 0, drill: false });
    sim.step();
    await sim.meshes();
  })();

const mishaps = [
  async function killAWorker(page) {
    await page.workers()[0].evaluate(() => void setTimeout(() => self.close()));
  },
  async function loseTheContext(page) {
    await page.evaluate(async () => {
      const engine = hadal.scene.getEngine();
      const extension = engine.getRenderingCanvas().getContext('webgl2').getExtension('WEBGL_lose_context');
      await new Promise((resolve) => (engine.onContextLostObservable.addOnce(resolve), extension.loseContext()));
      await new Promise(
        (resolve) => (
          engine.onContextRestoredObservable.addOnce(resolve),
          setTimeout(() => extension.restoreContext())
        ),
      );
    });
  },
  async function fillStorage(page) {
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      window.freeStorage = () => (IDBObjectStore.prototype.put = put);
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('full', 'QuotaExceededError');
      };
    });
  },
  async function reloadInMidSave(page) {
    const before = await page.evaluate(() => (window.freeStorage(), void hadal.sim.save(), hadal.sim.stats().edits));
    await page.reload();
    await pauseOnceStarted(page);
    expect(await page.evaluate(() => hadal.sim.stats().edits)).toBe(before);
  },
];

test('a long dive loses nothing and levels off, whatever goes wrong', async ({ page }) => {
  test.setTimeout(MINUTES * 40_000);
  await dive(page, '?seed=3&terrain=terraces&quality=low');
  const sizes = [];
  for (let minute = 0; minute < MINUTES; minute++) {
    await page.evaluate(playAMinute);
    const { pendingChunks, edits, bytes, meshes } = await page.evaluate(() => ({
      ...hadal.sim.stats(),
      meshes: hadal.scene.meshes.length,
    }));
    expect([pendingChunks, edits > 0]).toEqual([0, true]);
    sizes.push({ bytes, meshes });
    await mishaps[minute % mishaps.length](page);
  }
  const peak = (part, name) => Math.max(...part.map((size) => size[name]));
  for (const name of ['bytes', 'meshes'])
    expect(peak(sizes.slice(MINUTES / 2), name), name).toBeLessThan(1.5 * peak(sizes.slice(0, MINUTES / 2), name));
});
