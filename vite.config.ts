import { defaultClientConditions, defineConfig } from 'vite';
import generate from './scripts/generate.js';
import shareWorkerCode from './scripts/share-worker-code.js';

const pages = ['index.html', 'lab.html'];

export default defineConfig({
  base: './',
  plugins: [{ name: 'generate', buildStart: generate, watchChange: generate }, shareWorkerCode()],
  resolve: { conditions: ['hadal-source', ...defaultClientConditions] },
  // By default Vite would also scan the standalone example, which is a project of its own.
  optimizeDeps: { entries: pages },
  worker: { format: 'es' },
  build: { outDir: 'dist/site', rolldownOptions: { input: pages } },
});
