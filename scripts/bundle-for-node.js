// Node spends more time finding and linking 450 small modules than running them, so it gets the same code in a few.
// All entries share their chunks, so that a component is one object whichever of them it is imported from.
import { basename, join } from 'node:path';
import { build } from 'vite';
import manifest from '../package.json' with { type: 'json' };

const exported = Object.values(manifest.exports).filter((paths) => paths.node);

await build({
  root: join(import.meta.dirname, '..'),
  configFile: false,
  logLevel: 'warn',
  ssr: { external: true },
  build: {
    ssr: true,
    outDir: 'dist/node',
    rolldownOptions: {
      input: {
        ...Object.fromEntries(exported.map((paths) => [basename(paths.node, '.js'), paths.default])),
        main: './dist/app/cli/main.js',
        // These two are found by name, beside the code that starts them.
        'module-hooks': './dist/app/cli/module-hooks.js',
        'node-worker': './dist/app/workers/node-worker.js',
      },
      // V8 folds a `const` into the code that uses it, and not a `var`.
      output: { chunkFileNames: '[name]-[hash].js', topLevelVar: false },
    },
  },
});
