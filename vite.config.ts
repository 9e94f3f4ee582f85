import { defaultClientConditions, defineConfig } from 'vite';
import generate from './scripts/generate.js';
import shareWorkerCode from './scripts/share-worker-code.js';

const pages = ['index.html', 'lab.html'];

/** What starts a page or a worker, and so must stay out of the files that they share. */
const ENTRY_CODE = /app[\\/](lab|page|guest)[\\/]|hadal-worker|\.(html|css)/;

// Left to itself, the bundler cuts what the game starts with into sixty files, by which examples and panels use each part.
const atStart = { tags: ['$initial' as const], includeDependenciesRecursively: false };
const groups = [
  { name: 'babylon', test: /@babylonjs/, ...atStart },
  { name: 'game', test: (id: string) => !ENTRY_CODE.test(id), ...atStart },
];

// The page of `hadal serve` is a build of its own, so that a single player's files hold none of it.
export default defineConfig(({ mode }) => ({
  base: './',
  plugins: [{ name: 'generate', buildStart: generate, watchChange: generate }, shareWorkerCode()],
  resolve: { conditions: ['hadal-source', ...defaultClientConditions] },
  // By default Vite would scan every HTML file, those of the tests included.
  optimizeDeps: { entries: pages },
  worker: { format: 'es' },
  build: {
    outDir: mode === 'guest' ? 'dist/guest' : 'dist/site',
    chunkSizeWarningLimit: 1500,
    rolldownOptions: { input: mode === 'guest' ? 'guest.html' : pages, output: { codeSplitting: { groups } } },
  },
}));
