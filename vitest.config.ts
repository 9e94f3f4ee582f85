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

export default defineConfig({
  resolve: {
    // Node 20 cannot start a TypeScript worker by itself.
    alias: { '#spawn-worker': fileURLToPath(new URL('test/support/spawn-worker.ts', import.meta.url)) },
  },
  ssr: { resolve: { conditions: ['hadal-source', ...defaultServerConditions] } },
  test: {
    globalSetup: 'scripts/generate.js',
    testTimeout: 60_000,
    maxWorkers: '100%',
    // Files that share a process import the engine and warm it up once.
    projects: [
      {
        extends: true,
        test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: changingGlobals, isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: changingGlobals } },
    ],
  },
});
