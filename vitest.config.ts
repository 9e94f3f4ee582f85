import { defaultServerConditions } from 'vite';
import { defineConfig } from 'vitest/config';

/** These mock a module, which needs Vitest's own loader. They can start no workers. */
const mocking = ['test/examples/page.test.ts', 'test/systems/edits/full-log.test.ts'];

/** These replace a global or the clock. */
const changingGlobals = [
  'test/app/{page,lab}/*.test.ts',
  'test/app/net/prediction.test.ts',
  'test/src/workers/pool.test.ts',
  'test/systems/{audio,ui/layers,render/show-models}.test.ts',
];

/** Bots, monkeys and floods that play for minutes of a world's time. `npm test` leaves them to `npm run test:long`. */
const long = [
  'test/app/{monkey,fuzz-files,net/bots}.test.ts',
  'test/systems/expedition/{playthrough,monkey,puzzles,view/puzzles}.test.ts',
  'test/systems/liquid/{dry-places,liquid-caves}.test.ts',
];

const testTimeout = 60_000;

const loadedByNode = {
  testTimeout,
  experimental: { viteModuleRunner: false, nodeLoader: false },
  execArgv: [
    '--conditions=hadal-source',
    '--enable-source-maps',
    `--import=${new URL('test/support/register-hooks.js', import.meta.url).href}`,
  ],
};

export default defineConfig({
  test: {
    globalSetup: 'scripts/generate.js',
    maxWorkers: '100%',
    // Files that share a process import the engine and warm it up once.
    projects: [
      {
        ssr: { resolve: { conditions: ['hadal-source', ...defaultServerConditions] } },
        test: { name: 'mocking', include: mocking, testTimeout },
      },
      { test: { ...loadedByNode, name: 'isolated', include: changingGlobals } },
      { test: { ...loadedByNode, name: 'long', include: long, isolate: false } },
      {
        test: {
          ...loadedByNode,
          name: 'shared',
          include: ['{test,examples}/**/*.test.ts'],
          exclude: [...mocking, ...changingGlobals, ...long],
          isolate: false,
        },
      },
    ],
  },
});
