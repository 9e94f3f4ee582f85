import { defaultClientConditions, defineConfig } from 'vite';

const pages = ['index.html', 'lab.html'];

export default defineConfig({
  base: './',
  resolve: { conditions: ['hadal-source', ...defaultClientConditions] },
  // By default Vite would also scan the standalone example, which is a project of its own.
  optimizeDeps: { entries: pages },
  worker: { format: 'es' },
  build: { outDir: 'dist/site', rolldownOptions: { input: pages } },
});
