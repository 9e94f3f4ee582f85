import { defaultClientConditions, defineConfig } from 'vite';
import buildKernels from './scripts/build-kernels.js';

const pages = ['index.html', 'lab.html'];

export default defineConfig({
  base: './',
  plugins: [{ name: 'kernels', buildStart: buildKernels, watchChange: buildKernels }],
  resolve: { conditions: ['hadal-source', ...defaultClientConditions] },
  // By default Vite would also scan the standalone example, which is a project of its own.
  optimizeDeps: { entries: pages },
  worker: { format: 'es' },
  build: { outDir: 'dist/site', rolldownOptions: { input: pages } },
});
