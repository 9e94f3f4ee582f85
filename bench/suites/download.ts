/** What the built game fetches before its first picture, and the draw calls of a frame with everything on. */
import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';
import type { Game } from '../../app/game/index.js';
import { withBuiltGame, type BuiltGame } from '../game-page.js';
import { report, rounded } from '../harness.js';

declare const hadal: Game;

/** Views from the spawn, a quarter turn or so apart. */
const VIEWS = 4;
const TICKS_BETWEEN_VIEWS = 64;

/** Counts WebGL's own draw calls, in the fully loaded view, while the submarine turns, drills and pings. */
function countDrawCalls(page: Page): Promise<number[]> {
  return page.evaluate(
    async ([views, ticks]) => {
      const { sim, scene } = hadal;
      const gl = scene.getEngine().getRenderingCanvas()!.getContext('webgl2')!;
      const counts: number[] = [];
      let calls = 0;
      for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
        // Counted and not made, which spares a software renderer minutes.
        Reflect.set(gl, name, () => calls++);
      }
      sim.control({ yaw: 1, drill: true });
      for (let view = 0; view < views; view++) {
        sim.ping();
        await sim.meshes();
        for (let tick = 0; tick < ticks; tick += 4) {
          sim.frame(4 / 64);
          await new Promise(requestAnimationFrame);
        }
        await scene.whenReadyAsync();
        calls = 0;
        sim.frame(0);
        counts.push(calls);
      }
      return counts;
    },
    [VIEWS, TICKS_BETWEEN_VIEWS],
  );
}

// Noted at the server, which also sees what the workers fetch.
const fetched = new Set<string>();
const noteRequests: Plugin = {
  name: 'note-requests',
  configurePreviewServer({ middlewares }) {
    middlewares.use(({ url = '' }, _response, next) => {
      fetched.add(url.split('?')[0].replace(/\/$/, '/index.html'));
      next();
    });
  },
};

async function measure({ folder, open }: BuiltGame): Promise<void> {
  const page = await open('seed=7&quality=high', { width: 320, height: 180 });
  const files = [...fetched]
    .map((path) => ({ name: basename(path), kilobytes: gzipSync(readFileSync(join(folder, path))).length / 1000 }))
    .sort((a, b) => b.kilobytes - a.kilobytes);
  report({
    name: 'fetched before the first picture, gzipped',
    value: files.reduce((sum, { kilobytes }) => sum + kilobytes, 0),
    unit: 'kB',
    atMost: 700,
    detail: `${files.length} files; the largest is ${files[0].name}, ${rounded(files[0].kilobytes)} kB`,
  });

  await page.evaluate(() => hadal.pause());
  const counts = await countDrawCalls(page);
  const detail = `at high quality; the views had ${counts.join(', ')}`;
  report({ name: 'ocean: draw calls, most in a frame', value: Math.max(...counts), unit: '', atMost: 300, detail });
}

await withBuiltGame(measure, [noteRequests]);
