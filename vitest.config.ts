import { defaultServerConditions } from 'vite';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** These mock a module, which needs Vitest's own loader. */
const mocking = ['test/examples/page.test.ts', 'test/systems/edits/full-log.test.ts'];

/** These leave a global changed, or need a module's state to be fresh. */
const isolated = [
  'test/app/{page/storage,lab/work}.test.ts',
  'test/src/workers/pool.test.ts',
  'test/systems/ui/layers.test.ts',
];

/** Bots, monkeys, floods, long flights and the compiler. `npm test` leaves these and `mocking` to `npm run test:long`. */
const long = [
  'test/app/{monkey,fuzz-files,net/bots}.test.ts',
  'test/docs/snippets.test.ts',
  'test/systems/expedition/{*,view/puzzles}.test.ts',
  'test/systems/liquid/{dry-places,liquid-caves}.test.ts',
  'test/systems/streaming/{built-in-sight,detail,viewers}.test.ts',
];

/** With no earlier timings Vitest starts the largest files first. The slowest is a small one, and would end alone. */
class PlaythroughFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (moduleId.endsWith('/playthrough.test.ts') ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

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
    sequence: { sequencer: PlaythroughFirst },
    // Files that share a process import the engine and warm it up once.
    projects: [
      {
        ssr: { resolve: { conditions: ['hadal-source', ...defaultServerConditions] } },
        test: { name: 'mocking', include: mocking, testTimeout },
      },
      { test: { ...loadedByNode, name: 'isolated', include: isolated } },
      { test: { ...loadedByNode, name: 'long', include: long, isolate: false } },
      {
        test: {
          ...loadedByNode,
          name: 'shared',
          include: ['{test,examples}/**/*.test.ts'],
          exclude: [...mocking, ...isolated, ...long],
          isolate: false,
        },
      },
    ],
  },
});
