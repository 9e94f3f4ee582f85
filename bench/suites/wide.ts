/** Every feature through the library, the kernels, the command line and the page, on inputs that no other suite uses. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withBuiltGame } from '../game-page.js';
import { commandJobs } from '../wide/commands.js';
import { featureJobs } from '../wide/features.js';
import { kernelJobs } from '../wide/kernels.js';
import { libraryJobs } from '../wide/library.js';
import { pageJobs } from '../wide/page.js';
import { reportScaling } from '../wide/scaling.js';

const folder = mkdtempSync(join(tmpdir(), 'hadal-bench-'));
try {
  await reportScaling([...kernelJobs, ...libraryJobs, ...featureJobs, ...commandJobs(folder)]);
} finally {
  rmSync(folder, { recursive: true });
}
await withBuiltGame((game) => reportScaling(pageJobs(game)));
