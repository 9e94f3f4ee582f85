import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  base: './',
  resolve: { conditions: ['hadal-source', ...defaultClientConditions] },
  // By default Vite would also scan the standalone example, which is a project of its own.
  optimizeDeps: { entries: ['index.html'] },
  worker: { format: 'es' },
  build: { outDir: 'dist/site' },
});
