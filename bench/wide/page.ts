/** The features as a player meets them, in the built game: files dropped on it, and frames until the result shows. */
import type { Page } from '@playwright/test';
import { generateMaze } from 'hadal/kernels';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Game } from '../../app/game/index.js';
import { readyToDrop, untilAnotherGame, type BuiltGame } from '../game-page.js';
import { asciiGrid, ridgedStl } from './kernels.js';
import type { Job, Outcome } from './scaling.js';
import { radiusOf, scarred, SEED } from './worlds.js';

declare const hadal: Game;

type Work = () => Promise<unknown>;

const VIEWPORT = { width: 320, height: 180 };

/** At least `least` frames of 1/60 s, and more until the meshes are up to date. They follow each other at once. */
const play = (page: Page, least = 1) =>
  page.evaluate(async (least) => {
    for (let frame = 0; frame < least; frame++) hadal.sim.frame(1 / 60);
    await hadal.sim.meshes();
    hadal.sim.frame(0);
  }, least);

export function pageJobs({ open, folder }: BuiltGame): Job[] {
  let last: Page | undefined;

  function offer(page: Page, name: string, content: string | Uint8Array): Promise<Work> {
    writeFileSync(join(folder, name), content);
    return readyToDrop(page, join(folder, name));
  }

  /** Each run has a fresh Sandbox of its own. Drawing is left out, as in software it would take nearly all the time. */
  const job = (
    name: string,
    unit: string,
    usual: number,
    prepare: (page: Page, size: number) => Work | Promise<Work>,
  ) => ({
    name: `page: ${name}`,
    unit,
    usual,
    async prepare(size: number) {
      await last?.close();
      const page = (last = await open(`seed=${SEED}&mode=sandbox&quality=low`, VIEWPORT));
      await page.evaluate(() => {
        hadal.scene.render = () => {};
        hadal.pause();
      });
      await play(page);
      const work = await prepare(page, size);
      return async (): Promise<Outcome> => {
        await work();
        const bytes = await page.evaluate<number>('performance.memory.usedJSHeapSize');
        return { processMegabytes: bytes / 2 ** 20 };
      };
    },
  });

  const opening = async (page: Page, name: string, content: string | Uint8Array) =>
    untilAnotherGame(page, await offer(page, name, content));

  return [
    job('drop a save', 'edits', 10_000, (page, edits) => opening(page, 'a.hadal', scarred(edits).saveNow())),
    job('drop a heightmap', 'points', 1_000_000, (page, points) => opening(page, 'a.asc', asciiGrid(points))),
    job('drop a model, until it is in hand', 'triangles', 50_000, async (page, triangles) => {
      const drop = await offer(page, 'a.stl', ridgedStl(triangles));
      return () =>
        drop().then(() =>
          page.waitForFunction(() => document.body.textContent.includes('should go'), null, { polling: 5 }),
        );
    }),
    job('drop a tile map, until it is meshed', 'tiles', 390, async (page, count) => {
      const rooms = Math.floor((Math.sqrt(count) - 1) / 2);
      const { width, tiles } = generateMaze({ columns: rooms, rows: rooms, seed: SEED });
      const text = Array.from(tiles, (tile, n) => `${tile}${(n + 1) % width ? ',' : '\n'}`).join('');
      const drop = await offer(page, 'a.csv', text);
      return async () => {
        await drop();
        await page.waitForFunction(() => hadal.sim.stats().edits > 0, null, { polling: 5 });
        await play(page);
      };
    }),
    job('carve, undo and redo, meshing each', 'm³ of brush', 30_000, (page, volume) => async () => {
      await page.evaluate(
        (radius) => hadal.sim.edit({ tool: 'carve', center: [9, -45, -70], radius }),
        radiusOf(volume),
      );
      await play(page, 2);
      for (const way of ['undo', 'redo'] as const) {
        await page.evaluate((way) => hadal.sim[way](), way);
        await play(page, 2);
      }
    }),
    job('pour brine for 5 s', 'm³', 1000, (page, volume) => async () => {
      await page.evaluate((volume) => hadal.sim.pour({ liquid: 'brine', at: [3, -20, -25], volume }), volume);
      await play(page, 300);
    }),
    job('drop bodies for 3 s', 'bodies', 100, (page, count) => async () => {
      await page.evaluate((count) => {
        for (let n = 0; n < count; n++) {
          const at = [2 * (n % 20) - 20, -22 + 2 * Math.floor(n / 400), -10 - 2 * (Math.floor(n / 20) % 20)] as const;
          hadal.sim.spawnBody({ shape: 'box', size: [1.3, 0.6, 0.9], at });
        }
      }, count);
      await play(page, 180);
    }),
    job('players drill in sight for 5 s', 'players', 10, (page, count) => async () => {
      await page.evaluate((count) => {
        const { sim } = hadal;
        for (let n = 1; n < count; n++) sim.addPlayer({ spawn: [9 * (n % 9) - 40, -25, -9 * Math.floor(n / 9)] });
        sim.step();
        for (const id of sim.players) sim.player(id).control({ throttle: 1, pitch: -0.2, drill: true });
      }, count);
      await play(page, 300);
    }),
  ];
}
