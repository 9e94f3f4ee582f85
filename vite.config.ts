import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  base: './',
  resolve: { conditions: ['hadal-source', ...defaultClientConditions] },
  worker: { format: 'es' },
  build: { outDir: 'dist/site' },
});
