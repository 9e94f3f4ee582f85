import { fileURLToPath } from 'node:url';
import { defaultServerConditions } from 'vite';
import { defineConfig } from 'vitest/config';

/** These mock a module, a global or the clock. */
const changingGlobals = [
  'test/app/{page,lab}/*.test.ts',
  'test/app/net/prediction.test.ts',
  'test/examples/page.test.ts',
  'test/src/workers/pool.test.ts',
  'test/systems/{audio,ui/layers,edits/full-log,render/show-models}.test.ts',
];

/** Bots, monkeys and floods that play for minutes of a world's time. `npm test` leaves them to `npm run test:long`. */
const long = [
  'test/app/{monkey,net/bots}.test.ts',
  'test/systems/expedition/{playthrough,monkey,puzzles,view/puzzles}.test.ts',
  'test/systems/liquid/{dry-places,liquid-caves}.test.ts',
];

const shared = {
  resolve: {
    // Node 20 cannot start a TypeScript worker by itself.
    alias: { '#spawn-worker': fileURLToPath(new URL('test/support/spawn-worker.ts', import.meta.url)) },
  },
  ssr: { resolve: { conditions: ['hadal-source', ...defaultServerConditions] } },
};

const project = (name: string, include: string[], exclude: string[], isolate: boolean) => ({
  ...shared,
  test: { name, include, exclude, isolate, testTimeout: 60_000 },
});

export default defineConfig({
  test: {
    globalSetup: 'scripts/generate.js',
    maxWorkers: '100%',
    // Files that share a process import the engine and warm it up once. Projects start in the order of their names.
    projects: [
      project('isolated', changingGlobals, [], true),
      project('long', long, [], false),
      project('shared', ['{test,examples}/**/*.test.ts'], [...changingGlobals, ...long], false),
    ],
  },
});
