// Writes the untracked *.generated.ts files, which the rest of the source imports.
import { fileURLToPath } from 'node:url';
import buildKernels from './build-kernels.js';
import buildStyles from './build-styles.js';

export default async function generate() {
  buildStyles();
  await buildKernels();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await generate();
