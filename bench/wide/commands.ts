import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { asciiGrid, tileFile } from './kernels.js';
import type { Job, Outcome } from './scaling.js';

const MAIN = join(import.meta.dirname, '../../dist/node/main.js');
/** Not `maxRSS`, which a child inherits from this large process. */
const TELL_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.memoryUsage.rss()))';

/** Whole commands, start-up included, with their files in `folder`. */
export function commandJobs(folder: string): Job[] {
  function hadal(line: string): Outcome {
    const { status, stderr } = spawnSync(process.execPath, ['--import', TELL_MEMORY, MAIN, ...line.split(' ')], {
      cwd: folder,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    if (status !== 0) throw new Error(`hadal ${line}: ${String(stderr)}`);
    return { processMegabytes: Number(String(stderr).trim().split('\n').at(-1)) / 2 ** 20 };
  }

  return [
    {
      name: 'hadal run',
      unit: 'ticks',
      usual: 6400,
      prepare: (ticks) => () => hadal(`run --seed 808 --ticks ${ticks} --save a.hadal --force`),
    },
    {
      name: 'hadal replay',
      unit: 'ticks',
      usual: 6400,
      prepare(ticks) {
        hadal(`run --seed 808 --ticks ${ticks} --record a.hadalrec`);
        return () => hadal('replay a.hadalrec');
      },
    },
    {
      name: 'hadal export',
      unit: 'm²',
      usual: 16_000,
      prepare(area) {
        const side = Math.round(Math.sqrt(area));
        return () => hadal(`export --seed 808 --min=-9,-64,-9 --max=${side},0,${side} --out a.glb`);
      },
    },
    {
      name: 'hadal tiles',
      unit: 'tiles',
      usual: 200_000,
      prepare(tiles) {
        writeFileSync(join(folder, 'a.csv'), tileFile('csv', tiles));
        return () => hadal('tiles a.csv');
      },
    },
    {
      name: 'hadal import',
      unit: 'points',
      usual: 1_000_000,
      prepare(points) {
        writeFileSync(join(folder, 'a.asc'), asciiGrid(points));
        return () => hadal('import a.asc --out a.hadal --force');
      },
    },
    {
      name: 'hadal build',
      unit: 'points',
      usual: 1_000_000,
      prepare(points) {
        const side = Math.round(Math.sqrt(points));
        writeFileSync(join(folder, 'a.json'), JSON.stringify({ x_border: side, y_border: side + 17, seed: 808 }));
        return () => hadal('build a.json --out built --heightmap');
      },
    },
  ];
}
