import { inTurns } from '../workers/in-turns.js';
import type { Executor } from '../workers/jobs.js';
import type { Description } from './description.js';
import { emptyHeightfield, finishHeightfield, type Heightfield } from './heightfield.js';
import { SampleNoiseRows } from './noise-rows.js';
import { PackPieces } from './piece-file.js';
import { countPieces, rowsOfPieces } from './pieces.js';

export interface BuildContext {
  readonly executor: Executor;
  readonly jobsAtOnce: number;
  /** Called often, with the share of the current stage that is done. It may pause the build, or stop it by throwing. */
  readonly onProgress: (share: number) => void | Promise<void>;
}

const POINTS_PER_JOB = 1 << 20;

export async function sampleHeights(
  description: Description,
  { executor, jobsAtOnce, onProgress }: BuildContext,
): Promise<Heightfield> {
  const field = emptyHeightfield(description);
  const { across, down, heights } = field;
  const rowsPerJob = Math.ceil(POINTS_PER_JOB / across.points);
  const jobs = Math.ceil(down.points / rowsPerJob);
  let done = 0;
  await inTurns(jobs, jobsAtOnce, async (job) => {
    const firstRow = job * rowsPerJob;
    const rows = Math.min(rowsPerJob, down.points - firstRow);
    heights.set(await executor.run(SampleNoiseRows, { description, firstRow, rows }), firstRow * across.points);
    await onProgress(++done / jobs);
  });
  return field;
}

/** Each droplet meets the ground that all before it left, so this stage has one thread. */
export async function shapeHeights(
  field: Heightfield,
  description: Description,
  { onProgress }: BuildContext,
): Promise<void> {
  for (const share of finishHeightfield(field, description)) await onProgress(share);
}

interface FileEntry {
  readonly name: string;
  readonly bytes: number;
  readonly pieces: readonly { readonly vertices: number; readonly indices: number }[];
}

/** About 10 MB. */
const PIECES_PER_FILE = 24;

/** `store` takes each .glb file as it is finished, and gives the name it has. */
export async function packFiles(
  { across, down, heights }: Heightfield,
  store: (index: number, bytes: Uint8Array) => string,
  { executor, jobsAtOnce, onProgress }: BuildContext,
): Promise<FileEntry[]> {
  const total = countPieces({ across, down });
  const files = new Array<FileEntry>(Math.ceil(total / PIECES_PER_FILE));
  let done = 0;
  await inTurns(files.length, jobsAtOnce, async (index) => {
    const first = index * PIECES_PER_FILE;
    const count = Math.min(PIECES_PER_FILE, total - first);
    const [firstRow, endRow] = rowsOfPieces({ across, down }, first, count);
    const slab = { across, down, firstRow, heights: heights.slice(firstRow * across.points, endRow * across.points) };
    const { bytes, pieces } = await executor.run(PackPieces, { slab, first, count });
    files[index] = { name: store(index, bytes), bytes: bytes.length, pieces };
    await onProgress(++done / files.length);
  });
  return files;
}
