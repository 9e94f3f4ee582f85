import { fileURLToPath } from 'node:url';
import { defaultServerConditions } from 'vite';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: {
    // Node 20 cannot start a TypeScript worker by itself.
    alias: { '#spawn-worker': fileURLToPath(new URL('test/support/spawn-worker.ts', import.meta.url)) },
  },
  ssr: { resolve: { conditions: ['hadal-source', ...defaultServerConditions] } },
  test: {
    globalSetup: 'scripts/generate.js',
    include: ['test/**/*.test.ts'],
    testTimeout: 60_000,
    maxWorkers: '100%',
  },
});
